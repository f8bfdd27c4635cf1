/**
 * A decimal number that stays exact, in JSON too. Unless it is a whole number below 2⁵³, it is kept as text such as
 * "12345e-7". Each has one form only, and `Number` reads it.
 */
export type ExactSum = number | string;

/** `digits`, with the point moved left by `decimals`. */
interface Decimal {
  readonly digits: bigint;
  readonly decimals: number;
}

/** Of a quotient, before it becomes a double. */
const SIGNIFICANT_DIGITS = 19;

const powersOfTen: bigint[] = [];

export function addExactly(a: ExactSum, b: ExactSum): ExactSum {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  return sumOfProducts([a], [b]);
}

/** Each term is a list of factors. In floating point, the terms of a variance would cancel away most of its digits. */
export function sumOfProducts(...terms: (readonly ExactSum[])[]): ExactSum {
  const sum = sumInDoubles(terms);
  if (sum !== undefined) return sum;
  const { digits, decimals } = inOneUnit(terms.map((factors) => factors.map(decimalOf).reduce(times)));
  return exactSumOf(
    digits.reduce((total, term) => total + term),
    decimals,
  );
}

/** Undefined unless doubles hold every step exactly, as they nearly always do for counts. */
function sumInDoubles(terms: readonly (readonly ExactSum[])[]): number | undefined {
  let sum = 0;
  for (const factors of terms) {
    let product = 1;
    for (const factor of factors) product *= Number.isInteger(factor) ? (factor as number) : Number.NaN;
    sum += product;
    if (!Number.isSafeInteger(product) || !Number.isSafeInteger(sum)) return undefined;
  }
  return sum;
}

/** The nearest double, so that the mean of equal values is that value. */
export function quotient(dividend: ExactSum, divisor: ExactSum): number {
  if (typeof dividend === 'number' && typeof divisor === 'number') return dividend / divisor;
  const [x, y] = [decimalOf(dividend), decimalOf(divisor)];
  const shift = SIGNIFICANT_DIGITS + String(y.digits).length;
  return Number(`${(x.digits * tenToThe(shift)) / y.digits}e${y.decimals - x.decimals - shift}`);
}

export function exactSumOf(digits: bigint, decimals = 0): ExactSum {
  if (digits === 0n) return 0;
  if (decimals > 0)
    return digits % 10n === 0n ? exactSumOf(digits / 10n, decimals - 1) : `${digits}e-${decimals}`;
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : String(digits);
}

/** Numbers as whole multiples of one power of ten. A double stands for the digits that it prints as. */
export function wholeMultiples(values: readonly number[]): { digits: bigint[]; decimals: number } {
  if (values.every(hasSixDecimals))
    return { digits: values.map((value) => BigInt(Math.round(value * 1e6))), decimals: 6 };
  return inOneUnit(values.map(decimalOf));
}

/** Most fractions do, and that is several times as fast to go by as their text. */
function hasSixDecimals(value: number): boolean {
  return Math.round(value * 1e6) / 1e6 === value && Math.abs(value) < 1e9;
}

function decimalOf(value: ExactSum): Decimal {
  if (typeof value === 'number') {
    if (Number.isInteger(value)) return { digits: BigInt(value), decimals: 0 };
    if (hasSixDecimals(value)) return { digits: BigInt(Math.round(value * 1e6)), decimals: 6 };
  }
  const [mantissa, exponent = 0] = String(value).split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), decimals: fraction.length - Number(exponent) };
}

function inOneUnit(values: readonly Decimal[]): { digits: bigint[]; decimals: number } {
  const most = values.reduce((found, { decimals }) => Math.max(found, decimals), 0);
  return {
    digits: values.map(({ digits, decimals }) =>
      decimals < most ? digits * tenToThe(most - decimals) : digits,
    ),
    decimals: most,
  };
}

function times(a: Decimal, b: Decimal): Decimal {
  return { digits: a.digits * b.digits, decimals: a.decimals + b.decimals };
}

function tenToThe(power: number): bigint {
  powersOfTen[power] ??= 10n ** BigInt(power);
  return powersOfTen[power];
}
