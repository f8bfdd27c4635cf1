// A board's rows, or its columns, as bits, so that one step of sight covers 32 squares.
// The lines lie end to end in `words`, and each is 2 ** `lineBits` bits long.
import { trailingZeros } from './bits.js';

/** The distance from bit `at` back to the nearest 1 in its line, or `far` if there is none. */
export function distanceBack(words: Int32Array, lineBits: number, at: number, far: number): number {
  const first = (at >> lineBits) << (lineBits - 5);
  let index = at >> 5;
  let word = words[index] & ~(-1 << at);
  while (word === 0) {
    if (--index < first) return far;
    word = words[index];
  }
  return at - (32 * index + 31 - Math.clz32(word));
}

/** The distance from bit `at` on to the nearest 1 in its line, or `far` if there is none. */
export function distanceOn(words: Int32Array, lineBits: number, at: number, far: number): number {
  const end = ((at >> lineBits) + 1) << (lineBits - 5);
  let index = at >> 5;
  let word = words[index] & (-2 << at);
  while (word === 0) {
    if (++index === end) return far;
    word = words[index];
  }
  return 32 * index + trailingZeros(word) - at;
}
