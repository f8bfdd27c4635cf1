import type { Random } from '../game.js';

/** How many values one draw can take. */
export const DRAW_RANGE = 2 ** 32;

const WARM_UP_DRAWS = 12;

/** Chris Doty-Humphrey's sfc32 generator. Its state is four small integers, so a draw compiles to a few instructions. */
export class Chance {
  private a = 0;
  private b = 0;
  private c = 0;
  private counter = 1;

  constructor(seeds: Random) {
    this.a = (seeds() * DRAW_RANGE) | 0;
    this.b = (seeds() * DRAW_RANGE) | 0;
    this.c = (seeds() * DRAW_RANGE) | 0;
    for (let draw = 0; draw < WARM_UP_DRAWS; draw++) this.fraction();
  }

  fraction(): number {
    const { a, b, c, counter } = this;
    const drawn = (((a + b) | 0) + counter) | 0;
    this.counter = (counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + drawn) | 0;
    return (drawn >>> 0) * (1 / 2 ** 32);
  }

  /** For a limit under 2³¹. */
  below(limit: number): number {
    return (this.fraction() * limit) | 0;
  }

  shuffle(items: Int32Array, length: number): void {
    for (let index = 1; index < length; index++) {
      const other = this.below(index + 1);
      const item = items[index];
      items[index] = items[other];
      items[other] = item;
    }
  }
}
