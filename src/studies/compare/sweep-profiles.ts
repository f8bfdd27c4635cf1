import { keyOf } from '../../experiment/figures.js';
import type { FigureName } from '../../experiment/spec.js';
import { goldenFraction } from '../../stats/arithmetic.js';
import type { Kind } from '../../stats/measures.js';
import { type ComparisonRow, isFinding, prominenceOf } from './rows.js';

// Together these keep the profile to about a megabyte.
const MOST_FIGURES = 8;
const MOST_SCENARIOS = 1000;
/** These are worth a chart even where they did not change. */
const ALWAYS_SHOWN = ['win_share', 'undecided_rate', 'turns_mean'];

/** One figure's difference along the sweep. */
export interface SweepProfile extends FigureName {
  readonly kind: Kind;
  /** In how many scenarios it rose and fell by more than chance. */
  readonly rose: number;
  readonly fell: number;
  /** Every matched scenario or, of very many, an even selection. */
  readonly points: readonly ProfilePoint[];
}

type ProfilePoint = Pick<ComparisonRow, 'scenario' | 'swept' | 'a' | 'b' | 'difference' | 'significant'>;

interface FigureTally {
  /** The figure's first. */
  readonly row: ComparisonRow;
  readonly points: ProfilePoint[];
  findings: number;
  /** Whether it is known in some scenario without repeating another figure. */
  isDistinct: boolean;
  rose: number;
  fell: number;
}

/** Gathers the main figures' differences, in memory that does not grow with the sweep. */
export class SweepProfiles {
  private readonly byFigure = new Map<string, FigureTally>();
  private seen = 0;

  constructor(private readonly scenarios: number) {}

  /** Takes one scenario's rows. */
  add(rows: readonly ComparisonRow[]): void {
    const isPlotted = goldenFraction(this.seen++) < MOST_SCENARIOS / this.scenarios;
    for (const row of rows) {
      const { scenario, swept, a, b, difference, significant } = row;
      const entry = this.byFigure.get(keyOf(row)) ?? {
        row,
        findings: 0,
        isDistinct: false,
        rose: 0,
        fell: 0,
        points: [],
      };
      this.byFigure.set(keyOf(row), entry);
      entry.findings += Number(isFinding(row));
      entry.isDistinct ||= row.same_as === undefined && difference.value !== null;
      if (significant) entry[(difference.value ?? 0) > 0 ? 'rose' : 'fell']++;
      if (isPlotted) entry.points.push({ scenario, swept, a, b, difference, significant });
    }
  }

  /** Those with findings first, and then in the order in which a designer would ask about them. */
  main(): SweepProfile[] {
    return [...this.byFigure.values()]
      .filter(
        ({ row, findings, isDistinct }) => findings > 0 || (isDistinct && ALWAYS_SHOWN.includes(row.measure)),
      )
      .sort(
        (x, y) => Math.sign(y.findings) - Math.sign(x.findings) || prominenceOf(x.row) - prominenceOf(y.row),
      )
      .slice(0, MOST_FIGURES)
      .map(({ row: { species, measure, kind }, rose, fell, points }) => ({
        species,
        measure,
        kind,
        rose,
        fell,
        points,
      }));
  }
}
