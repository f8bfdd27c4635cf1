import { isExact, mostCreatures, type Scenario } from '../experiment/scenario.js';
import { type Estimate, isKnown, wilsonInterval } from '../stats/intervals.js';
import type { Figure } from '../stats/measures.js';
import { estimateOf } from '../stats/summary.js';
import { sumsOf, type Totals } from '../stats/totals.js';

/**
 * A figure to pass a verdict on. A count that is nearly always 0 has no Student interval, however many runs there
 * are. But its mean is at most the share of runs in which it is not 0, times the most that it can be.
 */
export function estimateForVerdict(scenario: Scenario, totals: Totals, figure: Figure): Estimate {
  const estimate = estimateOf(totals, figure, isExact(scenario));
  const most = mostOf(scenario, figure);
  const { size, spread } = sumsOf(totals, figure);
  if (isKnown(estimate) || most === undefined || !spread) return estimate;
  return { value: estimate.value, low: 0, high: (wilsonInterval(spread.nonZero, size).high ?? 1) * most };
}

export function mostOf(scenario: Scenario, { measure }: Figure): number | undefined {
  return measure.most?.({ creatures: mostCreatures(scenario), turns: scenario.turns });
}
