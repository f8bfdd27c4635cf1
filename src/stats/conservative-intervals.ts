// Intervals at any level of confidence, for a claim that must survive repeated looks or a choice among many.

import jStat from 'jstat';
import { withPortableMath } from '../wasm/portable-math.js';
import type { Bounds } from './bounds.js';
import { type Interval, wilsonInterval } from './intervals.js';
import { sampledMean } from './means.js';
import type { Sums } from './sums.js';

/** What is said of a figure that no run has. */
const UNKNOWN: Interval = { value: Number.NaN, low: -Infinity, high: Infinity };

/** The z that a normal value exceeds with this chance. */
export function quantileForTail(chance: number): number {
  return -withPortableMath(() => jStat.normal.inv(chance, 0, 1));
}

/** Wilson's, with a continuity correction, without which a far tail is too short where the event is rare. */
export function cautiousRate({ size, sum }: Sums, z: number): Interval {
  if (size === 0) return UNKNOWN;
  const successes = Number(sum);
  return {
    value: successes / size,
    low: wilsonInterval(Math.max(successes - 0.5, 0), size, z).low ?? 0,
    high: wilsonInterval(Math.min(successes + 0.5, size), size, z).high ?? 1,
  };
}

export function cautiousMean(sums: Sums, bounds: Bounds, z: number): Interval {
  const mean = sampledMean(sums, bounds);
  if (!mean) return UNKNOWN;
  // Student's quantile, to the first order: the exact one is too slow for every scenario of a sweep.
  const [below, above] = mean.margins(z + (z * z * z + z) / (4 * mean.degreesOfFreedom));
  const { value } = mean;
  return { value, low: value - below, high: value + above };
}
