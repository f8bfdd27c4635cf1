import { creatureLimit } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import type { CreatureClass } from './creature.js';
import type { Grid } from './grid.js';
import { type Creature, Herd } from './herd.js';
import { unknownName } from './misuse.js';
import { byAge, type Occupancy, sortByAge } from './occupancy.js';

/** What the runs of a batch share. */
export interface Habitat {
  readonly grid: Grid;
  readonly Creature: CreatureClass;
  readonly species: readonly { readonly name: string; readonly occupancy: Occupancy<Creature> }[];
}

/** The creatures of one run. */
export class Population {
  /** By the species' index. */
  readonly herds: Herd[] = [];
  declare private readonly Creature: CreatureClass;
  declare private readonly limit: number;
  private size = 0;
  private births = 0;

  constructor({ grid, Creature, species }: Habitat) {
    for (const { name, occupancy } of species) this.herds.push(new Herd(name, occupancy));
    this.Creature = Creature;
    this.limit = creatureLimit(grid.squares);
  }

  herdNamed(species: unknown): Herd {
    const { herds } = this;
    for (let index = 0; index < herds.length; index++) {
      const herd = herds[index];
      if (herd.species === species) return herd;
    }
    return this.refuseSpecies(species);
  }

  /** Of one name, or a list of them. */
  herdsNamed(species: unknown): Herd[] {
    return Array.isArray(species)
      ? Array.from(new Set(species), (name) => this.herdNamed(name))
      : [this.herdNamed(species)];
  }

  add(herd: Herd, square: number): Creature {
    if (this.size++ === this.limit) this.refuseGrowth();
    const creature = new this.Creature(square, this.births++);
    herd.admit(creature);
    return creature;
  }

  remove(creature: Creature): void {
    creature._herd.release(creature);
    this.size--;
    creature._checkTraits();
  }

  convert(creature: Creature, herd: Herd): void {
    creature._herd.release(creature);
    herd.admit(creature);
  }

  /** A new list, the oldest first. */
  membersOf(herds: readonly Herd[]): Creature[] {
    if (herds.length === 1) return herds[0].byAge().slice();
    return ([] as Creature[]).concat(...herds.map((herd) => herd.byAge())).sort(byAge);
  }

  allAt(square: number): Creature[] {
    const found: Creature[] = [];
    for (const herd of this.herds) herd.mapped().collect(square, found);
    return sortByAge(found);
  }

  /** The creature on a square, `undefined` if there is none, or `null` if there are several. */
  onlyAt(square: number): Creature | undefined | null {
    let found: Creature | undefined | null;
    for (const herd of this.herds) {
      const here = herd.mapped().only(square);
      if (here !== undefined) found = found === undefined ? here : null;
    }
    return found;
  }

  private refuseSpecies(name: unknown): never {
    const known = this.herds.map(({ species }) => species);
    throw new Error(unknownName(name, 'a species', known));
  }

  private refuseGrowth(): never {
    this.size--;
    const counts = this.herds
      .map(({ members, species }) => `${grouped(members.length)} ${species}`)
      .join(', ');
    throw new Error(
      `the population has grown past the limit of ${grouped(this.limit)} creatures (${counts})`,
    );
  }
}
