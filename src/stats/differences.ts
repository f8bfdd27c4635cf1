import {
  type Estimate,
  exactly,
  isKnown,
  jointQuantile,
  normalTails,
  studentQuantile,
  studentTails,
  wilsonInterval,
  Z_95,
} from './intervals.js';
import { exactMean, meanIntervalAt, type SampledMean, sampledMean } from './means.js';
import type { Kind } from './measures.js';
import { type MeanSample, type Products, pairedMean } from './paired-means.js';

/** b minus a, with the chance of so large a difference if there were none. */
export interface Difference extends Estimate {
  readonly pValue: number | null;
}

export interface RateCounts {
  readonly successes: number;
  readonly trials: number;
  /** Whether the trials are all there is, not a sample. */
  readonly isExact?: boolean;
}

/** Of the runs that are a trial on both sides: how many succeeded on both, on one only, and on neither. */
export interface Agreement {
  both: number;
  onlyA: number;
  onlyB: number;
  neither: number;
}

/** Beyond this, a p-value is 0 for every purpose. */
const LARGEST_QUANTILE = 40;
/** Past so many degrees of freedom, Student's quantiles hardly change. */
const MOST_DEGREES = 1000;
export const FALSE_CLAIMS = 0.05;

/**
 * Newcombe's interval, which joins the two Wilson intervals and so holds when few runs differ.
 * With `agreement` it is his interval for paired runs.
 */
export function rateDifference(a: RateCounts, b: RateCounts, agreement?: Agreement): Difference {
  const correlation = agreement ? correlationOf(a, b, agreement) : 0;
  const intervalAt = (z: number): Estimate => rateDifferenceAt(a, b, z, correlation);
  const estimate = intervalAt(Z_95);
  if (estimate.value === null) return { ...estimate, pValue: null };
  if (estimate.value === 0) return { ...estimate, pValue: 1 };
  return { ...estimate, pValue: normalTails(quantileAtZero(intervalAt)) };
}

/** Newcombe's interval at any quantile of the normal distribution. */
export function rateDifferenceAt(a: RateCounts, b: RateCounts, z: number, correlation = 0): Estimate {
  const joined = (x: number, y: number): number =>
    Math.sqrt(Math.max(x * x + y * y - 2 * correlation * x * y, 0));
  const [first, second] = [a, b].map(({ successes, trials, isExact }) =>
    wilsonInterval(successes, trials, isExact ? 0 : z),
  );
  if (!isKnown(first) || !isKnown(second)) return exactly(null);
  const value = second.value - first.value;
  return {
    value,
    low: value - joined(second.value - second.low, first.high - first.value),
    high: value + joined(second.high - second.value, first.value - first.low),
  };
}

/** With `products` it is the interval for paired runs. */
export function meanDifference(a: MeanSample, b: MeanSample, products?: Products): Difference {
  const mean = products && !a.isExact ? pairedMean(a, b, products) : unpairedMean(a, b);
  if (!mean) return { ...exactly(null), pValue: null };
  const { value, degreesOfFreedom } = mean;
  const intervalAt = (quantile: number): Estimate => meanIntervalAt(mean, quantile);
  const pValue = value === 0 ? 1 : studentTails(quantileAtZero(intervalAt), degreesOfFreedom);
  return { ...intervalAt(studentQuantile(degreesOfFreedom)), pValue };
}

