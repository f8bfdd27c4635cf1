import jStat from 'jstat';
import type { ExactSum } from './exact-sum.js';

/** A value with its 95% interval. What is unknown is null. */
export interface Estimate {
  readonly value: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

/** The normal quantile of 0.975. */
export const Z_95 = 1.959963984540054;

/** With fewer, a skewed sample's mean is too far from normal for Student's interval. */
const MIN_NON_ZERO_VALUES = 30;

/** jstat's quantile goes wrong far above this, where the true one no longer moves. */
const MAX_DEGREES_OF_FREEDOM = 1e7;

export function exactly(value: number | null): Estimate {
  return { value, low: value, high: value };
}

export function wilsonInterval(successes: number, trials: number): Estimate {
  if (trials === 0) return exactly(null);
  const zSquared = Z_95 * Z_95;
  const centre = (successes + zSquared / 2) / (trials + zSquared);
  const spread = Z_95 * Math.sqrt((successes * (trials - successes)) / trials + zSquared / 4);
  const halfWidth = spread / (trials + zSquared);
  return {
    value: successes / trials,
    low: successes === 0 ? 0 : centre - halfWidth,
    high: successes === trials ? 1 : centre + halfWidth,
  };
}

/** Whole numbers, summed. */
export interface Sample {
  readonly size: number;
  readonly sum: number;
  readonly squares: ExactSum;
}

/** The sample standard deviation, which one value cannot tell. */
export function standardDeviation({ size, sum, squares }: Sample): number | null {
  if (size < 2) return null;
  // In floating point this subtraction would cancel away most of the digits.
  const scaledVariance = BigInt(size) * BigInt(squares) - BigInt(sum) ** 2n;
  return Math.sqrt(Number(scaledVariance) / (size * (size - 1)));
}

/** Half the width of Student's 95% interval for the sample's mean. */
export function studentMargin(sample: Sample): number | null {
  const deviation = standardDeviation(sample);
  if (deviation === null) return null;
  const quantile = jStat.studentt.inv(0.975, Math.min(sample.size - 1, MAX_DEGREES_OF_FREEDOM));
  return (quantile * deviation) / Math.sqrt(sample.size);
}

/** The mean of counts, which cannot be negative. */
export function studentInterval(sample: Sample, nonZeroValues: number): Estimate {
  const value = sample.sum / sample.size;
  const margin = nonZeroValues < MIN_NON_ZERO_VALUES ? null : studentMargin(sample);
  if (margin === null) return { value, low: null, high: null };
  return { value, low: Math.max(0, value - margin), high: value + margin };
}
