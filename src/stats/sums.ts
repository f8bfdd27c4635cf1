import { addExactly, type ExactSum, exactSumOf, wholeMultiples } from './exact-sum.js';

/** Values summed exactly, so that the order of adding cannot change a digit. */
export interface Sums {
  /** How many are known. */
  size: number;
  sum: ExactSum;
  /** Only for a mean. A rate's follows from its size and sum. */
  spread?: Spread;
}

export interface Spread {
  squares: ExactSum;
  /** These three are missing where an old folder did not keep them. */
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

/** Of the values at these indexes. NaN is unknown. */
export function sumOver(values: ArrayLike<number>, indexes: readonly number[]): Sums {
  let [size, sum, squares, cubes, min, max, areWhole] = [0, 0, 0, 0, Infinity, -Infinity, true];
  for (const index of indexes) {
    const value = values[index];
    if (Number.isNaN(value)) continue;
    size++;
    sum += value;
    squares += value * value;
    cubes += value * value * value;
    if (value < min) min = value;
    if (value > max) max = value;
    areWhole &&= Number.isInteger(value);
  }
  if (size === 0) return { size, sum };
  const largest = Math.max(max, -min);
  if (areWhole && size * largest * largest * largest <= Number.MAX_SAFE_INTEGER) {
    return { size, sum, spread: { squares, cubes, min, max } };
  }
  const exact = powersOf(indexes.map((index) => values[index]).filter((value) => !Number.isNaN(value)));
  return { size, sum: exact[0], spread: { squares: exact[1], cubes: exact[2], min, max } };
}

export function addSums(a: Sums, b: Sums): Sums {
  if (a.size === 0 || b.size === 0) return a.size === 0 ? b : a;
  const [size, sum] = [a.size + b.size, addExactly(a.sum, b.sum)];
  if (!a.spread || !b.spread) return { size, sum };
  const [x, y] = [a.spread, b.spread];
  const spread = {
    squares: addExactly(x.squares, y.squares),
    cubes: ifBoth(x.cubes, y.cubes, addExactly),
    min: ifBoth(x.min, y.min, Math.min),
    max: ifBoth(x.max, y.max, Math.max),
  };
  return { size, sum, spread };
}

/** The sums of the first three powers, for values that doubles cannot add up exactly. */
function powersOf(values: readonly number[]): ExactSum[] {
  const { digits, decimals } = wholeMultiples(values);
  let [sum, squares, cubes] = [0n, 0n, 0n];
  for (const value of digits) {
    const square = value * value;
    sum += value;
    squares += square;
    cubes += square * value;
  }
  return [sum, squares, cubes].map((total, index) => exactSumOf(total, (index + 1) * decimals));
}

function ifBoth<Value>(
  a: Value | undefined,
  b: Value | undefined,
  join: (a: Value, b: Value) => Value,
): Value | undefined {
  return a === undefined || b === undefined ? undefined : join(a, b);
}
