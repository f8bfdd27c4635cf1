/** The measures that have intervals, in the order of their columns. */
export const MEASURES = [
  'survival_rate',
  'win_rate',
  'win_share',
  'lead_rate',
  'undecided_rate',
  'final_mean',
] as const;

export type Measure = (typeof MEASURES)[number];

/** A measure that is a share of runs. */
export type Rate = Exclude<Measure, 'final_mean'>;
