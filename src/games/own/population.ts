import { creatureLimit } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import { unknownName } from '../misuse.js';
import type { CreatureClass } from './creature.js';
import type { Grid } from './grid.js';
import { type Creature, Group } from './group.js';
import { byAge, type Occupancy, sortByAge } from './occupancy.js';

/** What the runs of a batch share. */
export interface Shared {
  readonly grid: Grid;
  readonly Creature: CreatureClass;
  readonly species: readonly { readonly name: string; readonly occupancy: Occupancy<Creature> }[];
}

/** The creatures of one run. */
export class Population {
  /** By the species' index. */
  readonly groups: Group[] = [];
  declare private readonly Creature: CreatureClass;
  declare private readonly limit: number;
  private size = 0;
  private births = 0;

  constructor({ grid, Creature, species }: Shared) {
    for (const { name, occupancy } of species) this.groups.push(new Group(name, occupancy));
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
    let found: Creature | undefined | null;
    for (const group of this.groups) {
      const here = group.mapped().only(square);
      if (here !== undefined) found = found === undefined ? here : null;
    }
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
