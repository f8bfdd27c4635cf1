import type { SweptValue } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import {
  type Difference,
  meanDifference,
  pairedMeanDifference,
  rateDifference,
} from '../../stats/differences.js';
import { isKnown, MIN_NON_ZERO_VALUES } from '../../stats/intervals.js';
import { MEASURES, type Measure } from '../../stats/measures.js';
import type { SpeciesPair } from '../../stats/pair-tally.js';
import { countsOf, estimateOf, finalsOf } from '../../stats/summary.js';
import type { Totals } from '../../stats/totals.js';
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
export interface ComparisonRow {
  readonly scenario: number;
  readonly scenario_b: number;
  readonly swept: readonly SweptValue[];
  readonly species: string;
  readonly measure: Measure;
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

/** The species that both have, with the index of each on both sides. */
export function sharedSpecies(a: Scenario, b: Scenario): { a: number; b: number }[] {
  return a.species
    .map(({ name }, index) => ({ a: index, b: b.species.findIndex((other) => other.name === name) }))
    .filter((indexes) => indexes.b >= 0);
}

/** None is significant yet: that takes all the rows of the file. `pairs` is given if the runs were paired. */
export function compareSides(a: Side, b: Side, pairs?: readonly SpeciesPair[]): ComparisonRow[] {
  return sharedSpecies(a.scenario, b.scenario).flatMap((indexes, shared) => {
    const sides = [
      { totals: a.totals, species: indexes.a, isExact: isExact(a.scenario) },
      { totals: b.totals, species: indexes.b, isExact: isExact(b.scenario) },
    ];
    return MEASURES.map((measure) => {
      const [first, second] = sides.map(
        ({ totals, species, isExact }) => estimateOf(totals, species, measure, isExact).value,
      );
      return {
        scenario: a.scenario.number,
        scenario_b: b.scenario.number,
        swept: a.scenario.swept,
        species: a.scenario.species[indexes.a].name,
        measure,
        a: first,
        b: second,
        difference: differenceOf(measure, sides, pairs?.[shared]),
        paired: pairs !== undefined,
        significant: false,
      };
    });
  });
}

export function comparisonCells(row: ComparisonRow): Cell[] {
  const { scenario, swept, species, measure, a, b, difference, paired, significant, scenario_b } = row;
  return [
    scenario,
    ...swept,
    species,
    measure,
    decimal(a),
    decimal(b),
    ...estimateCells(difference),
    `${paired}`,
    `${significant}`,
    scenario_b,
  ];
}

function differenceOf(
  measure: Measure,
  sides: readonly { totals: Totals; species: number; isExact: boolean }[],
  pair: SpeciesPair | undefined,
): Difference {
  if (measure !== 'final_mean') {
    const [a, b] = sides.map(({ totals, species, isExact }) => {
      const [successes, trials] = countsOf(totals, species, measure);
      return { successes, trials, isExact };
    });
    return rateDifference(a, b, pair?.agreements[measure]);
  }
  const [a, b] = sides.map(({ totals, species, isExact }) => ({ ...finalsOf(totals, species), isExact }));
  const unknown = { value: b.sum / b.size - a.sum / a.size, low: null, high: null, pValue: null };
  if (pair && !a.isExact) {
    if (pair.nonZero < MIN_NON_ZERO_VALUES) return unknown;
    return pairedMeanDifference({ size: a.size, sum: b.sum - a.sum, squares: pair.squares });
  }
  const hasIntervals = sides.every(({ totals, species, isExact }) =>
    isKnown(estimateOf(totals, species, measure, isExact)),
  );
  return hasIntervals ? meanDifference(a, b) : unknown;
}
