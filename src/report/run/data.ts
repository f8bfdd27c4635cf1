import type { Experiment } from '../../experiment/experiment.js';
import type { Totals } from '../../stats/totals.js';

/** Runs whose value was from `from` to `to`, both included. */
export type Bin = readonly [from: number, to: number, runs: number];

/** Totals without their keys, which would be most of the page. */
export type PackedTotals = readonly (number | string)[];

export interface NotableGame {
  readonly title: string;
  readonly run: number;
  readonly turns: number;
}

export interface Details {
  readonly turns: readonly number[];
  readonly running: readonly number[];
  /** By species, then by point. */
  readonly alive: readonly (readonly number[])[];
  readonly sums: readonly (readonly number[])[];
  readonly lengths: readonly Bin[];
  readonly finals: readonly (readonly Bin[])[];
  readonly games: readonly NotableGame[];
  /** The first of the loaded boards. */
  readonly levels: readonly PackedTotals[];
}

/** All that a run's page is drawn from. The page carries it, so that its script can draw the other scenarios. */
export interface RunData {
  /** Of its loaded boards, only those that the page can play are kept. */
  readonly experiment: Experiment;
  /** What balance is judged by, and for which species it is mapped. */
  readonly basis: 'win_share' | 'lead_rate';
  readonly focus: number;
  /** For each swept key, the indexes of the values that the page has, with numbers in rising order. */
  readonly shownValues: readonly (readonly number[])[];
  /** These two are by scenario number. */
  readonly totals: Readonly<Record<number, PackedTotals>>;
  readonly details: Readonly<Record<number, Details>>;
  /** The scenario that the page opens on. */
  readonly featured: number;
}

/** The rate, over all games, that goes with what balance is judged by. */
export function rateFor(basis: RunData['basis']): 'win_rate' | 'lead_rate' {
  return basis === 'win_share' ? 'win_rate' : 'lead_rate';
}

const SPECIES_FIELDS = ['survivals', 'wins', 'leads', 'finalSum', 'finalSquares', 'peakSum'] as const;

export function pack({ runs, decided, turnsSum, species }: Totals): PackedTotals {
  return [
    runs,
    decided,
    turnsSum,
    ...species.flatMap((totals) => SPECIES_FIELDS.map((field) => totals[field])),
  ];
}

export function unpack([runs, decided, turnsSum, ...rest]: PackedTotals): Totals {
  const species = Array.from({ length: rest.length / SPECIES_FIELDS.length }, (_, index) =>
    Object.fromEntries(
      SPECIES_FIELDS.map((field, offset) => [field, rest[index * SPECIES_FIELDS.length + offset]]),
    ),
  );
  return { runs, decided, turnsSum, species } as unknown as Totals;
}
