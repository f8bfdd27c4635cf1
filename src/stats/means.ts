import type { Bounds } from './bounds.js';
import { quotient, sumOfProducts } from './exact-sum.js';
import { type Estimate, exactly, studentQuantile, varianceOf } from './intervals.js';
import type { Sums } from './sums.js';

/** What a sample says of its mean, at any level of confidence. */
export interface SampledMean {
  readonly value: number;
  /** The square of its standard error. */
  readonly variance: number;
  readonly degreesOfFreedom: number;
  /** How far the truth may be below and above the value, at this quantile of Student's distribution. */
  margins(quantile: number): [below: number, above: number];
}

export interface Moments {
  readonly size: number;
  readonly value: number;
  /** The sample variance of one value, and its third moment about the mean. */
  readonly variance: number;
  readonly third: number;
}

/** A sample understates its long tail. These weights bring the coverage to 95% in test/stats/means.test.ts. */
const [LONG_TAIL_WEIGHT, SHORT_TAIL_WEIGHT] = [1.5, 0.5];

/** A mean with its interval. One value has none, unless both bounds are known. */
export function meanInterval(sums: Sums, bounds: Bounds): Estimate {
  if (sums.size === 0) return exactly(null);
  const mean = sampledMean(sums, bounds);
  if (!mean) return { value: quotient(sums.sum, sums.size), low: null, high: null };
  return meanIntervalAt(mean, studentQuantile(mean.degreesOfFreedom));
}

export function meanIntervalAt({ value, margins }: SampledMean, quantile: number): Estimate {
  const [below, above] = margins(quantile);
  return { value, low: value - below, high: value + above };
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

export function sampledMean({ size, sum, spread }: Sums, bounds: Bounds): SampledMean | undefined {
  if (size === 0 || !spread) return undefined;
  const { squares, cubes } = spread;
  const value = quotient(sum, size);
  const variance = varianceOf({ size, sum, squares }) ?? 0;
  const third =
    cubes === undefined
      ? 0
      : sumOfProducts([size, size, cubes], [-3, size, sum, squares], [2, sum, sum, sum]);
  return meanOfMoments(
    { size, value, variance, third: Number(third) / (size * size * size) },
    bounds,
    Math.abs(value) || 1,
  );
}

export function exactMean({ size, sum }: Sums): SampledMean {
  return { value: quotient(sum, size), variance: 0, degreesOfFreedom: Infinity, margins: () => [0, 0] };
}

/**
 * A margin takes the variance at its own end instead of at the value, as Wilson's interval does.
 * - Towards a known bound, it is the variance that unseen values at that bound would bring. So it allows for
 *   whatever the sample could have missed, and for values of 0 and 1 it is Wilson's.
 * - Elsewhere the variance grows as the sample's skewness says, and without any the interval is Student's.
 * - Equal values say nothing of that, so there an unseen value is taken to differ by up to `step`.
 */
export function meanOfMoments(
  moments: Moments,
  { least, most }: Bounds,
  step: number,
): SampledMean | undefined {
  const { size, value, variance, third } = moments;
  const isBounded = Number.isFinite(most - least);
  if (size < 2 && !isBounded) return undefined;
  const seen = (variance * (size - 1)) / size;

  function margin(quantile: number, room: number, tilt: number): number {
    const weight = (quantile * quantile) / size;
    if (room === Infinity && variance > 0) {
      const slope = tilt * (tilt > 0 ? LONG_TAIL_WEIGHT : SHORT_TAIL_WEIGHT);
      return largerRoot(weight * slope, weight * variance);
    }
    if (room <= 0) return 0;
    const [share, reach] = [weight / (1 + weight), room === Infinity ? step : room];
    return Math.min(largerRoot(share * (reach - seen / reach), share * seen), reach);
  }

  return {
    value,
    variance: variance / size,
    degreesOfFreedom: isBounded ? Infinity : size - 1,
    margins: (quantile) => [
      margin(quantile, value - least, -third / variance),
      margin(quantile, most - value, third / variance),
    ],
  };
}

/** Of x² = slope · x + constant. */
function largerRoot(slope: number, constant: number): number {
  return slope / 2 + Math.sqrt((slope * slope) / 4 + constant);
}
