interface Occupant {
  readonly square: number;
  readonly _birth: number;
}

/** Past this, the stored numbers start again from 0. */
const HIGHEST_BASE = 2 ** 30;

/** Which creatures are on each square: a linked list for each square, of entries in `creatures`. */
export class Occupancy<Creature extends Occupant> {
  private creatures: Creature[] = [];
  /** By square, and then by entry: `base` + an entry. A lower number ends the list. */
  declare private readonly firsts: Int32Array;
  private nexts = new Int32Array(512);
  /** Raising it empties every square at once, however large the board. */
  private base = 1;

  constructor(squares: number) {
    this.firsts = new Int32Array(squares);
  }

  /** Forgets all others. */
  fill(creatures: readonly Creature[]): void {
    this.base += this.nexts.length;
    if (this.base > HIGHEST_BASE) {
      this.firsts.fill(0);
      this.base = 1;
    }
    if (2 * creatures.length > this.nexts.length) this.nexts = new Int32Array(4 * creatures.length);
    this.creatures = creatures.slice();
    const { firsts, nexts, base } = this;
    for (let entry = 0; entry < creatures.length; entry++) {
      const { square } = creatures[entry];
      nexts[entry] = firsts[square];
      firsts[square] = base + entry;
    }
  }

  /** Returns false if there is no room, and it must be filled anew. */
  add(creature: Creature): boolean {
    if (this.creatures.length === this.nexts.length) return false;
    this.link(this.creatures.push(creature) - 1, creature.square);
    return true;
  }

  /** Call it while the creature is still on its old square. */
  move(creature: Creature, square: number): void {
    this.link(this.remove(creature), square);
  }

  /** Returns the entry that it had. */
  remove(creature: Creature): number {
    const { creatures, firsts, nexts, base } = this;
    let before = -1;
    let entry = firsts[creature.square] - base;
    while (creatures[entry] !== creature) {
      before = entry;
      entry = nexts[entry] - base;
    }
    if (before < 0) firsts[creature.square] = nexts[entry];
    else nexts[before] = nexts[entry];
    return entry;
  }

  /** The creature on a square, `undefined` if there is none, or `null` if there are several. */
  only(square: number): Creature | undefined | null {
    const entry = this.firsts[square] - this.base;
    if (entry < 0) return undefined;
    return this.nexts[entry] < this.base ? this.creatures[entry] : null;
  }

  /** Adds those on a square to a list that has the oldest first, and keeps it so. */
  collect(square: number, found: Creature[]): Creature[] {
    const { creatures, nexts, base } = this;
    for (let entry = this.firsts[square] - base; entry >= 0; entry = nexts[entry] - base) {
      found.push(creatures[entry]);
    }
    return sortByAge(found);
  }

  private link(entry: number, square: number): void {
    this.nexts[entry] = this.firsts[square];
    this.firsts[square] = this.base + entry;
  }
}

export function byAge(first: Occupant, second: Occupant): number {
  return first._birth - second._birth;
}

/** `sort` takes longer to start than the few on one square take to insert. */
function sortByAge<Creature extends Occupant>(creatures: Creature[]): Creature[] {
  if (creatures.length > 16) return creatures.sort(byAge);
  for (let sorted = 1; sorted < creatures.length; sorted++) {
    const creature = creatures[sorted];
    let index = sorted;
    for (; index > 0 && byAge(creature, creatures[index - 1]) < 0; index--)
      creatures[index] = creatures[index - 1];
    creatures[index] = creature;
  }
  return creatures;
}
