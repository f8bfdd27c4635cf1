/** A whole number that stays exact, in JSON too: past 2⁵³ it is kept as its digits. */
export type ExactSum = number | string;

export function addExactly(a: ExactSum, b: ExactSum): ExactSum {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  return exactSumOf(BigInt(a) + BigInt(b));
}

export function exactSumOf(value: bigint): ExactSum {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
