import { isExact, mostSquares, type Scenario } from '../experiment/scenario.js';
import { type Estimate, isKnown } from '../stats/intervals.js';
import type { Measure } from '../stats/measures.js';
import { estimateOf } from '../stats/summary.js';
import type { Totals } from '../stats/totals.js';

/**
 * A measure to pass a verdict on. A species that nearly always dies out has no Student interval, however many
 * runs there are. But its mean is at most its survival rate times the squares, which is enough to judge by.
 */
export function estimateForVerdict(
  scenario: Scenario,
  totals: Totals,
  name: string,
  measure: Measure,
): Estimate {
  const species = scenario.species.findIndex((entry) => entry.name === name);
  const estimate = estimateOf(totals, species, measure, isExact(scenario));
  if (isKnown(estimate) || measure !== 'final_mean') return estimate;
  const { high } = estimateOf(totals, species, 'survival_rate', false);
  return { value: estimate.value, low: 0, high: (high ?? 1) * mostSquares(scenario) };
}
