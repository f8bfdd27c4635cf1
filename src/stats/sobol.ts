import { squared } from './arithmetic.js';
import { type Interval, jointQuantile, studentQuantile } from './intervals.js';
import { type Estimator, meanOf, type VariancePart } from './variance-components.js';

/** A measure over a sweep. Each array has a number for every scenario. */
export interface Surface {
  readonly means: Float64Array;
  /** For each fold that has runs, its part in the error of those means. There are none if they are exact. */
  readonly noise: readonly Float64Array[];
}

/** An estimate with its two sources of error, each as parts whose squares add up to its variance. */
interface PartEstimate {
  readonly value: number;
  readonly byFold: Float64Array;
  readonly byBlock: Float64Array;
}

const SOURCES = ['byFold', 'byBlock'] as const;

/** A sample may have missed a corner that matters. This many blocks' worth of the variance is allowed for that. */
const UNSEEN_BLOCKS = 2;

/** Sobol's indices: the parts of a surface's variance as shares of the whole, with the runs' noise taken out. */
export class Indices {
  private readonly shifted: readonly Float64Array[];
  private readonly whole: PartEstimate;
  private readonly measured = new Map<string, PartEstimate>();

  constructor(
    private readonly estimator: Estimator,
    private readonly surface: Surface,
  ) {
    this.shifted = surface.noise.map((errors) => errors.map((error, at) => surface.means[at] + error));
    this.whole = this.measure({ is: 'whole' });
  }

  /** Whether the scenarios differ by more than their noise. If not, there is nothing to share out. */
  get varies(): boolean {
    const { value, byFold } = this.whole;
    return value > studentQuantile(Math.max(byFold.length - 1, 1)) * Math.sqrt(dot(byFold, byFold));
  }

  /** With `comparisons`, so many of these intervals hold together 95% of the time. */
  shareOf(part: VariancePart, comparisons = 1): Interval {
    return this.ratioOf(this.measure(part), comparisons);
  }

  /** Whether one part is clearly larger than another, given that so many are compared. */
  exceeds(part: VariancePart, other: VariancePart, comparisons: number): boolean {
    const [a, b] = [this.measure(part), this.measure(other)];
    const [byFold, byBlock] = SOURCES.map((source) => a[source].map((error, at) => error - b[source][at]));
    return this.ratioOf({ value: a.value - b.value, byFold, byBlock }, comparisons).low > 0;
  }

  /** Fieller's interval for a ratio. It is cut off at 0 and 1, and so is the value. */
  private ratioOf(own: PartEstimate, comparisons: number): Interval {
    const { whole } = this;
    const ratio = own.value / whole.value;
    const quantile = jointQuantile(comparisons, degreesOfFreedom(own, whole, ratio));
    const lessError = (x: PartEstimate, y: PartEstimate): number =>
      x.value * y.value - squared(quantile) * (dot(x.byFold, y.byFold) + dot(x.byBlock, y.byBlock));
    const [a, b, c] = [lessError(whole, whole), lessError(own, whole), lessError(own, own)];
    if (a <= 0) return { value: clamped(ratio), low: 0, high: 1 };
    const unseen = own.byBlock.length > 0 ? UNSEEN_BLOCKS / own.byBlock.length : 0;
    const margin = Math.sqrt(Math.max(b * b - a * c, 0)) / a + unseen;
    return { value: clamped(ratio), low: clamped(b / a - margin), high: clamped(b / a + margin) };
  }

  private measure(part: VariancePart): PartEstimate {
    const key = JSON.stringify(part);
    const measured = this.measured.get(key) ?? this.withoutNoise(part);
    this.measured.set(key, measured);
    return measured;
  }

  /**
   * A part is a quadratic form, so the noise adds its own form to it. Taking that away leaves only products of
   * different folds: with two, it is crossing odd with even runs.
   */
  private withoutNoise(part: VariancePart): PartEstimate {
    const { estimator, surface, shifted } = this;
    const terms = estimator(part, surface.means);
    const noisy = meanOf(terms);
    const byFold = Float64Array.from(surface.noise, (errors, fold) => {
      const ofNoise = estimator(part, errors);
      for (let block = 0; block < terms.length; block++) terms[block] -= ofNoise[block];
      return meanOf(estimator(part, shifted[fold])) - noisy - meanOf(ofNoise);
    });
    const value = meanOf(terms);
    const blocks = terms.length;
    const byBlock =
      blocks > 1
        ? terms.map((term) => (term - value) / Math.sqrt(blocks * (blocks - 1)))
        : new Float64Array();
    return { value, byFold, byBlock };
  }
}

/** Satterthwaite's, for the sum of the two sources of error. */
function degreesOfFreedom(own: PartEstimate, whole: PartEstimate, ratio: number): number {
  let [variance, weight] = [0, 0];
  for (const source of SOURCES) {
    const errors = own[source].map((error, at) => error - ratio * whole[source][at]);
    variance += dot(errors, errors);
    weight += squared(dot(errors, errors)) / Math.max(errors.length - 1, 1);
  }
  return weight > 0 ? squared(variance) / weight : Infinity;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** To the six decimals of a CSV file, which also sheds what rounding leaves of a share of 0. */
function clamped(share: number): number {
  return Number(Math.min(Math.max(share, 0), 1).toFixed(6));
}
