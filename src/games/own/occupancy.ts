interface Occupant {
  readonly square: number;
  readonly _slot: number;
  readonly _birth: number;
}

/** Past this, the stored numbers start again from 0. */
const HIGHEST_BASE = 2 ** 30;

/** Of up to so many on a square, `world.at` draws by age. Results depend on it. */
export const SMALL_CROWD = 16;

/** Which of a group's members are on each square: a doubly linked list of their slots for each square. */
export class Occupancy<Creature extends Occupant> {
  private members: readonly Creature[] = [];
  /** By square, and then by slot: `base` + a slot. A lower number ends the list. */
  declare private readonly firsts: Int32Array;
  private nexts = new Int32Array(512);
  /** By slot. For the first on a square it means nothing. */
  private previous = new Int32Array(512);
  /** Raising it empties every square at once, however large the board. */
  private base = 1;

  constructor(squares: number) {
    this.firsts = new Int32Array(squares);
  }

  /** Forgets all others. `members` is the group's own list. */
  fill(members: readonly Creature[]): void {
    this.base += this.nexts.length;
    if (this.base > HIGHEST_BASE) {
      this.firsts.fill(0);
      this.base = 1;
    }
    if (2 * members.length > this.nexts.length) {
      this.nexts = new Int32Array(4 * members.length);
      this.previous = new Int32Array(4 * members.length);
    }
    this.members = members;
    for (let slot = 0; slot < members.length; slot++) this.link(slot, members[slot].square);
  }

  hasRoom(): boolean {
    return this.members.length < this.nexts.length;
  }

  link(slot: number, square: number): void {
    const { firsts, base } = this;
    const next = firsts[square];
    if (next >= base) this.previous[next - base] = slot;
    this.nexts[slot] = next;
    firsts[square] = base + slot;
  }

  unlink(slot: number, square: number): void {
    const { firsts, nexts, previous, base } = this;
    const next = nexts[slot];
    if (firsts[square] === base + slot) firsts[square] = next;
    else nexts[previous[slot]] = next;
    if (next >= base) previous[next - base] = previous[slot];
  }

  /** The creature on a square, `undefined` if there is none, or `null` if there are several. */
  only(square: number): Creature | undefined | null {
    const slot = this.firsts[square] - this.base;
    if (slot < 0) return undefined;
    return this.nexts[slot] < this.base ? this.members[slot] : null;
  }

  /** Adds those on a square to a list, in no order, until it is longer than `most`. */
  collect(square: number, found: Creature[], most = Infinity): void {
    const { members, nexts, base } = this;
    for (
      let slot = this.firsts[square] - base;
      slot >= 0 && found.length <= most;
      slot = nexts[slot] - base
    ) {
      found.push(members[slot]);
    }
  }
}

export function byAge(first: Occupant, second: Occupant): number {
  return first._birth - second._birth;
}

/** `sort` takes longer to start than the few on one square take to insert. */
export function sortByAge<Creature extends Occupant>(creatures: Creature[]): Creature[] {
  if (creatures.length > SMALL_CROWD) return creatures.sort(byAge);
  for (let sorted = 1; sorted < creatures.length; sorted++) {
    const creature = creatures[sorted];
    let index = sorted;
    for (; index > 0 && byAge(creature, creatures[index - 1]) < 0; index--)
      creatures[index] = creatures[index - 1];
    creatures[index] = creature;
  }
  return creatures;
}

/** V8 takes `[]` for a list of integers, and code that has seen one change into a list of objects stays slower. */
export function listForObjects<Item extends object>(): Item[] {
  return [{} as Item].slice(1);
}
