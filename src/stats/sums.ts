import { addExactly, type ExactSum, exactSumOf } from './exact-sum.js';

/** Whole numbers, summed exactly, so that the order of adding cannot change a digit. */
export interface Sums {
  /** How many are known. */
  size: number;
  sum: ExactSum;
  /** Only for a mean: of 0s and 1s, the sum tells all. */
  spread?: Spread;
}

export interface Spread {
  nonZero: number;
  squares: ExactSum;
  /** These three are missing where a format 1 folder did not keep them. */
  cubes?: ExactSum;
  min?: number;
  max?: number;
}

/** Of the values at these indexes, each 0, 1 or NaN for unknown. */
export function countOver(values: Float64Array, indexes: readonly number[]): Sums {
  let [size, sum] = [0, 0];
  for (const index of indexes) {
    if (Number.isNaN(values[index])) continue;
    size++;
    sum += values[index];
  }
  return { size, sum };
}

/** Of the values at these indexes, each whole or NaN for unknown. */
export function sumOver(values: Float64Array, indexes: readonly number[]): Sums {
  let [size, sum, nonZero, squares, cubes, min, max] = [0, 0, 0, 0, 0, Infinity, -Infinity];
  for (const index of indexes) {
    const value = values[index];
    if (Number.isNaN(value)) continue;
    size++;
    sum += value;
    nonZero += Number(value !== 0);
    squares += value * value;
    cubes += value * value * value;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  if (size === 0) return { size, sum };
  if (size * Math.max(max, -min) ** 3 <= Number.MAX_SAFE_INTEGER) {
    return { size, sum, spread: { nonZero, squares, cubes, min, max } };
  }
  const exact = powersOver(values, indexes);
  return { size, sum: exact[0], spread: { nonZero, squares: exact[1], cubes: exact[2], min, max } };
}

export function addSums(a: Sums, b: Sums): Sums {
  if (a.size === 0 || b.size === 0) return a.size === 0 ? b : a;
  const [size, sum] = [a.size + b.size, addExactly(a.sum, b.sum)];
  if (!a.spread || !b.spread) return { size, sum };
  const [x, y] = [a.spread, b.spread];
  const spread = {
    nonZero: x.nonZero + y.nonZero,
    squares: addExactly(x.squares, y.squares),
    cubes: ifBoth(x.cubes, y.cubes, addExactly),
    min: ifBoth(x.min, y.min, Math.min),
    max: ifBoth(x.max, y.max, Math.max),
  };
  return { size, sum, spread };
}

/** The sums of the first three powers, for values too large to add up in doubles. */
function powersOver(values: Float64Array, indexes: readonly number[]): ExactSum[] {
  let [sum, squares, cubes] = [0n, 0n, 0n];
  for (const index of indexes) {
    if (Number.isNaN(values[index])) continue;
    const value = BigInt(values[index]);
    const square = value * value;
    sum += value;
    squares += square;
    cubes += square * value;
  }
  return [sum, squares, cubes].map(exactSumOf);
}

function ifBoth<Value>(
  a: Value | undefined,
  b: Value | undefined,
  join: (a: Value, b: Value) => Value,
): Value | undefined {
  return a === undefined || b === undefined ? undefined : join(a, b);
}
