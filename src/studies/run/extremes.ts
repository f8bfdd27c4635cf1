import { estimateIn, limitsOf } from '../../experiment/estimates.js';
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { isExact } from '../../experiment/scenario.js';
import { UNBOUNDED } from '../../stats/bounds.js';
import { jointDifferences } from '../../stats/differences.js';
import type { Estimate } from '../../stats/intervals.js';
import type { Figure } from '../../stats/measures.js';
import { meanOf, sumsOf, type Totals } from '../../stats/totals.js';
import type { TotalsList } from '../../stats/totals-table.js';

/** Where a figure came out lowest and highest. Of equals, the first. */
export interface Extremes {
  readonly lowest: Estimate & { readonly scenario: number };
  readonly highest: Extremes['lowest'];
  /** Whether they differ by more than chance could, among so many pairs. */
  readonly isClear: boolean;
}

/** Among these scenarios. Null if the figure is known in none. */
export function extremesOf(
  experiment: Experiment,
  list: TotalsList,
  figure: Figure,
  scenarios: readonly number[],
): Extremes | null {
  const { measure, species } = figure;
  const known = scenarios.flatMap((number) => {
    const mean = meanOf(list.at(number - 1) as Totals, measure, species);
    return mean === null ? [] : { number, mean };
  });
  if (known.length === 0) return null;
  const [lowest, highest] = [-1, 1].map((sign) => {
    const { number } = known.reduce((best, each) => (sign * each.mean > sign * best.mean ? each : best));
    const [scenario, totals] = [scenarioOf(experiment, number), list.at(number - 1) as Totals];
    const bounds = measure.boundsIn?.(limitsOf(scenario)) ?? UNBOUNDED;
    return {
      sample: { sums: sumsOf(totals, figure), bounds, isExact: isExact(scenario) },
      end: { scenario: number, ...estimateIn(scenario, totals, figure) },
    };
  });
  const pairs = Math.max((known.length * (known.length - 1)) / 2, 1);
  const gap = jointDifferences(measure.kind, pairs)(lowest.sample, highest.sample);
  return { lowest: lowest.end, highest: highest.end, isClear: (gap.low ?? 0) > 0 };
}
