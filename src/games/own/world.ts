import { shown, strictPrototype, unknownName } from '../misuse.js';
import { type Chance, DRAW_RANGE, MOST_FEW } from './chance.js';
import { choose, chooseTogether } from './choices.js';
import { refuseImpostor } from './creature.js';
import type { Order } from './define-game.js';
import { distance, distances, within } from './distances.js';
import type { Grid } from './grid.js';
import type { Creature, Group } from './group.js';
import type { Layers } from './layers.js';
import { byAge, SMALL_CROWD, sortByAge } from './occupancy.js';
import type { Population } from './population.js';
import type { Run } from './run.js';

const ORDERS: readonly Order[] = ['random', 'rows', 'columns'];

/**
 * The `World` that a game is given, anew for each run. It checks all that the game passes to it, since
 * nothing has checked the game's types. An `extra` argument is a slip such as `move(ant, row, column)`.
 */
export class CheckedWorld {
  state: unknown = undefined;
  readonly #run: Run;
  // The commonest calls reach these directly, and leave all else to other methods. The compiler
  // copies only so much into a game's functions, so every line in those calls costs speed.
  readonly #grid: Grid;
  readonly #population: Population;
  readonly #chance: Chance;
  readonly #around: readonly (readonly number[])[];
  #squares = 0;

  constructor(run: Run) {
    this.#run = run;
    this.#grid = run.grid;
    this.#population = run.population;
    this.#chance = run.chance;
    this.#around = run.grid.around.lists;
    this.#squares = run.grid.squares;
  }

  get rows(): number {
    return this.#grid.rows;
  }

  get columns(): number {
    return this.#grid.columns;
  }

  get turn(): number {
    return this.#run.turn;
  }

  get rules(): object {
    return this.#run.rules;
  }

  get layers(): Layers {
    return this.#run.givenLayers;
  }

