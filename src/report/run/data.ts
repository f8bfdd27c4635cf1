import { type Experiment, experimentFrom } from '../../experiment/experiment.js';
import type { ExperimentSpec } from '../../experiment/spec.js';
import type { Quartiles } from '../../stats/distributions.js';
import { estimatedIn, figuresOf, type Measure } from '../../stats/measures.js';
import type { Sums } from '../../stats/sums.js';
import type { Totals } from '../../stats/totals.js';
import type { Film } from '../../store/film.js';
import type { NotableGame } from '../../studies/run/notable-games.js';
import type { Basis } from '../../studies/run/verdict.js';
import type { Course } from './chart-data.js';

/** Totals without their keys, which would be most of the page. */
export type PackedTotals = readonly (number | string | null)[];

export interface Details extends Course {
  readonly games: readonly NotableGame[];
  /** The first of the loaded boards. */
  readonly levels: readonly PackedTotals[];
}

/** All that a run's page is drawn from. The page carries it, so that its script can draw the other scenarios. */
export interface RunData {
  /** Of its loaded boards, only those that the page can play are kept. */
  readonly experiment: Experiment;
  /** What balance is judged by, and for which species it is mapped. */
  readonly basis: Basis;
  readonly focus: number;
  /** For each swept key, the indexes of the values that the page has, with numbers in rising order. */
  readonly shownValues: readonly (readonly number[])[];
  /** These three are by scenario number. */
  readonly totals: Readonly<Record<number, PackedTotals>>;
  readonly lengths: Readonly<Record<number, Quartiles>>;
  readonly details: Readonly<Record<number, Details>>;
  readonly films: readonly Film[];
  /** The scenario that the page opens on. */
  readonly featured: number;
}

/** The same as JSON. */
export interface CarriedData extends Omit<RunData, 'experiment'> {
  readonly experiment: ExperimentSpec;
}

export function opened(carried: CarriedData): RunData {
  return { ...carried, experiment: experimentFrom(carried.experiment) };
}

type Measured = Pick<Experiment, 'measures' | 'species'>;

const SPREAD_FIELDS = ['squares', 'cubes', 'min', 'max'] as const;

export function pack({ measures }: Measured, { runs, sums }: Totals): PackedTotals {
  const fieldsOf = ({ kind, name }: Measure): PackedTotals =>
    sums[name].flatMap(({ size, sum, spread }) => [
      runs - size,
      sum,
      ...(kind === 'mean' ? SPREAD_FIELDS.map((field) => spread?.[field] ?? null) : []),
    ]);
  return [runs, ...estimatedIn(measures).flatMap(fieldsOf)];
}

export function unpack({ measures, species }: Measured, packed: PackedTotals): Totals {
  const fields = packed.values();
  const next = (): number => fields.next().value as number;
  const runs = next();
  const sumsOf = ({ kind }: Measure): Sums => {
    const sums = { size: runs - next(), sum: next() };
    if (kind === 'rate') return sums;
    const spread = Object.fromEntries(SPREAD_FIELDS.map((field) => [field, next() ?? undefined]));
    return spread.squares === undefined ? sums : ({ ...sums, spread } as unknown as Sums);
  };
  const entries = estimatedIn(measures).map((measure) => [
    measure.name,
    figuresOf(measure, species.length).map(() => sumsOf(measure)),
  ]);
  return { runs, sums: Object.fromEntries(entries) };
}
