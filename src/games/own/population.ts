import { LIMITS } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import type { Chance } from './chance.js';
import { Creature, type CreatureClass } from './creature.js';
import type { Grid } from './grid.js';

/** A set of species has a bit for each, by its index. */
export const EVERY_SPECIES = -1;

const FIRST_CAPACITY = 256;

/**
 * The creatures of a run, by age and by square. All but the objects that the game holds is in typed arrays, by id.
 * A removed creature keeps its id until `endTurn`, so a list of ids stays good for the rest of the turn.
 */
export class Population {
  readonly counts: Int32Array;
  /** Undefined once removed. */
  readonly creatures: (Creature | undefined)[] = [];
  /** Every id. The first `used` are taken, the oldest first. */
  private roster = new Int32Array(0);
  private used = 0;
  /** The bit of the creature's species, or 0 once removed. */
  private bits = new Int32Array(0);
  private birthOrder = new Float64Array(0);
  private births = 0;
  /**
   * Each square is in a ring with its creatures, so that a move takes no branch.
   * A square's node is its number, and a creature's is `squares` + its id.
   */
  private next: Int32Array;
  private previous: Int32Array;
  private readonly squares: number;

  constructor(
    private readonly grid: Grid,
    readonly species: readonly string[],
    private readonly kind: CreatureClass,
  ) {
    this.squares = grid.squares;
    this.counts = new Int32Array(species.length);
    this.next = new Int32Array(grid.squares).map((_, square) => square);
    this.previous = this.next.slice();
    this.grow();
  }

  /** No list of ids is longer. */
  get capacity(): number {
    return this.roster.length;
  }

  add(species: number, square: number): Creature {
    if (this.used === this.roster.length) this.grow();
    const id = this.roster[this.used++];
    const creature = new this.kind(id, this.species[species], square);
    this.creatures[id] = creature;
    this.bits[id] = 1 << species;
    this.birthOrder[id] = this.births++;
    this.counts[species]++;
    this.link(id, square);
    return creature;
  }

  move(creature: Creature, square: number): void {
    const id = this.idOf(creature);
    this.unlink(id);
    this.link(id, square);
    Creature.place(creature, square);
  }

  remove(creature: Creature): void {
    this.drop(this.idOf(creature));
    this.kind.checkTraits(creature);
  }

  convert(creature: Creature, species: number): void {
    const id = this.idOf(creature);
    this.counts[this.speciesOf(id)]--;
    this.counts[species]++;
    this.bits[id] = 1 << species;
    Creature.rename(creature, this.species[species]);
  }

  /** Frees the ids of those removed, and checks the traits of the rest. */
  endTurn(): void {
    const { roster, bits, used, creatures, kind } = this;
    let kept = 0;
    for (let index = 0; index < used; index++) {
      const id = roster[index];
      roster[index] = roster[kept];
      roster[kept] = id;
      kept += +(bits[id] !== 0);
    }
    this.used = kept;
    for (let index = 0; index < kept; index++) kind.checkTraits(creatures[roster[index]] as Creature);
  }

  clear(): void {
    for (const id of this.roster.subarray(0, this.used)) if (this.bits[id] !== 0) this.drop(id);
    this.used = 0;
  }

  /** Writes the ids of those in a set of species, the oldest first, and returns how many there are. */
  select(set: number, ids: Int32Array): number {
    const { roster, bits, used } = this;
    let found = 0;
    for (let index = 0; index < used; index++) {
      const id = roster[index];
      ids[found] = id;
      found += +((bits[id] & set) !== 0);
    }
    return found;
  }

  /** Sorts ids by their squares, row by row or column by column. Those on one square keep their order. */
  sortBySquare(ids: Int32Array, order: 'rows' | 'columns'): void {
    const { rows, columns } = this.grid;
    const keys = new Float64Array(ids.length);
    for (let index = 0; index < ids.length; index++) {
      const { square } = this.creatures[ids[index]] as Creature;
      const place = order === 'rows' ? square : (square % columns) * rows + Math.floor(square / columns);
      keys[index] = place * ids.length + index;
    }
    keys.sort();
    for (let index = 0; index < ids.length; index++) keys[index] = ids[keys[index] % ids.length];
    ids.set(keys);
  }

  all(set: number): Creature[] {
    const found: Creature[] = [];
    for (let index = 0; index < this.used; index++) {
      const id = this.roster[index];
      if (this.bits[id] & set) found.push(this.creatures[id] as Creature);
    }
    return found;
  }

  allAt(square: number): Creature[] {
    const { next, squares, birthOrder } = this;
    const ids: number[] = [];
    for (let node = next[square]; node !== square; node = next[node]) ids.push(node - squares);
    if (ids.length > 1) ids.sort((a, b) => birthOrder[a] - birthOrder[b]);
    return ids.map((id) => this.creatures[id] as Creature);
  }

  /** Each of a set of species on the square is as likely. Chance is drawn only if there are several. */
  anyAt(square: number, set: number, chance: Chance): Creature | undefined {
    const { next, squares, bits } = this;
    let seen = 0;
    let chosen = 0;
    for (let node = next[square]; node !== square; node = next[node]) {
      if ((bits[node - squares] & set) !== 0 && (++seen === 1 || chance.below(seen) === 0)) chosen = node;
    }
    return seen === 0 ? undefined : this.creatures[chosen - squares];
  }

  private idOf(creature: Creature): number {
    const id = Creature.idOf(creature);
    if (this.creatures[id] !== creature) refuseAbsent(creature);
    return id;
  }

  private speciesOf(id: number): number {
    return 31 - Math.clz32(this.bits[id]);
  }

  private drop(id: number): void {
    this.unlink(id);
    this.counts[this.speciesOf(id)]--;
    this.bits[id] = 0;
    this.creatures[id] = undefined;
  }

  private link(id: number, square: number): void {
    const { next, previous } = this;
    const node = this.squares + id;
    const first = next[square];
    next[node] = first;
    previous[node] = square;
    previous[first] = node;
    next[square] = node;
  }

  private unlink(id: number): void {
    const { next, previous } = this;
    const node = this.squares + id;
    const before = previous[node];
    const after = next[node];
    next[before] = after;
    previous[after] = before;
  }

  private grow(): void {
    const limit = Math.max(LIMITS.creatures, LIMITS.creaturesPerSquare * this.squares);
    if (this.capacity === limit) {
      const counts = this.species.map((name, index) => `${grouped(this.counts[index])} ${name}`).join(', ');
      throw new Error(
        `the population has grown past the limit of ${grouped(limit)} creatures in a turn (${counts})`,
      );
    }
    const capacity = Math.min(Math.max(FIRST_CAPACITY, 2 * this.capacity), limit);
    this.roster = holding(
      new Int32Array(capacity).map((_, id) => id),
      this.roster,
    );
    this.bits = holding(new Int32Array(capacity), this.bits);
    this.birthOrder = holding(new Float64Array(capacity), this.birthOrder);
    this.next = holding(new Int32Array(this.squares + capacity), this.next);
    this.previous = holding(new Int32Array(this.squares + capacity), this.previous);
    while (this.creatures.length < capacity) this.creatures.push(undefined);
  }
}

function holding<Larger extends Int32Array | Float64Array>(
  larger: Larger,
  values: ArrayLike<number>,
): Larger {
  larger.set(values);
  return larger;
}

function refuseAbsent({ species }: Creature): never {
  throw new Error(`this one of the ${species} has been removed, or is from another run`);
}
