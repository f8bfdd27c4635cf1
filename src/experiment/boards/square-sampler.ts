import type { Random } from '../../games/game.js';
import { below } from './source.js';

/** Squares to draw without putting them back: a Fisher–Yates shuffle, one step at a time. */
export class SquareSampler {
  private readonly picks: Int32Array;
  private drawn = 0;

  constructor(private readonly squares: Int32Array) {
    this.picks = new Int32Array(squares.length);
  }

  /** Draws until it comes to a square that is not taken. There must be one. */
  drawFree(isTaken: Uint8Array, random: Random): number {
    for (;;) {
      this.picks[this.drawn] = this.drawn + below(this.squares.length - this.drawn, random);
      this.swap(this.drawn);
      const square = this.squares[this.drawn++];
      if (!isTaken[square]) return square;
    }
  }

  /** Puts the squares back in their first order. */
  refill(): void {
    while (this.drawn > 0) this.swap(--this.drawn);
  }

  private swap(index: number): void {
    const { squares, picks } = this;
    const square = squares[index];
    squares[index] = squares[picks[index]];
    squares[picks[index]] = square;
  }
}
