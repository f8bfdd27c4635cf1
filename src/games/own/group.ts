import { byAge, listForObjects, type Occupancy } from './occupancy.js';
import type { SquareIndex } from './square-index.js';

/** A creature of a user's game. What starts with an underscore is not for the game, and no trait's name starts so. */
export interface Creature {
  readonly species: string;
  readonly square: number;
  readonly _group: Group;
  /** Where it is in its group's members. Negative once it is removed. */
  readonly _slot: number;
  /** How many were added to the run before it. */
  readonly _birth: number;
  /** Whether its group need not hear of a move. */
  readonly _movesFreely: boolean;
  _join(group: Group, slot: number): void;
  _place(square: number): void;
  /** Takes on another's square, age and traits. */
  _copy(from: Creature): void;
  /** Throws if a trait has lost its type. After NaN, every comparison would quietly be false. */
  _checkTraits(): void;
}

export function isCreature(value: unknown): value is Creature {
  return typeof value === 'object' && value !== null && '_group' in value;
}

/** The slot of a creature that is in no group's members. */
export const REMOVED = -1;

// The bits of a group's state.
/** `occupancy` knows the members' squares, and must be told of every change. */
const MAPPED = 1;
/** So must the population's `index`. */
const INDEXED = 2;
/** No member may change. */
const LOCKED = 4;
/** The run is over, and `occupancy` serves the next. */
const CLOSED = 8;

/** The creatures of one species in one run. */
export class Group {
  declare readonly species: string;
  /** Where its members go when removed. That group is always locked. */
  declare readonly removed: Group;
  declare private readonly occupancy: Occupancy<Creature>;
  declare private readonly index: SquareIndex<Creature>;
  /** In no order that a game can see. A member knows its slot. */
  readonly members = listForObjects<Creature>();
  private oldestFirst: Creature[] | undefined = undefined;
  /** 0 if a member can move without `noteMove`. */
  state = LOCKED;
  private lockedBy: string | undefined = undefined;
  /** The latest turn in which `each` went through it. */
  private passTurn = -1;

  constructor(
    species: string,
    occupancy: Occupancy<Creature>,
    index: SquareIndex<Creature>,
    isRemoved = false,
  ) {
    this.species = species;
    this.occupancy = occupancy;
    this.index = index;
    this.removed = isRemoved ? this : new Group(species, occupancy, index, true);
  }

  unlock(): void {
    this.state &= ~LOCKED;
  }

  /** `who` follows "cannot be added or changed". */
  lock(who: string): void {
    this.state |= LOCKED;
    this.lockedBy = who;
  }

  close(): void {
    this.state = CLOSED | LOCKED;
  }

  /** Call it as `each` begins. Members are likely to move now, which costs nothing if nobody looks for them meanwhile. */
  beginPass(turn: number, population: number): void {
    if (this.passTurn === turn) return;
    this.passTurn = turn;
    this.state &= ~MAPPED;
    // For a few among many, it is cheaper to follow their moves than to index all again.
    if (this.state & INDEXED && 4 * this.members.length >= population) this.index.clear();
  }

  startIndexing(): void {
    this.checkOpen();
    this.state |= INDEXED;
  }

  stopIndexing(): void {
    this.state &= ~INDEXED;
  }

  /** Call it once `members` has been filled from outside. */
  adoptMembers(): void {
    const { members } = this;
    for (let slot = 0; slot < members.length; slot++) members[slot]._join(this, slot);
    this.oldestFirst = undefined;
    this.state &= ~MAPPED;
    this.passTurn = -1;
  }

  admit(creature: Creature): void {
    if (this.state !== 0) this.mapArrival(creature);
    creature._join(this, this.members.push(creature) - 1);
    this.oldestFirst = undefined;
  }

  release(creature: Creature): void {
    if (this.state !== 0) this.mapDeparture(creature);
    const last = this.members.pop() as Creature;
    if (last !== creature) {
      const slot = creature._slot;
      this.members[slot] = last;
      last._join(this, slot);
    }
    creature._join(this.removed, REMOVED);
    this.oldestFirst = undefined;
  }

  /** Call it while the creature is still on its old square. */
  noteMove(creature: Creature, square: number): void {
    this.checkUnlocked();
    if (this.state & INDEXED) {
      this.index.leave(creature.square);
      this.index.enter(creature, square);
    }
    if ((this.state & MAPPED) === 0) return;
    this.occupancy.unlink(creature._slot, creature.square);
    this.occupancy.link(creature._slot, square);
  }

  /** The group's own list, good until the group next changes. */
  byAge(): readonly Creature[] {
    this.oldestFirst ??= this.members.toSorted(byAge);
    return this.oldestFirst;
  }

  /** Who is where. It is worked out when a game first asks, and kept up until `beginPass`. */
  mapped(): Occupancy<Creature> {
    if ((this.state & MAPPED) === 0) this.map();
    return this.occupancy;
  }

  private map(): void {
    this.checkOpen();
    this.occupancy.fill(this.members);
    this.state |= MAPPED;
  }

  private mapArrival(creature: Creature): void {
    this.checkUnlocked();
    if (this.state & INDEXED) this.index.enter(creature, creature.square);
    if ((this.state & MAPPED) === 0) return;
    if (this.occupancy.hasRoom()) this.occupancy.link(this.members.length, creature.square);
    else this.state &= ~MAPPED;
  }

  /** The last member is about to take its slot. */
  private mapDeparture(creature: Creature): void {
    this.checkUnlocked();
    if (this.state & INDEXED) this.index.leave(creature.square);
    if ((this.state & MAPPED) === 0) return;
    const { occupancy } = this;
    const last = this.members[this.members.length - 1];
    occupancy.unlink(creature._slot, creature.square);
    if (last === creature) return;
    occupancy.unlink(last._slot, last.square);
    occupancy.link(creature._slot, last.square);
  }

  private checkOpen(): void {
    if (this.state & CLOSED) throw new Error('this world is from another run');
  }

  private checkUnlocked(): void {
    if (this.state >= LOCKED) this.refuse();
  }

  private refuse(): never {
    const one = `this one of the ${this.species}`;
    if (this.state & CLOSED) throw new Error(`${one} is from another run`);
    throw new Error(
      this.lockedBy ? `creatures cannot be added or changed ${this.lockedBy}` : `${one} has been removed`,
    );
  }
}
