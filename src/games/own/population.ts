import { creatureLimit } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import { unknownName } from '../misuse.js';
import type { CreatureClass } from './creature.js';
import type { Grid } from './grid.js';
import { type Creature, Group, REMOVED } from './group.js';
import { byAge, type Occupancy, sortByAge } from './occupancy.js';
import type { SquareIndex } from './square-index.js';

/** What the runs of a batch share. */
export interface Shared {
  readonly grid: Grid;
  readonly Creature: CreatureClass;
  readonly species: readonly string[];
  /** By species. They serve one run at a time. */
  readonly occupancies: readonly Occupancy<Creature>[];
  readonly index: SquareIndex<Creature>;
  readonly rules: object;
  readonly maps: readonly string[];
}

/** The creatures of one run. */
export class Population {
  /** By the species' index. */
  readonly groups: Group[] = [];
  declare private readonly Creature: CreatureClass;
  declare private readonly limit: number;
  declare private readonly index: SquareIndex<Creature>;
  size = 0;
  births = 0;

  constructor({ grid, Creature, species, occupancies, index }: Shared) {
    for (const [at, name] of species.entries()) this.groups.push(new Group(name, occupancies[at], index));
    this.index = index;
    this.Creature = Creature;
    this.limit = creatureLimit(grid.squares);
  }

  groupNamed(species: unknown): Group {
    const { groups } = this;
    for (let index = 0; index < groups.length; index++) {
      const group = groups[index];
      if (group.species === species) return group;
    }
    return this.refuseSpecies(species);
  }

  indexOf(species: unknown): number {
    const { groups } = this;
    for (let index = 0; index < groups.length; index++) if (groups[index].species === species) return index;
    return this.refuseSpecies(species);
  }

  /** Of one name, or a list of them. */
  groupsNamed(species: unknown): Group[] {
    return Array.isArray(species)
      ? Array.from(new Set(species), (name) => this.groupNamed(name))
      : [this.groupNamed(species)];
  }

  add(group: Group, square: number): Creature {
    if (this.size++ === this.limit) this.refuseGrowth();
    const creature = new this.Creature(square, this.births++);
    group.admit(creature);
    return creature;
  }

  remove(creature: Creature): void {
    creature._group.release(creature);
    this.size--;
    creature._checkTraits();
  }

  convert(creature: Creature, group: Group): void {
    creature._group.release(creature);
    group.admit(creature);
  }

  /** Makes `into` a list of copies, with the creatures that it has already as far as they go. */
  copyAll(from: readonly Creature[], into: Creature[]): void {
    while (into.length > from.length) into.pop();
    while (into.length < from.length) into.push(new this.Creature(0, 0));
    for (let slot = 0; slot < from.length; slot++) into[slot]._copy(from[slot]);
  }

  /** `saved` has each species' members. */
  restore(saved: readonly (readonly Creature[])[], births: number): void {
    const { groups } = this;
    this.index.clear();
    this.size = 0;
    this.births = births;
    for (let species = 0; species < groups.length; species++) {
      this.copyAll(saved[species], groups[species].members);
      groups[species].adoptMembers();
      this.size += saved[species].length;
    }
  }

  copyOfRemoved(creature: Creature): Creature {
    const copy = new this.Creature(0, 0);
    copy._copy(creature);
    copy._join(this.groupNamed(creature.species).removed, REMOVED);
    return copy;
  }

  /** Makes it an error to change or look for these creatures. */
  close(): void {
    this.index.clear();
    for (const group of this.groups) group.close();
  }

  /** A new list, the oldest first. */
  membersOf(groups: readonly Group[]): Creature[] {
    if (groups.length === 1) return groups[0].byAge().slice();
    return ([] as Creature[]).concat(...groups.map((group) => group.byAge())).sort(byAge);
  }

  allAt(square: number): Creature[] {
    const found: Creature[] = [];
    for (const group of this.groups) group.mapped().collect(square, found);
    return sortByAge(found);
  }

  /** The creature on a square, `undefined` if there is none, or `null` if there are several. */
  onlyAt(square: number): Creature | undefined | null {
    const { index, groups } = this;
    if (index.groups !== groups) index.fill(groups);
    const known = index.occupants[square];
    return known === null ? this.askGroups(square) : known;
  }

  /** The same for one species. That alone is no reason to index the others. */
  onlyOf(group: Group, square: number): Creature | undefined | null {
    const known = this.index.groups === this.groups ? this.index.occupants[square] : null;
    if (known === null) return group.mapped().only(square);
    return known !== undefined && known._group === group ? known : undefined;
  }

  private askGroups(square: number): Creature | undefined | null {
    let found: Creature | undefined | null;
    for (const group of this.groups) {
      const here = group.mapped().only(square);
      if (here !== undefined) found = found === undefined ? here : null;
    }
    this.index.occupants[square] = found;
    return found;
  }

  private refuseSpecies(name: unknown): never {
    const known = this.groups.map(({ species }) => species);
    throw new Error(unknownName(name, 'a species', known));
  }

  private refuseGrowth(): never {
    this.size--;
    const counts = this.groups
      .map(({ members, species }) => `${grouped(members.length)} ${species}`)
      .join(', ');
    throw new Error(
      `the population has grown past the limit of ${grouped(this.limit)} creatures (${counts})`,
    );
  }
}
