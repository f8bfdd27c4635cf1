import { COLUMN_STEP, DIRECTIONS, type Direction, EAST, NORTH, ROW_STEP, SOUTH, WEST } from '../../board.js';
import { type AntsRules, completeRules, STATE } from '../rules.js';
import { Ant } from './ant.js';
import { Beetle } from './beetle.js';
import {
  type Creature,
  type CreatureClass,
  FixedSight,
  isKindOf,
  newborn,
  type Sight,
  type View,
} from './creature.js';
import { askToBreed, askToMove, askToStarve } from './decisions.js';

interface Square {
  readonly row: number;
  readonly column: number;
}

/** Subclasses to play in place of `Ant` and `Beetle`. */
export interface Kinds {
  readonly ants?: CreatureClass<Ant>;
  readonly beetles?: CreatureClass<Beetle>;
}

/** The grid, and the five phases of a turn. Rows and columns count from 0. */
export class ArmyOfAnts {
  private readonly grid: (Creature | null)[][];
  private readonly rules: AntsRules;
  private readonly ants: CreatureClass<Ant>;
  private readonly beetles: CreatureClass<Beetle>;
  private turn = 0;

  constructor(
    private readonly rows = 10,
    private readonly columns = 10,
    rules: Partial<AntsRules> = {},
    { ants = Ant, beetles = Beetle }: Kinds = {},
  ) {
    if (!isKindOf(Ant, ants)) throw new TypeError('ants must be a class that extends Ant');
    if (!isKindOf(Beetle, beetles)) throw new TypeError('beetles must be a class that extends Beetle');
    this.grid = Array.from({ length: rows }, () => new Array<Creature | null>(columns).fill(null));
    this.rules = completeRules(rules);
    this.ants = ants;
    this.beetles = beetles;
  }

  addAnt(row: number, column: number): this {
    return this.put({ row, column }, newborn(this.ants, this.rules, this.turn));
  }

  addBeetle(row: number, column: number): this {
    return this.put({ row, column }, newborn(this.beetles, this.rules, this.turn));
  }

  playTurn(): void {
    this.turn++;
    for (const [beetle, square] of this.all(Beetle)) this.moveBeetle(beetle, square);
    for (const [ant, square] of this.all(Ant)) this.moveAnt(ant, square);
    for (const [beetle, square] of this.all(Beetle))
      if (askToStarve(beetle, this.turn)) this.put(square, null);
    for (const [ant, square] of this.all(Ant)) this.breed(ant, square, this.ants);
    for (const [beetle, square] of this.all(Beetle)) this.breed(beetle, square, this.beetles);
  }

  /** The grid, one line a row. */
  draw(ant = 'a', beetle = 'B', empty = ' '): string {
    const symbol = (creature: Creature | null): string => (creature instanceof Ant ? ant : beetle);
    return this.grid.map((row) => `${row.map((held) => (held ? symbol(held) : empty)).join('')}\n`).join('');
  }

  /** A number for each square. With the built-in species, this and the turn's number decide all that follows. */
  state(): Int32Array {
    return Int32Array.from(this.grid.flat(), (held) => {
      if (held instanceof Beetle) return STATE.FED_BEETLE + held.turnsSinceMeal(this.turn);
      return held ? STATE.ANT : STATE.EMPTY;
    });
  }

  private moveBeetle(beetle: Beetle, from: Square): void {
    const way = askToMove(beetle, this.viewFrom(from, Ant));
    if (way === null) return;
    const to = step(from, way);
    if (!this.contains(to) || this.at(to) instanceof Beetle) return;
    if (this.at(to) instanceof Ant) beetle.eat(this.turn);
    this.put(from, null).put(to, beetle);
  }

  private moveAnt(ant: Ant, from: Square): void {
    const way = askToMove(ant, this.viewFrom(from, Beetle));
    if (way !== null && this.isEmpty(step(from, way))) this.put(from, null).put(step(from, way), ant);
  }

  private breed(parent: Creature, square: Square, kind: CreatureClass<Creature>): void {
    const isEmpty = DIRECTIONS.map((direction) => this.isEmpty(step(square, direction)));
    const way = askToBreed(parent, this.turn, Object.freeze(isEmpty));
    if (way === null || !this.isEmpty(step(square, way))) return;
    this.put(step(square, way), newborn(kind, this.rules, this.turn));
  }

  private viewFrom(from: Square, kind: CreatureClass<Creature>): View {
    const look = (direction: Direction): Sight => this.look(from, direction, kind);
    return [look(NORTH), look(EAST), look(SOUTH), look(WEST)];
  }

  private look(from: Square, direction: Direction, kind: CreatureClass<Creature>): Sight {
    const ray: Square[] = [];
    for (let square = step(from, direction); this.contains(square); square = step(square, direction)) {
      ray.push(square);
    }
    const index = ray.findIndex((square) => this.at(square) instanceof kind);
    const distance = index < 0 ? Infinity : index + 1;
    const antsAround = index < 0 ? 0 : this.antsAround(ray[index]);
    return new FixedSight(distance, antsAround, ray.length, this.isEmpty(step(from, direction)));
  }

  private antsAround({ row, column }: Square): number {
    let ants = 0;
    for (const down of [-1, 0, 1]) {
      for (const right of [-1, 0, 1]) {
        if ((down || right) && this.at({ row: row + down, column: column + right }) instanceof Ant) ants++;
      }
    }
    return ants;
  }

  /** Column by column, top to bottom. The list is made before a phase, so that each acts once. */
  private all<Found extends Creature>(kind: CreatureClass<Found>): [Found, Square][] {
    const found: [Found, Square][] = [];
    for (let column = 0; column < this.columns; column++) {
      for (let row = 0; row < this.rows; row++) {
        const creature = this.grid[row][column];
        if (creature instanceof kind) found.push([creature, { row, column }]);
      }
    }
    return found;
  }

  private contains({ row, column }: Square): boolean {
    return row >= 0 && row < this.rows && column >= 0 && column < this.columns;
  }

  private isEmpty(square: Square): boolean {
    return this.contains(square) && this.at(square) === null;
  }

  private at(square: Square): Creature | null {
    return this.contains(square) ? this.grid[square.row][square.column] : null;
  }

  private put(square: Square, creature: Creature | null): this {
    if (!this.contains(square)) {
      throw new RangeError(`row ${square.row}, column ${square.column} is off the board`);
    }
    this.grid[square.row][square.column] = creature;
    return this;
  }
}

function step({ row, column }: Square, direction: Direction): Square {
  return { row: row + ROW_STEP[direction], column: column + COLUMN_STEP[direction] };
}
