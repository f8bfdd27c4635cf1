// The difference of two means over paired runs, of which some may be known on one side only.
import type { Bounds } from './bounds.js';
import {
  addExactly,
  type ExactSum,
  exactSumOf,
  quotient,
  sumOfProducts,
  wholeMultiples,
} from './exact-sum.js';
import { meanOfMoments, type SampledMean } from './means.js';
import type { Spread, Sums } from './sums.js';

/** At [i][j], the sum of aⁱ·bʲ over the runs that both sides know. */
export type Products = readonly (readonly ExactSum[])[];

export interface MeanSample {
  readonly sums: Sums;
  readonly bounds: Bounds;
  readonly isExact?: boolean;
}

/** NaN is unknown. */
export function productsOf(first: Float64Array, second: Float64Array): Products {
  const slots = [...first.keys()].filter((slot) => !Number.isNaN(first[slot] + second[slot]));
  const [x, y] = [first, second].map((values) => wholeMultiples(slots.map((slot) => values[slot])));
  let [a, aa, b, bb, ab, aab, abb] = [0n, 0n, 0n, 0n, 0n, 0n, 0n];
  for (let index = 0; index < slots.length; index++) {
    const [own, other] = [x.digits[index], y.digits[index]];
    const product = own * other;
    a += own;
    aa += own * own;
    b += other;
    bb += other * other;
    ab += product;
    aab += product * own;
    abb += product * other;
  }
  return [
    [BigInt(slots.length), b, bb],
    [a, ab, abb],
    [aa, aab],
  ].map((row, i) => row.map((sum, j) => exactSumOf(sum, i * x.decimals + j * y.decimals)));
}

export function addProducts(x: Products, y: Products): Products {
  return x.map((row, i) => row.map((sum, j) => addExactly(sum, y[i][j])));
}

/**
 * A run's part in the error is B / nb² − A / na², where A = na·a − Σa over the na runs that know a, and 0 in the others.
 * Those parts are taken as one sample, of the smaller side's size.
 * If both sides know every run, this is the mean of the runs' differences.
 */
export function pairedMean(a: MeanSample, b: MeanSample, products: Products): SampledMean | undefined {
  const [na, nb] = [a.sums.size, b.sums.size];
  if (na === 0 || nb === 0) return undefined;
  const size = Math.min(na, nb);
  const value = quotient(sumOfProducts([na, b.sums.sum], [-1, nb, a.sums.sum]), sumOfProducts([na, nb]));

  /** The sum of the parts' powers. */
  function sumOfParts(power: number): number {
    const terms = BINOMIALS[power].map((ways, i) => {
      const j = power - i;
      const table = j === 0 ? powersOf(a.sums).map((sum) => [sum]) : i === 0 ? [powersOf(b.sums)] : products;
      const weights = [...repeated([-1, nb, nb], i), ...repeated([na, na], j)];
      return [ways, ...weights, centred(table, a.sums, i, b.sums, j)];
    });
    return quotient(sumOfProducts(...terms), sumOfProducts(repeated([na, na, nb, nb], power)));
  }

  const variance = size < 2 ? 0 : (sumOfParts(2) * size * size) / (size - 1);
  const [[belowA, aboveA], [belowB, aboveB]] = [roomIn(a, size), roomIn(b, size)];
  const extremes = [a, b].flatMap(({ sums }) => [sums.spread?.min ?? 0, sums.spread?.max ?? 0]);
  const [least, most] = [Math.min(...extremes), Math.max(...extremes)];
  return meanOfMoments(
    { size, value, variance, third: sumOfParts(3) * size * size },
    { least: value - belowB - aboveA, most: value + aboveB + belowA },
    most - least || Math.abs(most) || 1,
  );
}

const BINOMIALS = [[1], [1, 1], [1, 2, 1], [1, 3, 3, 1]];

/** The sum of Aⁱ·Bʲ, from the sums of aⁱ·bʲ. */
function centred(table: Products, a: Sums, i: number, b: Sums, j: number): ExactSum {
  const expanded = ({ size, sum }: Sums, power: number): ExactSum[][] =>
    BINOMIALS[power].map((ways, kept) => [
      ways,
      ...repeated([size], kept),
      ...repeated([-1, sum], power - kept),
    ]);
  return sumOfProducts(
    ...expanded(a, i).flatMap((ofA, s) => expanded(b, j).map((ofB, t) => [...ofA, ...ofB, table[s][t]])),
  );
}

function powersOf({ size, sum, spread }: Sums): ExactSum[] {
  const { squares, cubes } = spread as Required<Spread>;
  return [size, sum, squares, cubes];
}

/** How far one run could pull a side's mean down and up, in the units of a sample of `runs`. */
function roomIn({ sums: { size, sum }, bounds }: MeanSample, runs: number): number[] {
  const mean = quotient(sum, size);
  return [mean - bounds.least, bounds.most - mean].map((room) => (room * runs) / size);
}

function repeated(factors: readonly ExactSum[], times: number): ExactSum[] {
  return times === 0 ? [] : [...factors, ...repeated(factors, times - 1)];
}
