import {
  type Board,
  COLUMN_STEP,
  creatureAt,
  EAST,
  NORTH,
  ROW_STEP,
  type Size,
  SOUTH,
  speciesOf,
  squareOf,
  WEST,
} from '../board.js';
import type { Simulation, Start } from '../game.js';
import { type SimulationEngine, simulationEngine } from '../simulation-engine.js';
import { BitLines, FAR, lowestBit } from './bit-lines.js';
import { ANT, type AntsRules, BEETLE, completeRules } from './rules.js';

// A cell holds ANT, BEETLE or one of these.
const EMPTY = 2;
const WALL = 3;

// A place is a column and a row in one integer.
const ROW_BITS = 16;
const ROW_MASK = (1 << ROW_BITS) - 1;

class TypedSimulation implements Simulation {
  readonly counts = new Int32Array(2);
  /** Column by column, inside a ring of walls. */
  private readonly cells: Uint8Array;
  private readonly stride: number;
  private readonly cellStep: Int32Array;
  private readonly lastMeal: Int32Array;
  /** Each species' squares again, for sight and for the order of a phase. */
  private readonly byRow: BitLines[];
  private readonly byColumn: BitLines[];
  /** The places of the creatures that act in this phase. */
  private readonly queue: Int32Array;
  /** What `look` last found, or another score for each direction. */
  private readonly scores = new Int32Array(4);
  private turn = 0;

  constructor(
    private readonly rules: AntsRules,
    private readonly size: Size,
  ) {
    const { rows, columns } = size;
    this.stride = rows + 2;
    this.cells = new Uint8Array(this.stride * (columns + 2)).fill(WALL);
    this.cellStep = Int32Array.of(-1, this.stride, 1, -this.stride);
    this.lastMeal = new Int32Array(this.cells.length);
    this.byRow = [new BitLines(rows, columns), new BitLines(rows, columns)];
    this.byColumn = [new BitLines(columns, rows), new BitLines(columns, rows)];
    this.queue = new Int32Array(rows * columns);
  }

  start({ board }: Start): void {
    const { rows, columns } = this.size;
    for (let column = 0; column < columns; column++) {
      this.cells.fill(EMPTY, this.cellAt(0, column), this.cellAt(rows, column));
    }
    for (const lines of [...this.byRow, ...this.byColumn]) lines.clear();
    this.counts.fill(0);
    this.turn = 0;
    for (const creature of board.creatures) {
      const square = squareOf(creature);
      this.add(speciesOf(creature), Math.floor(square / columns), square % columns);
    }
  }

  advance(): number {
    this.turn++;
    this.moveBeetles();
    if (this.counts[BEETLE] > 0) this.moveAnts();
    this.starveBeetles();
    if (this.turn % this.rules.ant_breed_every === 0) this.breed(ANT);
    if (this.turn % this.rules.beetle_breed_every === 0) this.breed(BEETLE);
    return 1;
  }

