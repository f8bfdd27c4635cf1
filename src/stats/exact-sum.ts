/** A whole number that stays exact, in JSON too: past 2⁵³ it is kept as its digits. */
export type ExactSum = number | string;

export function addExactly(a: ExactSum, b: ExactSum): ExactSum {
  if (typeof a === 'number' && typeof b === 'number' && a + b <= Number.MAX_SAFE_INTEGER) return a + b;
  return String(BigInt(a) + BigInt(b));
}
