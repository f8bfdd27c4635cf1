import type { Random } from '../../games/game.js';
import type { Bout } from './arena.js';

/** Opponents who take turns, so that a long list costs no more games than a short one. */
export class Rota {
  private readonly opponents: string[];
  private next = 0;

  constructor(opponents: readonly string[], random: Random) {
    // Neighbours in a class's list may be alike, such as one author's two entries.
    const keyed = opponents.map((opponent) => ({ opponent, key: random() }));
    this.opponents = keyed.sort((a, b) => a.key - b.key).map(({ opponent }) => opponent);
  }

  get size(): number {
    return this.opponents.length;
  }

  /** Shares out the boards evenly among the next few, at most `most` of them. */
  bouts(boards: number, most: number): Bout[] {
    const { opponents, next } = this;
    const count = Math.min(boards, most, opponents.length);
    // Where all play, the odd boards take turns too.
    this.next += count < opponents.length ? count : boards % count;
    return Array.from({ length: count }, (_, index) => ({
      opponent: opponents[(next + index) % opponents.length],
      boards: Math.ceil((boards - index) / count),
    }));
  }
}
