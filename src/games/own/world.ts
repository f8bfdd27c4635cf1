import { DRAW_RANGE } from './chance.js';
import { byAge, type Creature, refuseImpostor } from './creature.js';
import type { Order } from './define-game.js';
import type { Grid } from './grid.js';
import type { Layers } from './layers.js';
import { refusePromise, shown, strictPrototype, unknownName } from './misuse.js';
import type { Run } from './run.js';

const ORDERS: readonly Order[] = ['random', 'rows', 'columns'];

/**
 * The `World` that a game is given, anew for each run. It checks all that the game passes to it, since
 * nothing has checked the game's types. An `extra` argument is a slip such as `move(ant, row, column)`.
 */
export class CheckedWorld {
  state: unknown = undefined;
  readonly #run: Run;

  constructor(run: Run) {
    this.#run = run;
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

  beside(square: number, extra?: never): readonly number[] {
    const { grid } = this.#run;
    grid.check(square, extra);
    return grid.beside.of(square);
  }

  around(square: number, extra?: never): readonly number[] {
    const { grid } = this.#run;
    grid.check(square, extra);
    return grid.around.of(square);
  }

  each(species: string | readonly string[], act: (creature: Creature) => unknown, order?: Order): void {
    if (typeof act !== 'function') refuse('each', 'a function to call for each creature', act);
    const waiting = lineUp(this.#run, species, order);
    for (let index = 0; index < waiting.length; index++) {
      const creature = waiting[index];
      if (creature._slot < 0) continue;
      const result = act(creature);
      if (result !== undefined) refusePromise(result, 'the function given to world.each');
      creature._checkTraits();
    }
  }

  all(species?: string, extra?: never): Creature[] {
    if (extra !== undefined) refuseExtra('all', extra);
    const { population } = this.#run;
    return population.membersOf(species === undefined ? population.herds : [population.herdNamed(species)]);
  }

  allAt(square: number, extra?: never): Creature[] {
    const { grid, population } = this.#run;
    grid.check(square, extra);
    return population.allAt(square);
  }

  at(square: number, species?: string): Creature | undefined {
    const { grid, population } = this.#run;
    grid.check(square);
    const only =
      species === undefined ? population.onlyAt(square) : population.herdNamed(species).mapped().only(square);
    return only === null ? oneOfSeveral(this.#run, square, species) : only;
  }

  count(species: string, extra?: never): number {
    if (extra !== undefined) refuseExtra('count', extra);
    return this.#run.population.herdNamed(species).members.length;
  }

  add(species: string, square: number, extra?: never): Creature {
    const { grid, population } = this.#run;
    const herd = population.herdNamed(species);
    grid.check(square, extra);
    return population.add(herd, square);
  }

  move(creature: Creature, square: number, extra?: never): void {
    this.#run.grid.check(square, extra);
    (creature?._herd ?? refuseImpostor(creature)).noteMove(creature, square);
    creature._place(square);
  }

  remove(creature: Creature): void {
    if (!creature?._herd) refuseImpostor(creature);
    this.#run.population.remove(creature);
  }

  convert(creature: Creature, species: string): void {
    const { population } = this.#run;
    if (!creature?._herd) refuseImpostor(creature);
    population.convert(creature, population.herdNamed(species));
  }

  random(extra?: never): number {
    if (extra !== undefined) refuseExtra('random', extra);
    return this.#run.chance.fraction();
  }

  below(limit: number, extra?: never): number {
    if (extra !== undefined) refuseExtra('below', extra);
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

  end(extra?: never): void {
    if (extra !== undefined) refuseExtra('end', extra);
    this.#run.isEnded = true;
  }
}

const MEMBERS = [...Object.getOwnPropertyNames(CheckedWorld.prototype).slice(1), 'state'];
Object.setPrototypeOf(
  CheckedWorld.prototype,
  strictPrototype((key) => unknownName(key, 'a part of world', MEMBERS)),
);

function lineUp(
  { grid, population, chance }: Run,
  species: string | readonly string[],
  order: Order = 'random',
): Creature[] {
  if (!ORDERS.includes(order)) throw new Error(unknownName(order, 'an order', ORDERS));
  const members = Array.isArray(species)
    ? ([] as Creature[]).concat(...Array.from(new Set(species), (name) => population.herdNamed(name).members))
    : population.herdNamed(species).members;
  return order === 'random' ? chance.shuffled(members) : bySquare(members, order, grid);
}

/** Row by row or column by column, and the oldest first within a square. */
function bySquare(members: readonly Creature[], order: Order, { rows, columns }: Grid): Creature[] {
  const rankOf = ({ square }: Creature): number =>
    order === 'rows' ? square : (square % columns) * rows + Math.floor(square / columns);
  const { length } = members;
  const keys = new Float64Array(length);
  for (let index = 0; index < length; index++) keys[index] = rankOf(members[index]) * length + index;
  // Numbers sort several times faster than objects, which leaves only those that share a square.
  keys.sort();
  const sorted = members.slice();
  let isShared = false;
  for (let index = 0; index < length; index++) {
    sorted[index] = members[keys[index] % length];
    isShared ||= index > 0 && sorted[index].square === sorted[index - 1].square;
  }
  if (!isShared) return sorted;
  return sorted.sort((a, b) => rankOf(a) - rankOf(b) || byAge(a, b));
}

function oneOfSeveral({ population, chance }: Run, square: number, species: string | undefined): Creature {
  const found =
    species === undefined
      ? population.allAt(square)
      : population.herdNamed(species).mapped().collect(square, []);
  return found[chance.below(found.length)];
}

function refuse(method: string, needed: string, given: unknown): never {
  throw new Error(`world.${method} needs ${needed}, not ${shown(given)}`);
}

function refuseExtra(method: string, extra: unknown): never {
  throw new Error(`world.${method} has no use for the argument ${shown(extra)}`);
}