  snapshot(): Board {
    const { rows, columns } = this.size;
    const creatures = new Int32Array(this.counts[ANT] + this.counts[BEETLE]);
    for (let row = 0, found = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const held = this.cells[this.cellAt(row, column)];
        if (held !== EMPTY) creatures[found++] = creatureAt(row * columns + column, held);
      }
    }
    return { rows, columns, creatures };
  }

  private moveBeetles(): void {
    for (let index = 0, count = this.lineUp(BEETLE); index < count; index++) {
      const row = this.queue[index] & ROW_MASK;
      const column = this.queue[index] >> ROW_BITS;
      const way = this.chase(row, column);
      const from = this.cellAt(row, column);
      const to = from + this.cellStep[way];
      const held = this.cells[to];
      if (held === BEETLE || held === WALL) continue;
      if (held === ANT) this.remove(ANT, row + ROW_STEP[way], column + COLUMN_STEP[way]);
      this.remove(BEETLE, row, column);
      this.add(BEETLE, row + ROW_STEP[way], column + COLUMN_STEP[way]);
      if (held === EMPTY) this.lastMeal[to] = this.lastMeal[from];
    }
  }

  private chase(row: number, column: number): number {
    const { scores } = this;
    const distance = this.look(ANT, row, column);
    if (distance === FAR) {
      scores[NORTH] = row;
      scores[EAST] = this.size.columns - 1 - column;
      scores[SOUTH] = this.size.rows - 1 - row;
      scores[WEST] = column;
      return this.highestScore();
    }
    const only = this.onlyWayScoring(distance);
    if (only >= 0) return only;
    const cell = this.cellAt(row, column);
    for (let way = 0; way < 4; way++) {
      scores[way] = scores[way] === distance ? this.antsAround(cell + distance * this.cellStep[way]) : -1;
    }
    return this.highestScore();
  }

  private moveAnts(): void {
    for (let index = 0, count = this.lineUp(ANT); index < count; index++) {
      const row = this.queue[index] & ROW_MASK;
      const column = this.queue[index] >> ROW_BITS;
      const distance = this.look(BEETLE, row, column);
      if (distance === FAR) continue;
      const threat = this.onlyWayScoring(distance);
      const way = threat >= 0 ? (threat + 2) & 3 : this.highestScore();
      if (this.cells[this.cellAt(row, column) + this.cellStep[way]] !== EMPTY) continue;
      this.remove(ANT, row, column);
      this.add(ANT, row + ROW_STEP[way], column + COLUMN_STEP[way]);
    }
  }

  private starveBeetles(): void {
    const tooLongAgo = this.turn - this.rules.beetle_starve_after;
    for (let index = 0, count = this.lineUp(BEETLE); index < count; index++) {
      const row = this.queue[index] & ROW_MASK;
      const column = this.queue[index] >> ROW_BITS;
      if (this.lastMeal[this.cellAt(row, column)] <= tooLongAgo) this.remove(BEETLE, row, column);
    }
  }

  private breed(species: number): void {
    for (let index = 0, count = this.lineUp(species); index < count; index++) {
      const row = this.queue[index] & ROW_MASK;
      const column = this.queue[index] >> ROW_BITS;
      const cell = this.cellAt(row, column);
      let way = 0;
      while (way < 4 && this.cells[cell + this.cellStep[way]] !== EMPTY) way++;
      if (way < 4) this.add(species, row + ROW_STEP[way], column + COLUMN_STEP[way]);
    }
  }

  /** Queues a species' creatures column by column, top to bottom, and returns their number. */
  private lineUp(species: number): number {
    const { words, wordsPerLine } = this.byColumn[species];
    let count = 0;
    for (let column = 0; column < this.size.columns; column++) {
      for (let index = 0; index < wordsPerLine; index++) {
        for (let word = words[column * wordsPerLine + index]; word !== 0; word &= word - 1) {
          this.queue[count++] = (column << ROW_BITS) | (index * 32 + lowestBit(word));
        }
      }
    }
    return count;
  }

  /** Scores each direction with its distance to `species`, and returns the least. */
  private look(species: number, row: number, column: number): number {
    const { scores } = this;
    scores[NORTH] = this.byColumn[species].before(column, row);
    scores[EAST] = this.byRow[species].after(row, column);
    scores[SOUTH] = this.byColumn[species].after(column, row);
    scores[WEST] = this.byRow[species].before(row, column);
    return Math.min(scores[NORTH], scores[EAST], scores[SOUTH], scores[WEST]);
  }

  /** The one direction with this score, or -1 if several have it. */
  private onlyWayScoring(score: number): number {
    let ways = 0;
    for (let way = 0; way < 4; way++) ways |= Number(this.scores[way] === score) << way;
    return ways & (ways - 1) ? -1 : lowestBit(ways);
  }

  private highestScore(): number {
    let best = 0;
    for (let way = 1; way < 4; way++) if (this.scores[way] > this.scores[best]) best = way;
    return best;
  }

  /** Counts the ant on `cell` too, which changes no comparison. */
  private antsAround(cell: number): number {
    const { cells, stride } = this;
    let ants = 0;
    for (let middle = cell - stride; middle <= cell + stride; middle += stride) {
      ants +=
        Number(cells[middle - 1] === ANT) + Number(cells[middle] === ANT) + Number(cells[middle + 1] === ANT);
    }
    return ants;
  }

  /** The creature counts as just fed. */
  private add(species: number, row: number, column: number): void {
    const cell = this.cellAt(row, column);
    this.cells[cell] = species;
    if (species === BEETLE) this.lastMeal[cell] = this.turn;
    this.byRow[species].add(row, column);
    this.byColumn[species].add(column, row);
    this.counts[species]++;
  }

  private remove(species: number, row: number, column: number): void {
    this.cells[this.cellAt(row, column)] = EMPTY;
    this.byRow[species].remove(row, column);
    this.byColumn[species].remove(column, row);
    this.counts[species]--;
  }

  private cellAt(row: number, column: number): number {
    return (column + 1) * this.stride + row + 1;
  }
}

export const typedEngine: SimulationEngine = simulationEngine({
  name: 'typed',
  nanosecondsPerTurn: ({ size }) => 200 + 35 * size.rows * size.columns,
  openSimulation: (setup, size) => new TypedSimulation(completeRules(setup.rules), size),
});
