import { keyOf } from '../../experiment/figure-names.js';
import type { FigureName } from '../../experiment/spec.js';
import { goldenFraction } from '../../stats/arithmetic.js';
import { FINAL_MEAN, type Kind } from '../../stats/measures.js';
import { type ComparisonRow, isFinding, prominenceOf } from './rows.js';

// Together these keep the profile to about a megabyte.
const MOST_FIGURES = 8;
const MOST_SCENARIOS = 1000;
/** These are worth a chart even where they did not change. */
const ALWAYS_SHOWN = ['win_share', 'undecided_rate', 'turns_mean'];
/** These mostly say the same. */
const WHO_WINS = ['win_share', 'win_rate', 'lead_rate', 'survival_rate'];

/** One figure's difference along the sweep. */
export interface SweepProfile extends FigureName {
  readonly kind: Kind;
  /** In how many scenarios it rose and fell by more than chance. */
  rose: number;
  fell: number;
  /** Every matched scenario or, of very many, an even selection. */
  readonly points: ProfilePoint[];
}

type ProfilePoint = Pick<ComparisonRow, 'scenario' | 'swept' | 'a' | 'b' | 'difference' | 'significant'>;

interface FigureTally {
  readonly profile: SweepProfile;
  hasFinding: boolean;
  /** Whether it is known in some scenario without repeating another figure. */
  isDistinct: boolean;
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
      const { species, measure, kind, scenario, swept, a, b, difference, significant } = row;
      const tally: FigureTally = this.byFigure.get(keyOf(row)) ?? {
        profile: { species, measure, kind, rose: 0, fell: 0, points: [] },
        hasFinding: false,
        isDistinct: false,
      };
      this.byFigure.set(keyOf(row), tally);
      tally.hasFinding ||= isFinding(row);
      tally.isDistinct ||= row.same_as === undefined && difference.value !== null;
      if (significant) tally.profile[(difference.value ?? 0) > 0 ? 'rose' : 'fell']++;
      if (isPlotted) tally.profile.points.push({ scenario, swept, a, b, difference, significant });
    }
  }

  /** Those with findings first, and then in the order in which a designer would ask about them. The first is followed by its `widestBeside`. */
  main(headline?: string): SweepProfile[] {
    const isHeadline = ({ profile }: FigureTally): boolean => keyOf(profile) === headline;
    const [first, ...others] = [...this.byFigure.values()]
      .map((each) =>
        isHeadline(each) ? { ...each, hasFinding: each.profile.rose + each.profile.fell > 0 } : each,
      )
      .filter(
        (each) =>
          each.hasFinding ||
          isHeadline(each) ||
          (each.isDistinct && ALWAYS_SHOWN.includes(each.profile.measure)),
      )
      .sort(
        (x, y) =>
          Number(y.hasFinding) - Number(x.hasFinding) ||
          prominenceOf(x.profile, headline) - prominenceOf(y.profile, headline),
      )
      .map(({ profile }) => profile);
    if (!first) return [];
    return [...new Set([first, ...widestBeside(first, others), ...others])].slice(0, MOST_FIGURES);
  }
}

/**
 * The two figures that changed in most scenarios, of those that tell something else than `main` and each other. Final
 * populations, which follow from the rest, come last.
 */
export function widestBeside(main: FigureName, profiles: readonly SweepProfile[]): SweepProfile[] {
  const subjectOf = ({ measure }: FigureName): string => (WHO_WINS.includes(measure) ? WHO_WINS[0] : measure);
  const isFinal = ({ measure }: FigureName): number => Number(measure === FINAL_MEAN.name);
  const sorted = profiles
    .filter((profile) => profile.rose + profile.fell > 0 && subjectOf(profile) !== subjectOf(main))
    .sort(
      (x, y) =>
        isFinal(x) - isFinal(y) || y.rose + y.fell - x.rose - x.fell || prominenceOf(x) - prominenceOf(y),
    );
  const second = sorted.find((profile) => subjectOf(profile) !== subjectOf(sorted[0]));
  return second ? [sorted[0], second] : sorted.slice(0, 1);
}
