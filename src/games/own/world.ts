import { type Chance, DRAW_RANGE } from './chance.js';
import type { Creature } from './creature.js';
import type { Order } from './define-game.js';
import type { Grid } from './grid.js';
import type { Layers } from './layers.js';
import { refusePromise, shown, strictPrototype, unknownName } from './misuse.js';
import { EVERY_SPECIES, type Population } from './population.js';

/** The state of one run. */
export interface Run {
  readonly grid: Grid;
  readonly population: Population;
  readonly chance: Chance;
  readonly rules: object;
  readonly layers: Layers;
  /** Lists of ids that no call of `each` is using. They outlast the run, so that a turn allocates none. */
  readonly spareLists: Int32Array[];
  turn: number;
  /** Whether the game has called `end`. */
  isEnded: boolean;
  /** While the winner or a measure is asked for, the creatures have been counted and must not change. */
  isJudging: boolean;
}

const ORDERS: readonly Order[] = ['random', 'rows', 'columns'];

/** Stands in for a run that is over. */
const PAST_RUN = strictPrototype(
  () => 'this world is of an earlier run; keep nothing from one run to the next',
) as Run;

/** The `World` that a game is given, anew for each run. It checks all that the game passes to it. */
export class CheckedWorld {
  state: unknown = undefined;
  #run: Run;

  constructor(run: Run) {
    this.#run = run;
  }

  static close(world: CheckedWorld): void {
    world.#run = PAST_RUN;
  }

  get rows(): number {
    return this.#run.grid.rows;
  }

  get columns(): number {
    return this.#run.grid.columns;
  }

  get turn(): number {
    return this.#run.turn;
  }

  get rules(): object {
    return this.#run.rules;
  }

  get layers(): Layers {
    return this.#run.layers;
  }

  row(square: number): number {
    const { grid } = this.#run;
    grid.check(square);
    return Math.floor(square / grid.columns);
  }

  column(square: number): number {
    const { grid } = this.#run;
    grid.check(square);
    return square % grid.columns;
  }

  step(square: number, direction: number): number | undefined {
    const { grid } = this.#run;
    grid.check(square);
    if (typeof direction !== 'number' || (direction & 3) !== direction) {
      refuse('step', 'a direction: 0 for north, 1 for east, 2 for south or 3 for west', direction);
    }
    return grid.step(square, direction);
  }

  beside(square: number): number[] {
    const { grid } = this.#run;
    grid.check(square);
    return grid.beside(square);
  }

  around(square: number): number[] {
    const { grid } = this.#run;
    grid.check(square);
    return grid.around(square);
  }

  each(
    species: string | readonly string[],
    act: (creature: Creature) => unknown,
    order: Order = 'random',
  ): void {
    const { population, chance, spareLists } = this.#run;
    const set = setOf(species, population);
    if (typeof act !== 'function') refuse('each', 'a function to call for each creature', act);
    if (!ORDERS.includes(order)) throw new Error(unknownName(order, 'an order', ORDERS));
    let ids = spareLists.pop();
    if (ids === undefined || ids.length < population.capacity) ids = new Int32Array(population.capacity);
    const length = population.select(set, ids);
    if (order === 'random') chance.shuffle(ids, length);
    else population.sortBySquare(ids.subarray(0, length), order);

    const { creatures } = population;
    for (let index = 0; index < length; index++) {
      const creature = creatures[ids[index]];
      if (creature === undefined) continue;
      const result = act(creature);
      if (result !== undefined) refusePromise(result, 'the function given to world.each');
    }
    spareLists.push(ids);
  }

  all(species?: string): Creature[] {
    const { population } = this.#run;
    return population.all(species === undefined ? EVERY_SPECIES : 1 << indexOf(species, population));
  }

  allAt(square: number): Creature[] {
    const { grid, population } = this.#run;
    grid.check(square);
    return population.allAt(square);
  }

  at(square: number, species?: string): Creature | undefined {
    const { grid, population, chance } = this.#run;
    grid.check(square);
    return population.anyAt(
      square,
      species === undefined ? EVERY_SPECIES : 1 << indexOf(species, population),
      chance,
    );
  }

  count(species: string): number {
    const { population } = this.#run;
    return population.counts[indexOf(species, population)];
  }

  add(species: string, square: number): Creature {
    const population = changeable(this.#run);
    const index = indexOf(species, population);
    this.#run.grid.check(square);
    return population.add(index, square);
  }

  move(creature: Creature, square: number): void {
    const run = this.#run;
    run.grid.check(square);
    changeable(run).move(creature, square);
  }

  remove(creature: Creature): void {
    changeable(this.#run).remove(creature);
  }

  convert(creature: Creature, species: string): void {
    const population = changeable(this.#run);
    population.convert(creature, indexOf(species, population));
  }

  random(): number {
    return this.#run.chance.fraction();
  }

  below(limit: number): number {
    if (!(Number.isInteger(limit) && limit >= 1 && limit <= DRAW_RANGE)) {
      refuse('below', 'a whole number from 1 to 2³²', limit);
    }
    return Math.floor(this.#run.chance.fraction() * limit);
  }

  chance(probability: number): boolean {
    if (!(typeof probability === 'number' && probability >= 0 && probability <= 1)) {
      refuse('chance', 'a probability from 0 to 1', probability);
    }
    return this.#run.chance.fraction() < probability;
  }

  pick<Item>(list: readonly Item[]): Item {
    if (!Array.isArray(list) || list.length === 0) refuse('pick', 'a list with something in it', list);
    return list[this.#run.chance.below(list.length)];
  }

  end(): void {
    this.#run.isEnded = true;
  }
}

const MEMBERS = [...Object.getOwnPropertyNames(CheckedWorld.prototype).slice(1), 'state'];
Object.setPrototypeOf(
  CheckedWorld.prototype,
  strictPrototype((key) => unknownName(key, 'a part of world', MEMBERS)),
);

export function indexOf(name: unknown, { species }: Population): number {
  for (let index = 0; index < species.length; index++) if (species[index] === name) return index;
  throw new Error(unknownName(name, 'a species', species));
}

function setOf(species: string | readonly string[], population: Population): number {
  if (!Array.isArray(species)) return 1 << indexOf(species, population);
  return species.reduce((set, name) => set | (1 << indexOf(name, population)), 0);
}

function changeable(run: Run): Population {
  if (run.isJudging) throw new Error('winner and measures can look at the creatures, but not change them');
  return run.population;
}

function refuse(method: string, needed: string, given: unknown): never {
  throw new Error(`world.${method} needs ${needed}, not ${shown(given)}`);
}
