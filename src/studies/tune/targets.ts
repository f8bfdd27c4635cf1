import type { Experiment } from '../../experiment/experiment.js';
import { figureNamed, readFigureName, readValue } from '../../experiment/figures.js';
import type { Scenario } from '../../experiment/scenario.js';
import type { FigureName } from '../../experiment/spec.js';
import { InputError } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import { type Estimate, type Interval, isKnown } from '../../stats/intervals.js';
import type { Kind } from '../../stats/measures.js';
import { reachOf } from '../../stats/precision.js';
import type { Totals } from '../../stats/totals.js';
import { estimateForVerdict } from '../verdict-estimate.js';

export interface Target extends FigureName {
  readonly kind: Kind;
  readonly value: number;
}

/** Reads targets such as `{ 'ants.win_share': 0.5 }`. */
export function readTargets(
  targets: Readonly<Record<string, number | string>>,
  experiment: Experiment,
): Target[] {
  if (Object.keys(targets).length === 0) {
    throw new InputError('there is no target', {
      hint: `Give one such as ${quoted(`${experiment.species[0].name}.win_share=0.5`)}.`,
    });
  }
  return Object.entries(targets).map(([key, given]) => {
    const name = readFigureName(key, experiment);
    const { measure } = figureNamed(experiment, name);
    return { ...name, kind: measure.kind, value: readValue(measure, given) };
  });
}

export function estimatesFor(targets: readonly Target[], scenario: Scenario, totals: Totals): Estimate[] {
  return targets.map((target) => estimateForVerdict(scenario, totals, figureNamed(scenario, target)));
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
export function scaleOf({ kind, value }: Target): number {
  return kind === 'mean' ? Math.max(Math.abs(value), 1) : 1;
}
