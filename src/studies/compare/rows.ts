import { limitsOf } from '../../experiment/estimates.js';
import { keyOf, sharedFigures } from '../../experiment/figure-names.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { FigureName, SweptValue } from '../../experiment/spec.js';
import { type Agreement, type Difference, meanDifference, rateDifference } from '../../stats/differences.js';
import { type ExactSum, sumOfProducts } from '../../stats/exact-sum.js';
import { boundsOf, type Figure, type Kind, rounded } from '../../stats/measures.js';
import type { Products } from '../../stats/paired-means.js';
import type { Joint } from '../../stats/paired-sums.js';
import { meanOf, sumsOf, type Totals } from '../../stats/totals.js';
import { type Cell, decimalIn, estimateColumns } from '../../store/csv.js';

/** The order in which a designer would ask about them. Users' measures follow. */
const BY_PROMINENCE = [
  'win_share',
  'win_rate',
  'lead_rate',
  'undecided_rate',
  'survival_rate',
  'turns_mean',
  'final_mean',
];

export const COMPARISON_COLUMNS = [
  'species',
  'measure',
  'a',
  'b',
  ...estimateColumns('difference'),
  'paired',
  'significant',
  'scenario_b',
  'same_as',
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
  /** The figure of this scenario that it repeats or mirrors, such as `ants.win_share`. The two are one finding. */
  readonly same_as?: string;
}

interface Side {
  readonly scenario: Scenario;
  readonly totals: Totals;
}

interface FigureOfSide extends Side {
  readonly figure: Figure;
}

/** None is significant yet: that takes all the rows of the file. `joints` is given if the runs were paired. */
export function compareSides(a: Side, b: Side, joints?: readonly Joint[]): ComparisonRow[] {
  const signatures: string[] = [];
  const rows = sharedFigures(a.scenario, b.scenario).map((shared, index): ComparisonRow => {
    const sides = [
      { ...a, figure: shared.a },
      { ...b, figure: shared.b },
    ];
    const [first, second] = sides.map(({ totals, figure }) => meanOf(totals, figure.measure, figure.species));
    const { kind } = shared.a.measure;
    const joint = joints?.[index];
    signatures.push(changeSignature(sides, joint));
    return {
      scenario: a.scenario.number,
      scenario_b: b.scenario.number,
      swept: a.scenario.swept,
      species: shared.species,
      measure: shared.measure,
      kind,
      a: first,
      b: second,
      difference: kind === 'rate' ? ofRates(sides, joint as Agreement) : ofMeans(sides, joint as Products),
      paired: joints !== undefined,
      significant: false,
    };
  });
  const byProminence = [...rows.keys()].sort((x, y) => prominenceOf(rows[x]) - prominenceOf(rows[y]));
  const originals = new Map(byProminence.reverse().map((index) => [signatures[index], rows[index]]));
  return rows.map((row, index) => {
    const original = originals.get(signatures[index]) ?? row;
    return original === row || row.difference.value === null ? row : { ...row, same_as: keyOf(original) };
  });
}

/** Of one scenario's rows. One that repeats another takes that one's verdict. */
export function withVerdicts(rows: readonly ComparisonRow[], threshold: number): ComparisonRow[] {
  const pValues = new Map(rows.map((row) => [keyOf(row), row.difference.pValue]));
  return rows.map((row) => ({
    ...row,
    significant: (pValues.get(row.same_as ?? keyOf(row)) ?? 1) <= threshold,
  }));
}

export function isFinding({ significant, same_as }: ComparisonRow): boolean {
  return significant && same_as === undefined;
}

/** The lower, the more prominent. */
export function prominenceOf(name: FigureName, headline?: string): number {
  const { measure } = name;
  if (keyOf(name) === headline) return -1;
  return BY_PROMINENCE.includes(measure) ? BY_PROMINENCE.indexOf(measure) : BY_PROMINENCE.length;
}

/** Findings first and repeats last, then rates before means, and then the largest differences. */
export function mostTellingFirst(x: ComparisonRow, y: ComparisonRow): number {
  const size = ({ difference }: ComparisonRow): number => rounded(Math.abs(difference.value ?? 0));
  const isRepeat = ({ same_as }: ComparisonRow): number => Number(same_as !== undefined);
  const isMean = ({ kind }: ComparisonRow): number => Number(kind === 'mean');
  return (
    isRepeat(x) - isRepeat(y) ||
    Number(y.significant) - Number(x.significant) ||
    isMean(x) - isMean(y) ||
    size(y) - size(x) ||
    prominenceOf(x) - prominenceOf(y)
  );
}

export function comparisonCells(row: ComparisonRow): Cell[] {
  const { scenario, swept, species = null, measure, a, b, difference, paired, significant, scenario_b } = row;
  const figures = [a, b, difference.value, difference.low, difference.high].map(decimalIn(measure));
  return [
    scenario,
    ...swept,
    species,
    measure,
    ...figures,
    paired,
    significant,
    scenario_b,
    row.same_as ?? null,
  ];
}

function ofRates(sides: readonly FigureOfSide[], agreement: Agreement | undefined): Difference {
  const [a, b] = sides.map(({ scenario, totals, figure }) => {
    const { size, sum } = sumsOf(totals, figure);
    return { successes: Number(sum), trials: size, isExact: isExact(scenario) };
  });
  return rateDifference(a, b, agreement);
}

function ofMeans(sides: readonly FigureOfSide[], products: Products | undefined): Difference {
  const [a, b] = sides.map(({ scenario, totals, figure }) => ({
    sums: sumsOf(totals, figure),
    bounds: boundsOf(figure.measure, limitsOf(scenario)),
    isExact: isExact(scenario),
  }));
  return meanDifference(a, b, products);
}

/**
 * Equal for two figures that changed by as much, in either direction, with the same spread on each side and in the
 * pairs. Such are a figure and its copy, its complement, or the rest of a fixed total, and they count as one test.
 * It goes by the data, since a win rate mirrors the other side's only where no game is undecided.
 */
function changeSignature(sides: readonly FigureOfSide[], joint?: Joint): string {
  const { kind } = sides[0].figure.measure;
  const [a, b] = sides.map(({ totals, figure }) => {
    const { size, sum, spread } = sumsOf(totals, figure);
    return { size, sum, spread: sumOfProducts([size, spread?.squares ?? sum], [-1, sum, sum]) };
  });
  const change = String(sumOfProducts([b.sum, a.size], [-1, a.sum, b.size])).replace(/^-/, '');
  // Two counts that never vary could change by as much and have nothing in common.
  const start = kind === 'mean' && a.spread === 0 && b.spread === 0 ? a.sum : '';
  return [kind, change, a.size, a.spread, b.size, b.spread, joint && squaredDifferences(joint), start].join();
}

function squaredDifferences(joint: Joint): ExactSum {
  return 'both' in joint
    ? joint.onlyA + joint.onlyB
    : sumOfProducts([joint[2][0]], [-2, joint[1][1]], [joint[0][2]]);
}
