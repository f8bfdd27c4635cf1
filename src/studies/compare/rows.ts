import { limitsOf } from '../../experiment/estimates.js';
import { sharedFigures } from '../../experiment/figures.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { FigureName, SweptValue } from '../../experiment/spec.js';
import { boundsOf } from '../../stats/bounds.js';
import { type Agreement, type Difference, meanDifference, rateDifference } from '../../stats/differences.js';
import type { Figure, Kind } from '../../stats/measures.js';
import type { Joint } from '../../stats/pair-tally.js';
import { unscaled } from '../../stats/summary.js';
import type { Sums } from '../../stats/sums.js';
import { meanOf, sumsOf, type Totals } from '../../stats/totals.js';
import { type Cell, decimal, estimateCells, estimateColumns } from '../../store/csv.js';

export const COMPARISON_COLUMNS = [
  'species',
  'measure',
  'a',
  'b',
  ...estimateColumns('difference'),
  'paired',
  'significant',
  'scenario_b',
];

/** A row of comparison.csv. */
export interface ComparisonRow extends FigureName {
  readonly scenario: number;
  readonly scenario_b: number;
  readonly swept: readonly SweptValue[];
  readonly kind: Kind;
  readonly a: number | null;
  readonly b: number | null;
  readonly difference: Difference;
  readonly paired: boolean;
  readonly significant: boolean;
}

export interface Side {
  readonly scenario: Scenario;
  readonly totals: Totals;
}

interface Figured extends Side {
  readonly figure: Figure;
}

/** None is significant yet: that takes all the rows of the file. `joints` is given if the runs were paired. */
export function compareSides(a: Side, b: Side, joints?: readonly Joint[]): ComparisonRow[] {
  return sharedFigures(a.scenario, b.scenario).map((shared, index) => {
    const sides = [
      { ...a, figure: shared.a },
      { ...b, figure: shared.b },
    ];
    const [first, second] = sides.map(({ totals, figure }) => meanOf(totals, figure.measure, figure.species));
    const { kind } = shared.a.measure;
    const joint = joints?.[index];
    return {
      scenario: a.scenario.number,
      scenario_b: b.scenario.number,
      swept: a.scenario.swept,
      species: shared.species,
      measure: shared.measure,
      kind,
      a: first,
      b: second,
      difference: kind === 'rate' ? ofRates(sides, joint as Agreement) : ofMeans(sides, joint as Sums),
      paired: joints !== undefined,
      significant: false,
    };
  });
}

/** Findings first, then rates before means, then the largest differences, and among equals the share of wins. */
export function mostTellingFirst(x: ComparisonRow, y: ComparisonRow): number {
  const size = ({ difference }: ComparisonRow): number => Math.round(1e6 * Math.abs(difference.value ?? 0));
  const isShare = ({ measure }: ComparisonRow): number => Number(measure === 'win_share');
  const isMean = ({ kind }: ComparisonRow): number => Number(kind === 'mean');
  return (
    Number(y.significant) - Number(x.significant) ||
    isMean(x) - isMean(y) ||
    size(y) - size(x) ||
    isShare(y) - isShare(x)
  );
}

export function comparisonCells(row: ComparisonRow): Cell[] {
  const { scenario, swept, species = null, measure, a, b, difference, paired, significant, scenario_b } = row;
  const figures = [decimal(a), decimal(b), ...estimateCells(difference)];
  return [scenario, ...swept, species, measure, ...figures, paired, significant, scenario_b];
}

function ofRates(sides: readonly Figured[], agreement: Agreement | undefined): Difference {
  const [a, b] = sides.map(({ scenario, totals, figure }) => {
    const { size, sum } = sumsOf(totals, figure);
    return { successes: Number(sum), trials: size, isExact: isExact(scenario) };
  });
  return rateDifference(a, b, agreement);
}

function ofMeans(sides: readonly Figured[], differences: Sums | undefined): Difference {
  const [a, b] = sides.map(({ scenario, totals, figure }) => {
    const sums = sumsOf(totals, figure);
    return { sums, bounds: boundsOf(figure.measure, sums, limitsOf(scenario)), isExact: isExact(scenario) };
  });
  const difference = meanDifference(a, b, differences);
  return { ...difference, ...unscaled(difference, sides[0].figure) };
}
