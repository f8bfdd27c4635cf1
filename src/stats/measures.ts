import { type Bounds, type RunLimits, UNBOUNDED } from './bounds.js';
import { leaderOf, NOBODY, type Outcomes } from './outcomes.js';

/** A rate is a share of runs, and its value in a run is 1 or 0. */
export type Kind = 'rate' | 'mean';

/** Something to ask of every run. Tallies, intervals, files, `expect`, `compare` and `tune` all go by these rows. */
export interface Measure {
  readonly name: string;
  readonly scope: 'game' | 'species';
  readonly kind: Kind;
  readonly label: string;
  /** For a rate: whether each game gives it to one species at most, so that the species compete for it. */
  readonly isExclusive?: boolean;
  /** For a share of some of the runs: the same event as a share of all of them. */
  readonly overAllRuns?: Measure;
  /** What stands before a species' name where this measure leads: in the terminal, in a page's table, and over a chart. */
  readonly headings?: Headings;
  /** For a mean: what it could be in any run, where something is known of that. */
  boundsIn?(limits: RunLimits): Bounds;
  /** NaN if it is unknown in that run. */
  valueIn(outcomes: Outcomes, slot: number, species: number): number;
}

export type Headings = Readonly<Record<'terminal' | 'table' | 'chart', string>>;

/** A measure of one species. For a measure of the game, the species makes no difference. */
export interface Figure {
  readonly measure: Measure;
  readonly species: number;
}

/** The powers that are summed of a measure must fit a double. So it is below the first, and 0 below the second. */
export const TOO_LARGE = 1e90;
const TOO_SMALL = 1e-90;

/** Below this, six decimals would leave a value too few digits. */
export const SMALL = 0.001;

/** Below this, a usual tolerance of a share of 1 could be larger than the target. */
const SMALL_TARGET = 0.03;

export const SURVIVAL_RATE: Measure = {
  name: 'survival_rate',
  scope: 'species',
  kind: 'rate',
  label: 'Survival',
  headings: { terminal: 'survives', table: 'Survived by', chart: 'Share of games survived by' },
  valueIn: (outcomes, slot, species) => Math.sign(outcomes.finals[slot * outcomes.species + species]),
};

export const WIN_RATE: Measure = {
  name: 'win_rate',
  scope: 'species',
  kind: 'rate',
  label: 'Win rate',
  isExclusive: true,
  headings: { terminal: 'wins', table: 'Won by', chart: 'Share of games won by' },
  valueIn: ({ winners }, slot, species) => Number(winners[slot] === species),
};

export const WIN_SHARE: Measure = {
  name: 'win_share',
  scope: 'species',
  kind: 'rate',
  label: 'Share of wins',
  isExclusive: true,
  overAllRuns: WIN_RATE,
  headings: { terminal: 'wins', table: 'Won by', chart: 'Share of the decided games won by' },
  valueIn: ({ winners }, slot, species) =>
    winners[slot] === NOBODY ? Number.NaN : Number(winners[slot] === species),
};

export const LEAD_RATE: Measure = {
  name: 'lead_rate',
  scope: 'species',
  kind: 'rate',
  label: 'Lead rate',
  isExclusive: true,
  headings: { terminal: 'leads', table: 'Led by', chart: 'Share of games led at the end by' },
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
  boundsIn: ({ creatures, room }) => ({ least: 0, most: Math.min(creatures, room) }),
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
  boundsIn: ({ turns }) => turns,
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
    valueIn: ({ measures }, slot) => rounded(measures[name][slot]),
  };
}

/** A user's value as it is summed and as runs.csv has it: to six decimals or, if it is small, six significant digits. */
export function rounded(value: number): number {
  const size = Math.abs(value);
  if (size < SMALL) return size < TOO_SMALL ? 0 : Number(value.toPrecision(6));
  return Math.round(value * 1e6) / 1e6;
}

/** What a tolerance is a share of: the target or 1, whichever is larger, unless that would dwarf a small mean. */
export function scaleOfTarget(kind: Kind, target: number): number {
  const size = Math.abs(target);
  return kind === 'mean' && size > 0 && size < SMALL_TARGET ? size : Math.max(size, 1);
}

export function boundsOf(measure: Measure, limits: RunLimits): Bounds {
  return measure.boundsIn?.(limits) ?? UNBOUNDED;
}

export function overAllRuns(measure: Measure): Measure {
  return measure.overAllRuns ?? measure;
}

export function isBuiltIn(measure: string): boolean {
  return BUILT_IN_MEASURES.some(({ name }) => name === measure);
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
  const count = measure.scope === 'species' ? species : 1;
  const figures: Figure[] = [];
  for (let index = 0; index < count; index++) figures.push({ measure, species: index });
  return figures;
}

export function estimatedFigures(measures: readonly Measure[], species: number): Figure[] {
  return estimatedIn(measures).flatMap((measure) => figuresOf(measure, species));
}

/** The figure's value in each run. */
export function valuesOf({ measure, species }: Figure, outcomes: Outcomes): Float64Array {
  const { valueIn } = measure;
  const values = new Float64Array(outcomes.runs);
  for (let slot = 0; slot < values.length; slot++) values[slot] = valueIn(outcomes, slot, species);
  return values;
}