/** Returns a function for b minus a, unpaired, whose intervals hold together over so many comparisons (Bonferroni). */
export function jointDifferences(
  kind: Kind,
  comparisons: number,
): (a: MeanSample, b: MeanSample) => Estimate {
  // A quantile is slow to work out, and rounding the degrees of freedom down only widens the interval.
  const quantiles = new Map<number, number>();
  function quantileFor(degreesOfFreedom: number): number {
    const rounded =
      degreesOfFreedom === Infinity ? Infinity : Math.min(Math.floor(degreesOfFreedom), MOST_DEGREES);
    if (!quantiles.has(rounded)) quantiles.set(rounded, jointQuantile(comparisons, rounded));
    return quantiles.get(rounded) as number;
  }
  const countsOf = ({ sums, isExact }: MeanSample): RateCounts => ({
    successes: Number(sums.sum),
    trials: sums.size,
    isExact,
  });
  return (a, b) => {
    if (kind === 'rate') return rateDifferenceAt(countsOf(a), countsOf(b), quantileFor(Infinity));
    const mean = unpairedMean(a, b);
    return mean ? meanIntervalAt(mean, quantileFor(mean.degreesOfFreedom)) : exactly(null);
  };
}

/** Holm's method, which keeps the chance of any false finding among many tests at 5%. It takes 8 bytes a test. */
export class Holm {
  private tests = 0;
  private small = 0;
  private readonly smallPValues: Float64Array;

  constructor(mostTests: number) {
    this.smallPValues = new Float64Array(mostTests);
  }

  /** Null is a test that could not be made. */
  add(pValue: number | null): void {
    if (pValue === null) return;
    this.tests++;
    if (pValue <= FALSE_CLAIMS) this.smallPValues[this.small++] = pValue;
  }

  /** The largest p-value that is a finding, or -1 if none is. */
  threshold(): number {
    const sorted = this.smallPValues.subarray(0, this.small).sort();
    let standing = 0;
    while (sorted[standing] <= FALSE_CLAIMS / (this.tests - standing)) standing++;
    return sorted[standing - 1] ?? -1;
  }
}

function excludesZero(estimate: Estimate): boolean {
  return isKnown(estimate) && (estimate.low > 0 || estimate.high < 0);
}

/** The p-value is the level at which the interval just reaches 0, so the two can never disagree. */
function quantileAtZero(intervalAt: (quantile: number) => Estimate): number {
  let [excluding, including] = [0, LARGEST_QUANTILE];
  while (including - excluding > 1e-6) {
    const quantile = (excluding + including) / 2;
    if (excludesZero(intervalAt(quantile))) excluding = quantile;
    else including = quantile;
  }
  return excluding;
}

/** Joins the two sides' margins, as Newcombe does. Without skewness it is Welch's interval. */
function unpairedMean(...sides: [MeanSample, MeanSample]): SampledMean | undefined {
  const [a, b] = sides.map(({ sums, bounds, isExact }) =>
    isExact && sums.size > 0 ? exactMean(sums) : sampledMean(sums, bounds),
  );
  if (!a || !b) return undefined;
  const variance = a.variance + b.variance;
  const [shareA, shareB] = [a.variance / variance, b.variance / variance];
  const weight = (shareA * shareA) / a.degreesOfFreedom + (shareB * shareB) / b.degreesOfFreedom;
  const joined = (x: number, y: number): number => Math.sqrt(x * x + y * y);
  return {
    value: b.value - a.value,
    variance,
    degreesOfFreedom: weight > 0 ? 1 / weight : Infinity,
    margins(quantile) {
      const [[belowA, aboveA], [belowB, aboveB]] = [a.margins(quantile), b.margins(quantile)];
      return [joined(belowB, aboveA), joined(aboveB, belowA)];
    },
  };
}

/**
 * The phi coefficient with Newcombe's continuity correction. It is written as a covariance, so that it also
 * holds for win_share, where a run may be a trial on one side only.
 */
function correlationOf(a: RateCounts, b: RateCounts, { both, onlyA, onlyB, neither }: Agreement): number {
  const [p, q] = [a.successes / a.trials, b.successes / b.trials];
  const covariance = both * (1 - p) * (1 - q) - onlyA * (1 - p) * q - onlyB * p * (1 - q) + neither * p * q;
  const scale = Math.sqrt(a.trials * p * (1 - p) * b.trials * q * (1 - q));
  if (!(scale > 0)) return 0;
  return (covariance > 0 ? Math.max(covariance - 0.5, 0) : covariance) / scale;
}