  row(square: number, extra?: never): number {
    this.#grid.check(square, extra);
    return Math.floor(square / this.#grid.columns);
  }

  column(square: number, extra?: never): number {
    this.#grid.check(square, extra);
    return square % this.#grid.columns;
  }

  step(square: number, direction: number, extra?: never): number | undefined {
    if (extra !== undefined) refuseExtra('step', extra);
    this.#grid.check(square);
    if (typeof direction !== 'number' || (direction & 3) !== direction) {
      refuse('step', 'a direction: 0 for north, 1 for east, 2 for south or 3 for west', direction);
    }
    return this.#grid.step(square, direction);
  }

  beside(square: number, extra?: never): readonly number[] {
    this.#grid.check(square, extra);
    return this.#grid.beside.of(square);
  }

  around(square: number, extra?: never): readonly number[] {
    const list = this.#around[square];
    return list !== undefined && extra === undefined ? list : checkedAround(this.#run, square, extra);
  }

  each(
    species: string | readonly string[],
    act: (creature: Creature) => unknown,
    order?: Order,
    extra?: never,
  ): void {
    if (extra !== undefined) refuseExtra('each', extra);
    if (typeof act !== 'function') refuse('each', 'a function to call for each creature', act);
    const groups = this.#population.groupsNamed(species);
    const [first] = groups;
    for (const group of groups) group.beginPass(this.#run.turn, this.#population.size);
    const waiting = lineUp(this.#grid, groups, order);
    const chance = order === undefined || order === 'random' ? this.#chance : undefined;
    // Each is drawn from those left. The draw is made a go ahead, so that it is never waited for.
    let next = chance === undefined ? waiting.length - 1 : chance.below(waiting.length);
    let reseedings = chance?.reseedings;
    for (let left = waiting.length - 1; left >= 0; left--) {
      const creature = waiting[next];
      waiting[next] = waiting[left];
      next = chance === undefined ? left - 1 : chance.below(left);
      // It may have been removed or converted since the call.
      if (creature._group !== first && !groups.includes(creature._group)) continue;
      act(creature);
      creature._checkTraits();
      // A playout has begun, which must not know who was to go next.
      if (chance !== undefined && chance.reseedings !== reseedings) {
        reseedings = chance.reseedings;
        next = chance.below(left);
      }
    }
  }

  all(species?: string, extra?: never): Creature[] {
    if (extra !== undefined) refuseExtra('all', extra);
    const population = this.#population;
    return population.membersOf(species === undefined ? population.groups : [population.groupNamed(species)]);
  }

  allAt(square: number, extra?: never): Creature[] {
    this.#grid.check(square, extra);
    return this.#population.allAt(square);
  }

  at(square: number, species?: string, extra?: never): Creature | undefined {
    this.#grid.check(square, extra);
    const only =
      species === undefined
        ? this.#population.onlyAt(square)
        : this.#population.onlyOf(this.#population.groupNamed(species), square);
    return only === null ? oneOfSeveral(this.#run, square, species) : only;
  }

  count(species: string, extra?: never): number {
    if (extra !== undefined) refuseExtra('count', extra);
    return this.#population.groupNamed(species).members.length;
  }

  add(species: string, square: number, extra?: never): Creature {
    const group = this.#population.groupNamed(species);
    this.#grid.check(square, extra);
    return this.#population.add(group, square);
  }

  move(creature: Creature, square: number, extra?: never): void {
    const isPlain = square >>> 0 === square && square < this.#squares && extra === undefined;
    if (!isPlain || creature === undefined || creature._movesFreely !== true) {
      checkAndNoteMove(this.#run, creature, square, extra);
    }
    creature._place(square);
  }

  remove(creature: Creature, extra?: never): void {
    if (extra !== undefined) refuseExtra('remove', extra);
    if (!creature?._group) refuseImpostor(creature);
    this.#population.remove(creature);
  }

  convert(creature: Creature, species: string, extra?: never): void {
    if (extra !== undefined) refuseExtra('convert', extra);
    if (!creature?._group) refuseImpostor(creature);
    this.#population.convert(creature, this.#population.groupNamed(species));
  }

  random(extra?: never): number {
    if (extra !== undefined) refuseExtra('random', extra);
    return this.#chance.fraction();
  }

  below(limit: number, extra?: never): number {
    if (extra !== undefined) refuseExtra('below', extra);
    if (!(Number.isInteger(limit) && limit >= 1 && limit <= DRAW_RANGE)) {
      refuse('below', 'a whole number from 1 to 2³²', limit);
    }
    return Math.floor(this.#chance.fraction() * limit);
  }

  chance(probability: number, extra?: never): boolean {
    if (extra !== undefined) refuseExtra('chance', extra);
    if (!(typeof probability === 'number' && probability >= 0 && probability <= 1)) {
      refuse('chance', 'a probability from 0 to 1', probability);
    }
    return this.#chance.fraction() < probability;
  }

  pick<Item>(list: readonly Item[], extra?: never): Item {
    const { length } = list;
    if (length > 0 && length <= MOST_FEW && extra === undefined) return list[this.#chance.belowFew(length)];
    return checkedPick(this.#chance, list, extra);
  }

  end(extra?: never): void {
    if (extra !== undefined) refuseExtra('end', extra);
    checkMayAct(this.#run, 'end');
    this.#run.isEnded = true;
  }

  choose<Option>(side: string, options: readonly Option[], name?: string, extra?: never): Option {
    if (extra !== undefined) refuseExtra('choose', extra);
    return choose(this.#run, side, options, name);
  }

  chooseTogether(options: Record<string, readonly unknown[]>, name?: string, extra?: never): object {
    if (extra !== undefined) refuseExtra('chooseTogether', extra);
    return chooseTogether(this.#run, options, name);
  }

  mark(map: string, square: number, extra?: never): void {
    const { maps, marks } = this.#run;
    const index = maps.indexOf(map);
    if (index < 0) throw new Error(unknownName(map, 'one of the maps', maps));
    this.#grid.check(square, extra);
    checkMayAct(this.#run, 'mark');
    marks?.add(index, square);
  }

  distance(from: number, to: number, extra?: never): number {
    this.#grid.check(from);
    this.#grid.check(to, extra);
    return distance(this.#grid, from, to);
  }

  within(square: number, radius: number, extra?: never): number[] {
    this.#grid.check(square, extra);
    if (!(typeof radius === 'number' && radius >= 0)) refuse('within', 'a radius of 0 or more', radius);
    return within(this.#grid, square, radius);
  }

  distances(squares: readonly number[], isOpen?: (square: number) => unknown, extra?: never): number[] {
    if (extra !== undefined) refuseExtra('distances', extra);
    if (!Array.isArray(squares)) refuse('distances', 'a list of squares', squares);
    if (isOpen !== undefined && typeof isOpen !== 'function')
      refuse('distances', 'a function that says if a square is open', isOpen);
    for (const square of squares) this.#grid.check(square);
    return distances(this.#grid, squares, isOpen);
  }
}

const MEMBERS = [...Object.getOwnPropertyNames(CheckedWorld.prototype).slice(1), 'state'];
Object.setPrototypeOf(
  CheckedWorld.prototype,
  strictPrototype((key) => unknownName(key, 'a part of world', MEMBERS)),
);

function checkedAround({ grid }: Run, square: number, extra?: never): readonly number[] {
  grid.check(square, extra);
  return grid.around.of(square);
}

function checkedPick<Item>(chance: Chance, list: readonly Item[], extra?: never): Item {
  if (extra !== undefined) refuseExtra('pick', extra);
  if (!(list.length > 0)) refuse('pick', 'a list with something in it', list);
  return list[chance.below(list.length)];
}

function checkAndNoteMove({ grid }: Run, creature: Creature, square: number, extra?: never): void {
  grid.check(square, extra);
  (creature?._group ?? refuseImpostor(creature)).noteMove(creature, square);
}

/** A new list of those that `each` will visit. If they have an order, it is from the end. */
function lineUp(grid: Grid, groups: readonly Group[], order: Order = 'random'): Creature[] {
  if (!ORDERS.includes(order)) throw new Error(unknownName(order, 'an order', ORDERS));
  const members =
    groups.length === 1
      ? groups[0].members
      : ([] as Creature[]).concat(...groups.map((group) => group.members));
  return order === 'random' ? members.slice() : bySquare(members, order, grid).reverse();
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
  const groups = species === undefined ? population.groups : [population.groupNamed(species)];
  const total = groups.reduce((sum, { members }) => sum + members.length, 0);
  // In a crowd it is quicker to draw from the whole groups until one is there than to line the crowd up.
  const most = Math.max(SMALL_CROWD, Math.sqrt(total));
  const found: Creature[] = [];
  for (const group of groups) group.mapped().collect(square, found, most);
  if (found.length <= most) return sortByAge(found)[chance.below(found.length)];
  for (;;) {
    let index = chance.below(total);
    let group = 0;
    while (index >= groups[group].members.length) index -= groups[group++].members.length;
    if (groups[group].members[index].square === square) return groups[group].members[index];
  }
}

function checkMayAct({ isOnlyLooking, lockedBy }: Run, method: string): void {
  if (isOnlyLooking) throw new Error(`world.${method} cannot be called ${lockedBy}`);
}

function refuse(method: string, needed: string, given: unknown): never {
  throw new Error(`world.${method} needs ${needed}, not ${shown(given)}`);
}

function refuseExtra(method: string, extra: unknown): never {
  throw new Error(`world.${method} has no use for the argument ${shown(extra)}`);
}
