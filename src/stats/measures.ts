import { leaderOf, NOBODY, type Outcomes } from './outcomes.js';

/** A rate is a share of runs, and its value in a run is 1 or 0. */
export type Kind = 'rate' | 'mean';

/** Something to ask of every run. Tallies, intervals, files, `expect`, `compare` and `tune` all go by these rows. */
export interface Measure {
  readonly name: string;
  readonly scope: 'game' | 'species';
  readonly kind: Kind;
  readonly label: string;
  /** Its values are summed as whole numbers, after being multiplied by this. Default 1. */
  readonly scale?: number;
  /** The most that it can be in a run, where that is known. */
  most?(limits: { creatures: number; turns: number }): number;
  /** For a measure without a `most`. One that has it is never negative either. */
  readonly isNeverNegative?: boolean;
  /** NaN if it is unknown in that run. */
  valueIn(outcomes: Outcomes, slot: number, species: number): number;
}

/** A measure of one species. For a measure of the game, the species makes no difference. */
export interface Figure {
  readonly measure: Measure;
  readonly species: number;
}

/** CSV files have six decimals, and so do the sums of users' measures, so that the two always agree. */
export const MILLIONTHS = 1e6;

/** From here on, the powers that are summed of a measure would not be finite. */
export const TOO_LARGE = 1e90;

export const SURVIVAL_RATE: Measure = {
  name: 'survival_rate',
  scope: 'species',
  kind: 'rate',
  label: 'Survival',
  valueIn: (outcomes, slot, species) => Math.sign(outcomes.finals[slot * outcomes.species + species]),
};

export const WIN_RATE: Measure = {
  name: 'win_rate',
  scope: 'species',
  kind: 'rate',
  label: 'Win rate',
  valueIn: ({ winners }, slot, species) => Number(winners[slot] === species),
};

export const WIN_SHARE: Measure = {
  name: 'win_share',
  scope: 'species',
  kind: 'rate',
  label: 'Share of wins',
  valueIn: ({ winners }, slot, species) =>
    winners[slot] === NOBODY ? Number.NaN : Number(winners[slot] === species),
};

export const LEAD_RATE: Measure = {
  name: 'lead_rate',
  scope: 'species',
  kind: 'rate',
  label: 'Lead rate',
  valueIn: (outcomes, slot, species) => Number(leaderOf(outcomes, slot) === species),
};

export const UNDECIDED_RATE: Measure = {
  name: 'undecided_rate',
  scope: 'game',
  kind: 'rate',
  label: 'Undecided',
  valueIn: ({ winners }, slot) => Number(winners[slot] === NOBODY),
};

export const FINAL_MEAN: Measure = {
  name: 'final_mean',
  scope: 'species',
  kind: 'mean',
  label: 'Final population',
  most: ({ creatures }) => creatures,
  valueIn: (outcomes, slot, species) => outcomes.finals[slot * outcomes.species + species],
};

export const PEAK_MEAN: Measure = {
  name: 'peak_mean',
  scope: 'species',
  kind: 'mean',
  label: 'Peak population',
  valueIn: (outcomes, slot, species) => outcomes.peaks[slot * outcomes.species + species],
};

export const TURNS_MEAN: Measure = {
  name: 'turns_mean',
  scope: 'game',
  kind: 'mean',
  label: 'Turns played',
  most: ({ turns }) => turns,
  valueIn: ({ turnsPlayed }, slot) => turnsPlayed[slot],
};

/** Those that summary.csv gives for each species with an interval, in the order of their columns. */
export const SUMMARY_MEASURES = [SURVIVAL_RATE, WIN_RATE, WIN_SHARE, LEAD_RATE, UNDECIDED_RATE, FINAL_MEAN];

export const BUILT_IN_MEASURES: readonly Measure[] = [...SUMMARY_MEASURES, PEAK_MEAN, TURNS_MEAN];

/** A measure that a user's game or an experiment's formula works out, into `Outcomes.measures`. */
export function usersMeasure({ name, kind }: { name: string; kind: Kind }): Measure {
  return {
    name,
    scope: 'game',
    kind,
    label: name,
    scale: kind === 'mean' ? MILLIONTHS : 1,
    valueIn: ({ measures }, slot) => measures[name][slot],
  };
}

export function usersMeasuresIn(measures: readonly Measure[]): Measure[] {
  return measures.slice(BUILT_IN_MEASURES.length);
}

/** Those that have an interval, and so can be asked about. */
export function estimatedIn(measures: readonly Measure[]): Measure[] {
  return measures.filter((measure) => measure !== PEAK_MEAN);
}

/** One for each species of a species' measure, and one for a measure of the game. */
export function figuresOf(measure: Measure, species: number): Figure[] {
  const length = measure.scope === 'species' ? species : 1;
  return Array.from({ length }, (_, index) => ({ measure, species: index }));
}

export function estimatedFigures(measures: readonly Measure[], species: number): Figure[] {
  return estimatedIn(measures).flatMap((measure) => figuresOf(measure, species));
}

/** The figure's value in each run, as the whole number that is summed. */
export function valuesOf({ measure, species }: Figure, outcomes: Outcomes): Float64Array {
  const { valueIn, scale = 1 } = measure;
  const values = new Float64Array(outcomes.runs);
  for (let slot = 0; slot < values.length; slot++) values[slot] = valueIn(outcomes, slot, species);
  // Adding 0 turns -0 into 0.
  return scale === 1 ? values : values.map((value) => Math.round(value * scale) + 0);
}
