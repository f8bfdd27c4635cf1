import { type Estimate, exactly, type Interval, standardDeviation, studentQuantile } from './intervals.js';
import type { Sums } from './sums.js';

/** The least and the most that one value can be. */
export interface Bounds {
  readonly least: number;
  readonly most: number;
}

/** What a sample says of its mean, at any level of confidence. */
export interface SampledMean {
  readonly value: number;
  /** The square of its standard error. */
  readonly variance: number;
  readonly degreesOfFreedom: number;
  /** How far the truth may be below and above the value, at this quantile of Student's distribution. */
  margins(quantile: number): [below: number, above: number];
}

/** Fewer values than this, zeros aside, do not show a distribution's shape. */
const MIN_NON_ZERO_VALUES = 30;

/** Where most values are 0, the others are often of two sizes, and it takes this many to have seen both. */
const MIN_RARE_VALUES = 100;

/** Past this skewness of the mean, squared, about five values carry all the spread. */
const MAX_SQUARED_SKEWNESS = 0.2;

/** A sample understates its long tail. These weights bring the coverage to 95% in test/stats/means.test.ts. */
const [LONG_TAIL_WEIGHT, SHORT_TAIL_WEIGHT] = [1.5, 0.5];

/** A mean with its interval, which is unknown only if the sample is too thin and there are no `bounds`. */
export function meanInterval(sums: Sums, bounds?: Bounds): Estimate {
  if (sums.size === 0) return exactly(null);
  const mean = sampledMean(sums, bounds);
  if (!mean) return { value: Number(sums.sum) / sums.size, low: null, high: null };
  const { value, low, high } = intervalOf(mean);
  return { value, low: Math.max(low, bounds?.least ?? low), high: Math.min(high, bounds?.most ?? high) };
}

/** How many times as many runs would draw the interval clear of `bound`, if the value stayed where it is. */
export function growthToClear({ value, degreesOfFreedom, margins }: SampledMean, bound: number): number {
  if (bound === value) return Infinity;
  const quantile = studentQuantile(degreesOfFreedom);
  const reaches = (growth: number): boolean =>
    margins(quantile / Math.sqrt(growth))[Number(bound > value)] > Math.abs(bound - value);
  let growth = 1;
  while (reaches(growth)) growth *= 1.01;
  return growth;
}

function intervalOf({ value, degreesOfFreedom, margins }: SampledMean): Interval {
  const [below, above] = margins(studentQuantile(degreesOfFreedom));
  return { value, low: value - below, high: value + above };
}

/** By the sample's own spread if it has shown enough of it, and otherwise by what a value could be. */
export function sampledMean(sums: Sums, bounds?: Bounds): SampledMean | undefined {
  const { size, sum, spread } = sums;
  if (size === 0 || !spread) return undefined;
  const value = Number(sum) / size;
  const variance = (standardDeviation({ size, sum, squares: spread.squares }) ?? 0) ** 2;
  const moments = { size, value, variance };
  const tilt = thirdMoment(sums) / variance;
  const isVaried = spread.nonZero >= (2 * spread.nonZero < size ? MIN_RARE_VALUES : MIN_NON_ZERO_VALUES);
  // A constant sample, or one without cubes, has a tilt of NaN.
  if (isVaried && tilt ** 2 / variance / size <= MAX_SQUARED_SKEWNESS) return skewedMean(moments, tilt);
  return bounds && boundedMean(moments, bounds);
}

export function exactMean({ size, sum }: Sums): SampledMean {
  return { value: Number(sum) / size, variance: 0, degreesOfFreedom: Infinity, margins: () => [0, 0] };
}

interface Moments {
  readonly size: number;
  readonly value: number;
  /** Of one value. */
  readonly variance: number;
}

/**
 * Student's interval, but with the variance taken at the bound instead of at the value, as Wilson's is.
 * In a skewed distribution the variance grows with the mean, at the rate `tilt`.
 */
function skewedMean({ size, value, variance }: Moments, tilt: number): SampledMean {
  return {
    value,
    variance: variance / size,
    degreesOfFreedom: size - 1,
    margins(quantile) {
      const share = quantile ** 2 / size;
      const towards = (slope: number): number =>
        largerRoot(share * slope * (slope > 0 ? LONG_TAIL_WEIGHT : SHORT_TAIL_WEIGHT), share * variance);
      return [towards(-tilt), towards(tilt)];
    },
  };
}

/**
 * Each margin allows for as many unseen values at that bound as the sample could have missed.
 * For values of 0 and 1, this is Wilson's interval.
 */
function boundedMean({ size, value, variance }: Moments, { least, most }: Bounds): SampledMean {
  const seen = (variance * (size - 1)) / size;
  return {
    value,
    variance: variance / size,
    degreesOfFreedom: Infinity,
    margins(quantile) {
      const share = quantile ** 2 / (size + quantile ** 2);
      const towards = (room: number): number =>
        room > 0 ? largerRoot(share * (room - seen / room), share * seen) : 0;
      return [towards(value - least), towards(most - value)];
    },
  };
}

/** Of x² = slope · x + constant. */
function largerRoot(slope: number, constant: number): number {
  return slope / 2 + Math.sqrt(slope ** 2 / 4 + constant);
}

/** About the mean. In floating point its terms would cancel away most of the digits. */
function thirdMoment({ size, sum, spread }: Sums): number {
  if (spread?.cubes === undefined) return Number.NaN;
  const [count, first, second, third] = [size, sum, spread.squares, spread.cubes].map(BigInt);
  return Number(count ** 2n * third - 3n * count * first * second + 2n * first ** 3n) / size ** 3;
}
