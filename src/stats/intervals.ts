import jStat from 'jstat';
import { withPortableMath } from '../wasm/portable-math.js';
import { type ExactSum, sumOfProducts } from './exact-sum.js';

/** A value with its 95% interval. What is unknown is null. */
export interface Estimate {
  readonly value: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

/** An estimate of which all is known. */
export interface Interval {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** The normal quantile of 0.975. */
export const Z_95 = 1.959963984540054;

/** jstat's quantile goes wrong far above this, where the true one no longer moves. */
const MAX_DEGREES_OF_FREEDOM = 1e7;

export function isKnown(estimate: Estimate): estimate is Interval {
  return estimate.value !== null && estimate.low !== null && estimate.high !== null;
}

export function exactly(value: number | null): Estimate {
  return { value, low: value, high: value };
}

export function wilsonInterval(successes: number, trials: number, z = Z_95): Estimate {
  if (trials === 0) return exactly(null);
  const zSquared = z * z;
  const centre = (successes + zSquared / 2) / (trials + zSquared);
  const spread = z * Math.sqrt((successes * (trials - successes)) / trials + zSquared / 4);
  const halfWidth = spread / (trials + zSquared);
  return {
    value: successes / trials,
    low: successes === 0 ? 0 : centre - halfWidth,
    high: successes === trials ? 1 : centre + halfWidth,
  };
}

/** Values, summed. */
export interface Sample {
  readonly size: number;
  readonly sum: ExactSum;
  readonly squares: ExactSum;
}

export function sampleOf(values: readonly number[]): Sample {
  let [sum, squares] = [0, 0];
  for (const value of values) {
    sum += value;
    squares += value * value;
  }
  return { size: values.length, sum, squares };
}

/** The sample variance, which one value cannot tell. */
export function varianceOf({ size, sum, squares }: Sample): number | null {
  return size < 2 ? null : Number(sumOfProducts([size, squares], [-1, sum, sum])) / (size * (size - 1));
}

export function standardDeviation(sample: Sample): number | null {
  const variance = varianceOf(sample);
  return variance === null ? null : Math.sqrt(variance);
}

/** It is slow to work out, and a tournament asks for the same one for each of its pairings. */
let lastQuantile = { degreesOfFreedom: Number.NaN, value: Number.NaN };

export function studentQuantile(degreesOfFreedom: number): number {
  if (degreesOfFreedom === Infinity) return Z_95;
  if (degreesOfFreedom !== lastQuantile.degreesOfFreedom) {
    lastQuantile = { degreesOfFreedom, value: jointQuantile(1, degreesOfFreedom) };
  }
  return lastQuantile.value;
}

/** By Bonferroni's rule, so many intervals at this quantile of Student's distribution hold together 95% of the time. */
export function jointQuantile(comparisons: number, degreesOfFreedom = Infinity): number {
  const capped = Math.min(degreesOfFreedom, MAX_DEGREES_OF_FREEDOM);
  return withPortableMath(() => jStat.studentt.inv(1 - 0.025 / comparisons, capped));
}

/** The chance of a statistic at least this far from 0, on either side. */
export function studentTails(t: number, degreesOfFreedom: number): number {
  return bothTails(() =>
    jStat.studentt.cdf(-Math.abs(t), Math.min(degreesOfFreedom, MAX_DEGREES_OF_FREEDOM)),
  );
}

export function normalTails(z: number): number {
  return bothTails(() => jStat.normal.cdf(-Math.abs(z), 0, 1));
}

/** jstat's rounding can take a tail a little below 0 or past a half. */
function bothTails(tail: () => number): number {
  return Math.min(Math.max(2 * withPortableMath(tail), 0), 1);
}

/** Half the width of Student's 95% interval for the sample's mean. */
export function studentMargin(sample: Sample): number | null {
  const deviation = standardDeviation(sample);
  if (deviation === null) return null;
  return (studentQuantile(sample.size - 1) * deviation) / Math.sqrt(sample.size);
}

/**
 * The mean of scores from 0 to `most`, as a fraction of `most`. Student's interval would shrink to nothing when
 * all the scores are alike, so it is widened to allow for a kind of score too rare to have come up yet.
 * Where a score is the sum of many `parts`, their surprises partly cancel, and it is widened less.
 */
export function scoreInterval(sample: Sample, most: number, parts = 1): Interval {
  const value = Number(sample.sum) / sample.size / most;
  const margin = (studentMargin(sample) ?? 0) / most;
  const unseen = (wilsonInterval(0, sample.size).high ?? 1) / Math.sqrt(parts);
  return {
    value,
    low: Math.max(0, value - Math.max(margin, unseen * value)),
    high: Math.min(1, value + Math.max(margin, unseen * (1 - value))),
  };
}
