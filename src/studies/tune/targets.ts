import { outOfRange, readMeasureKey } from '../../experiment/expectations.js';
import type { Scenario } from '../../experiment/scenario.js';
import { InputError } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import { type Estimate, type Interval, isKnown } from '../../stats/intervals.js';
import type { Measure } from '../../stats/measures.js';
import { reachOf } from '../../stats/precision.js';
import type { Totals } from '../../stats/totals.js';
import { estimateForVerdict } from '../verdict-estimate.js';

export interface Target {
  readonly species: string;
  readonly measure: Measure;
  readonly value: number;
}

/** Reads targets such as `{ 'ants.win_share': 0.5 }`. */
export function readTargets(targets: Readonly<Record<string, number>>, names: readonly string[]): Target[] {
  if (Object.keys(targets).length === 0) {
    throw new InputError('there is no target', {
      hint: `Give one such as ${quoted(`${names[0]}.win_share=0.5`)}.`,
    });
  }
  return Object.entries(targets).map(([key, value]) => {
    const { species, measure } = readMeasureKey(key, names);
    const problem = Number.isFinite(value)
      ? outOfRange(measure, value)
      : `the target for ${quoted(key)} is not a number`;
    if (problem) throw new InputError(problem);
    return { species, measure, value };
  });
}

export function keyOf({ species, measure }: Target): string {
  return `${species}.${measure}`;
}

export function estimatesFor(targets: readonly Target[], scenario: Scenario, totals: Totals): Estimate[] {
  return targets.map(({ species, measure }) => estimateForVerdict(scenario, totals, species, measure));
}

/** The largest miss over the targets, with the least and the most that the intervals allow it to be. */
export function distanceFrom(targets: readonly Target[], estimates: readonly Estimate[]): Interval {
  const misses = targets.map((target, index): Interval => {
    const estimate = estimates[index];
    const missOf = (value: number): number => Math.abs(value - target.value) / scaleOf(target);
    if (!isKnown(estimate)) {
      return { value: estimate.value === null ? Infinity : missOf(estimate.value), low: 0, high: Infinity };
    }
    const { value, low, high } = estimate;
    return {
      value: missOf(value),
      low: missOf(Math.min(Math.max(target.value, low), high)),
      high: Math.max(missOf(low), missOf(high)),
    };
  });
  const largest = (part: keyof Interval): number => Math.max(...misses.map((miss) => miss[part]));
  return { value: largest('value'), low: largest('low'), high: largest('high') };
}

export type Verdict = 'reaches' | 'misses' | 'too few runs';

/** To reach the targets it must be near them, and known well enough to say so. */
export function verdictOn(
  targets: readonly Target[],
  estimates: readonly Estimate[],
  tolerance: number,
): Verdict {
  const distance = distanceFrom(targets, estimates);
  const isSharp = estimates.every(
    (estimate, index) => reachOf(estimate) <= tolerance * scaleOf(targets[index]),
  );
  if (isSharp && distance.value <= tolerance) return 'reaches';
  return distance.low > tolerance ? 'misses' : 'too few runs';
}

/** A miss in a mean counts as a fraction of the target, so that it can be weighed against a miss in a rate. */
export function scaleOf({ measure, value }: Target): number {
  return measure === 'final_mean' ? Math.max(value, 1) : 1;
}
