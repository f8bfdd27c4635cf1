// The parts of a measure's variance over a sweep, before any noise is taken out.
import { squared } from './arithmetic.js';

/** A part of the variance: all of it, or what factors explain. A pair's is what the two do only in combination. */
export type VariancePart =
  | { readonly is: 'whole' }
  | { readonly is: 'alone' | 'total'; readonly factor: number }
  | { readonly is: 'pair'; readonly factors: readonly [number, number] };

/**
 * Estimates a part from a value for each scenario, as a quadratic form in those values.
 * The estimate is the mean of its terms: one for each block of a sample, and a single one for a grid.
 */
export type Estimator = (part: VariancePart, values: Float64Array) => Float64Array;

/** Exact, since a grid has every combination. `lengths` has each factor's number of values; the last changes fastest. */
export function gridEstimator(lengths: readonly number[]): Estimator {
  const strides = lengths.map((_, factor) => lengths.slice(factor + 1).reduce((a, b) => a * b, 1));

  /** What is left once each line of scenarios along a factor has lost its mean. */
  function contrasts(values: Float64Array, factor: number): Float64Array {
    const [length, stride] = [lengths[factor], strides[factor]];
    const left = new Float64Array(values.length);
    for (let block = 0; block < values.length; block += length * stride) {
      const end = block + length * stride;
      for (let first = block; first < block + stride; first++) {
        let sum = 0;
        for (let at = first; at < end; at += stride) sum += values[at] - values[first];
        for (let at = first; at < end; at += stride) left[at] = values[at] - values[first] - sum / length;
      }
    }
    return left;
  }

  function meansBy(values: Float64Array, factor: number): Float64Array {
    const [length, stride] = [lengths[factor], strides[factor]];
    const sums = new Float64Array(length);
    for (let block = 0, level = 0; block < values.length; block += stride, level = (level + 1) % length) {
      for (let at = block; at < block + stride; at++) sums[level] += values[at];
    }
    return sums.map((sum) => (sum * length) / values.length);
  }

  function deviations(part: VariancePart, values: Float64Array): Float64Array {
    if (part.is === 'pair') return part.factors.reduce(contrasts, values);
    if (part.is === 'total') return contrasts(values, part.factor);
    const means = part.is === 'alone' ? meansBy(values, part.factor) : values;
    const centre = meanOf(means);
    return means.map((mean) => mean - centre);
  }

  return (part, values) => {
    const left = deviations(part, values);
    let squares = 0;
    for (let at = 0; at < left.length; at++) squares += left[at] * left[at];
    return Float64Array.of(squares / left.length);
  };
}

/**
 * Saltelli's estimator for a factor alone, Jansen's for its total, and Liu and Owen's measure of a pair.
 * A block holds the numbers of its scenarios, from 1: A, B, and then A with each factor taken from B.
 */
export function sampleEstimator(blocks: readonly (readonly number[])[]): Estimator {
  const columns = blocks[0].map((_, place) => Int32Array.from(blocks, (block) => block[place] - 1));
  const [a, b, ...swapped] = columns;
  return (part, values) => {
    let sum = 0;
    for (let block = 0; block < a.length; block++) sum += values[a[block]] + values[b[block]];
    const centre = sum / (2 * a.length);
    const change = (factor: number, block: number): number =>
      values[swapped[factor][block]] - values[a[block]];
    return new Float64Array(a.length).map((_, block) => {
      if (part.is === 'whole')
        return (squared(values[a[block]] - centre) + squared(values[b[block]] - centre)) / 2;
      if (part.is === 'pair') return change(part.factors[0], block) * change(part.factors[1], block);
      const own = change(part.factor, block);
      return part.is === 'alone' ? (values[b[block]] - centre) * own : (own * own) / 2;
    });
  };
}

export function meanOf(values: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum / values.length;
}
