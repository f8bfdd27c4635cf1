import type { Bounds } from './means.js';
import { type Measure, TURNS_MEAN } from './measures.js';
import type { Sums } from './sums.js';

/** What a scenario's settings tell about any of its runs. */
export interface RunLimits {
  readonly squares: number;
  /** Infinite where creatures may share a square. */
  readonly creatures: number;
  readonly leastTurns: number;
  readonly turns: number;
}

/**
 * What a measure could be in a run that has not come up yet, in the units of its sums. Where no rule says, it is taken
 * to stray from the values seen by no more than their own size or, if they are counts, the squares or the turns.
 */
export function boundsOf(measure: Measure, { sum, spread }: Sums, limits: RunLimits): Bounds {
  const { scale = 1 } = measure;
  const { min = 0, max = 0 } = spread ?? {};
  const isCount = [min, max, sum].every((value) => BigInt(value) % BigInt(scale) === 0n);
  const stray = Math.max(max - min, max, -min, isCount ? scale * Math.max(limits.squares, limits.turns) : 0);
  const most = measure.most?.(limits);
  if (most === undefined) {
    return { least: measure.isNeverNegative ? Math.max(min - stray, 0) : min - stray, most: max + stray };
  }
  return {
    least: measure === TURNS_MEAN ? limits.leastTurns : 0,
    most: Number.isFinite(most) ? most : max + stray,
  };
}
