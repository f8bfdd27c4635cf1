import { listForObjects } from './occupancy.js';

interface Group<Creature> {
  readonly members: readonly Creature[];
  startIndexing(): void;
  stopIndexing(): void;
}

/**
 * The one creature on each square, whatever its species, which answers `world.at` in one step. It holds `undefined` for
 * an empty square, and `null` for one that has been shared, about which the groups must be asked.
 */
export class SquareIndex<Creature extends { readonly square: number }> {
  /** By square. It is made when a game first needs it. */
  readonly occupants: (Creature | undefined | null)[] = listForObjects<Creature>();
  /** Those whose members it holds, and which tell it of every change. */
  groups: readonly Group<Creature>[] | undefined = undefined;

  constructor(private readonly squares: number) {}

  fill(groups: readonly Group<Creature>[]): void {
    this.clear();
    while (this.occupants.length < this.squares) this.occupants.push(undefined);
    for (const group of groups) {
      group.startIndexing();
      for (const member of group.members) this.enter(member, member.square);
    }
    this.groups = groups;
  }

  /** It costs by the creature, however large the board. */
  clear(): void {
    const { groups, occupants } = this;
    if (!groups) return;
    for (const group of groups) {
      group.stopIndexing();
      for (const member of group.members) occupants[member.square] = undefined;
    }
    this.groups = undefined;
  }

  enter(creature: Creature, square: number): void {
    this.occupants[square] = this.occupants[square] === undefined ? creature : null;
  }

  leave(square: number): void {
    if (this.occupants[square] !== null) this.occupants[square] = undefined;
  }
}
