import type { Random } from '../game.js';

/** How many values one draw can take. */
export const DRAW_RANGE = 2 ** 32;
export const MOST_FEW = 0xffff;

/**
 * Blackman and Vigna's xoroshiro64* generator, which is made for fractions: only its lowest bits are weak.
 * Its state is two small integers, so the compiler copies a draw into a game's own functions.
 */
export class Chance {
  private first = 0;
  private second = 0;
  /** How often it has been seeded again. A draw that was made ahead of time is void once this changes. */
  reseedings = 0;

  constructor(seeds: Random = zero) {
    this.first = (seeds() * DRAW_RANGE) | 0;
    // It would never leave a state of two zeros.
    this.second = (seeds() * DRAW_RANGE) | 0 || 1;
  }

  copy(from: Chance): this {
    this.first = from.first;
    this.second = from.second;
    return this;
  }

  clone(): Chance {
    return new Chance().copy(this);
  }

  /** The two change places, so that whoever holds the one draws from the other. */
  swap(other: Chance): void {
    const { first, second } = this;
    this.copy(other);
    other.first = first;
    other.second = second;
  }

  reseed(seeds: Chance): void {
    // Stirred, so that the new sequence has nothing simple in common with the old.
    this.first = stirred(seeds.draw());
    this.second = stirred(seeds.draw()) || 1;
    this.reseedings++;
  }

  /** 32 random bits. */
  private draw(): number {
    const { first } = this;
    const mixed = this.second ^ first;
    this.first = ((first << 26) | (first >>> 6)) ^ mixed ^ (mixed << 9);
    this.second = (mixed << 13) | (mixed >>> 19);
    return Math.imul(first, 0x9e3779bb | 0);
  }

  fraction(): number {
    return (this.draw() >>> 0) * (1 / 4294967296);
  }

  /** For a limit under 2³¹. */
  below(limit: number): number {
    return (this.fraction() * limit) | 0;
  }

  /** What `below` gives, for a limit up to MOST_FEW. Integers have the answer sooner than a fraction does. */
  belowFew(limit: number): number {
    const bits = this.draw();
    return (Math.imul(bits >>> 16, limit) + (Math.imul(bits & 0xffff, limit) >>> 16)) >>> 16;
  }
}

function zero(): number {
  return 0;
}

function stirred(bits: number): number {
  return Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
}
