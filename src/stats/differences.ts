import {
  type Estimate,
  exactly,
  isKnown,
  normalTails,
  type Sample,
  standardDeviation,
  studentQuantile,
  studentTails,
  wilsonInterval,
  Z_95,
} from './intervals.js';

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
const LARGEST_Z = 10;
const FALSE_CLAIMS = 0.05;

/**
 * Newcombe's interval, which joins the two Wilson intervals and so holds when few runs differ.
 * With `agreement` it is his interval for paired runs.
 */
export function rateDifference(a: RateCounts, b: RateCounts, agreement?: Agreement): Difference {
  const correlation = agreement ? correlationOf(a, b, agreement) : 0;
  const joined = (x: number, y: number): number =>
    Math.sqrt(Math.max(x * x + y * y - 2 * correlation * x * y, 0));
  function intervalAt(z: number): Estimate {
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

  const estimate = intervalAt(Z_95);
  if (estimate.value === null) return { ...estimate, pValue: null };
  if (estimate.value === 0) return { ...estimate, pValue: 1 };
  // The p-value is the level at which the interval just reaches 0, so the two can never disagree.
  let [excluding, including] = [0, LARGEST_Z];
  while (including - excluding > 1e-6) {
    const z = (excluding + including) / 2;
    if (excludesZero(intervalAt(z))) excluding = z;
    else including = z;
  }
  return { ...estimate, pValue: normalTails(excluding) };
}

/** Student's interval for the mean of run-by-run differences. */
export function pairedMeanDifference(differences: Sample): Difference {
  const variance = (standardDeviation(differences) ?? 0) ** 2 / differences.size;
  return studentDifference(Number(differences.sum) / differences.size, variance, differences.size - 1);
}

/** Welch's interval. A side that is exact adds no uncertainty. */
export function meanDifference(
  ...sides: [Sample & { isExact?: boolean }, Sample & { isExact?: boolean }]
): Difference {
  const [a, b] = sides.map((side) => {
    const variance = side.isExact ? 0 : (standardDeviation(side) ?? 0) ** 2 / side.size;
    return {
      mean: Number(side.sum) / side.size,
      variance,
      weight: variance && variance ** 2 / (side.size - 1),
    };
  });
  const variance = a.variance + b.variance;
  return studentDifference(b.mean - a.mean, variance, variance ** 2 / (a.weight + b.weight));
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

function studentDifference(value: number, variance: number, degreesOfFreedom: number): Difference {
  if (variance === 0) return { ...exactly(value), pValue: value === 0 ? 1 : 0 };
  const margin = studentQuantile(degreesOfFreedom) * Math.sqrt(variance);
  return {
    value,
    low: value - margin,
    high: value + margin,
    pValue: studentTails(value / Math.sqrt(variance), degreesOfFreedom),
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
