import type { Size } from '../../board.js';
import { Bitboard, type Layout } from './bitboard.js';
import * as bits from './bits.js';

const { negativeWays } = bits;

// What a cell holds. Only ANT is odd, so that ants are counted by adding.
const NOTHING = 0;
const ANT = 1;
const BEETLE = 2;
const WALL = 4;

/**
 * The squares, column by column, inside a ring of walls. A cell is a column and a row in one integer, with the row
 * in its low `rowBits`. Both count from 1, since the wall has 0.
 */
export class Grid implements Layout {
  // Fields here and in `Bitboard` are only declared: one that starts as undefined has its type checked at every read.
  declare readonly rows: number;
  declare readonly columns: number;
  declare readonly rowBits: number;
  declare readonly columnBits: number;
  declare readonly cells: Uint8Array;
  /** The cells of the creatures that act in this phase. */
  declare readonly queue: Int32Array;
  declare readonly ants: Bitboard;
  declare readonly beetles: Bitboard;
  declare private readonly steps: Int32Array;

  constructor({ rows, columns }: Size) {
    this.rows = rows;
    this.columns = columns;
    this.rowBits = bitsFor(rows);
    this.columnBits = bitsFor(columns);
    this.cells = new Uint8Array(this.cellAt(0, columns + 2)).fill(WALL);
    this.queue = new Int32Array(rows * columns);
    this.steps = Int32Array.of(-1, 1 << this.rowBits, 1, -1 << this.rowBits);
    this.ants = new Bitboard(this, ANT);
    this.beetles = new Bitboard(this, BEETLE);
  }

  clear(): void {
    for (let column = 1; column <= this.columns; column++) {
      for (let row = 1; row <= this.rows; row++) this.cells[this.cellAt(row, column)] = NOTHING;
    }
    this.ants.clear();
    this.beetles.clear();
  }

  cellOf(square: number): number {
    return this.cellAt(Math.floor(square / this.columns) + 1, (square % this.columns) + 1);
  }

  rowOf(cell: number): number {
    return cell & ((1 << this.rowBits) - 1);
  }

  columnOf(cell: number): number {
    return cell >> this.rowBits;
  }

  next(cell: number, way: number): number {
    return cell + this.steps[way];
  }

  ahead(cell: number, way: number, distance: number): number {
    return cell + Math.imul(distance, this.steps[way]);
  }

  isFree(cell: number): boolean {
    return this.cells[cell] === NOTHING;
  }

  hasAnt(cell: number): boolean {
    return this.cells[cell] === ANT;
  }

  /** The set of the ways in which the next square is free. */
  freeWays(cell: number): number {
    const { cells } = this;
    const across = 1 << this.rowBits;
    return negativeWays(
      cells[cell - 1] - 1,
      cells[cell + across] - 1,
      cells[cell + 1] - 1,
      cells[cell - across] - 1,
    );
  }

  antsAround(cell: number): number {
    const { cells } = this;
    const across = 1 << this.rowBits;
    const beside = (cells[cell - 1] & ANT) + (cells[cell + 1] & ANT);
    return beside + this.antsInThreeRows(cell - across) + this.antsInThreeRows(cell + across);
  }

  private antsInThreeRows(middle: number): number {
    const { cells } = this;
    return (cells[middle - 1] & ANT) + (cells[middle] & ANT) + (cells[middle + 1] & ANT);
  }

  private cellAt(row: number, column: number): number {
    return (column << this.rowBits) | row;
  }
}

/** Enough to number a line with its two walls, and at least 5, so that a line is a whole number of words. */
function bitsFor(length: number): number {
  return Math.max(5, 32 - Math.clz32(length + 1));
}

/** Plays the phases of one species on a grid. */
export interface Phases {
  /** Puts a newborn on a free cell. */
  add(cell: number, turn: number): void;
  move(turn: number): void;
  breed(turn: number): void;
}

export interface BeetlePhases extends Phases {
  starve(turn: number): void;
  turnsSinceMeal(cell: number, turn: number): number;
}
