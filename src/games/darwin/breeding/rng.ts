import type { Random } from '../../game.js';

export class Rng {
  constructor(private readonly random: Random) {}

  below(count: number): number {
    return Math.floor(this.random() * count);
  }

  chance(probability: number): boolean {
    return this.random() < probability;
  }

  /** An item that is listed twice is twice as likely. */
  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }
}
