import type { Random } from '../../games/game.js';

/** Draws thrown away after the seed's last character. */
const WARM_UP = 20;

/**
 * The numbers of seedrandom's `tychei` (Neves and Araujo's Tyche-i) for the same text, as a test confirms.
 * The library makes several functions for each stream, and dealing a small board with it takes half as long again.
 */
export function streamOf(seed: string): Random {
  const tyche = new Tyche();
  for (let index = 0; index < seed.length; index++) {
    tyche.b ^= seed.charCodeAt(index);
    tyche.next();
  }
  for (let draw = 0; draw < WARM_UP; draw++) tyche.next();
  return () => (tyche.next() >>> 0) * 2 ** -32;
}

class Tyche {
  a = 0;
  b = 0;
  c = 0x9e3779b9 | 0;
  d = 0x517cc1b7;

  next(): number {
    const b = rotated(this.b, 25) ^ this.c;
    const c = (this.c - this.d) | 0;
    const d = rotated(this.d, 24) ^ this.a;
    const a = (this.a - b) | 0;
    this.b = rotated(b, 20) ^ c;
    this.c = (c - d) | 0;
    // The paper rotates d here. seedrandom takes the low half from c instead, and results depend on that.
    this.d = (d << 16) ^ (this.c >>> 16) ^ a;
    this.a = (a - this.b) | 0;
    return this.a;
  }
}

function rotated(word: number, leftBy: number): number {
  return (word << leftBy) | (word >>> (32 - leftBy));
}
