import type { Size } from '../../board.js';
import * as bits from './bits.js';
import { distanceBack, distanceOn } from './line-of-sight.js';

const { allIfAny, least, negativeWays, trailingZeros } = bits;

/** What a bitboard shares with its grid. */
export interface Layout extends Size {
  readonly rowBits: number;
  readonly columnBits: number;
  readonly cells: Uint8Array;
  readonly queue: Int32Array;
}

/** Where one species stands: in the grid's cells, and as bits by column and by row. */
export class Bitboard {
  count = 0;
  /** The distances that `lookFrom` last found. */
  north = 0;
  east = 0;
  south = 0;
  west = 0;
  /** The distance to something that is not there: farther than any real one. */
  declare readonly far: number;
  /** A cell's number is its bit here, and its `transposed` number is its bit in `byRow`. */
  declare private readonly byColumn: Int32Array;
  declare private readonly byRow: Int32Array;
  declare private readonly cells: Uint8Array;
  declare private readonly mark: number;
  declare private readonly queue: Int32Array;
  declare private readonly rowBits: number;
  declare private readonly columnBits: number;
  /** Whether each row and each column is a single word. */
  declare private readonly isSmall: boolean;
  declare private readonly watchedRows: Int32Array;

  constructor(grid: Layout, mark: number) {
    const { rows, columns, rowBits, columnBits } = grid;
    this.mark = mark;
    this.cells = grid.cells;
    this.queue = grid.queue;
    this.rowBits = rowBits;
    this.columnBits = columnBits;
    this.byColumn = new Int32Array((columns + 1) << (rowBits - 5));
    this.byRow = new Int32Array((rows + 1) << (columnBits - 5));
    this.isSmall = rowBits === 5 && columnBits === 5;
    // 33 is what `lookFrom` makes of an empty word.
    this.far = Math.max(rows, columns, 33);
    this.watchedRows = new Int32Array(1 << (rowBits - 5));
  }

  clear(): void {
    this.byColumn.fill(0);
    this.byRow.fill(0);
    this.count = 0;
  }

  add(cell: number): void {
    this.flip(cell);
    this.count++;
  }

  remove(cell: number): void {
    this.flip(cell);
    this.count--;
  }

  move(from: number, to: number): void {
    const { cells, byColumn, byRow } = this;
    const transposedFrom = this.transposed(from);
    const transposedTo = this.transposed(to);
    cells[from] = 0;
    cells[to] = this.mark;
    byColumn[from >> 5] ^= 1 << from;
    byColumn[to >> 5] ^= 1 << to;
    byRow[transposedFrom >> 5] ^= 1 << transposedFrom;
    byRow[transposedTo >> 5] ^= 1 << transposedTo;
  }

  /** Queues the creatures column by column, top to bottom, and returns their number. */
  lineUp(): number {
    const { byColumn, queue } = this;
    let count = 0;
    for (let index = 1; index < byColumn.length; index++)
      count = enqueue(queue, count, index, byColumn[index]);
    return count;
  }

  /** Like `lineUp`, but only those that share a row or a column with one of `others`. */
  lineUpInSightOf({ byColumn: others }: Bitboard): number {
    const { byColumn, watchedRows, queue } = this;
    const wordsPerColumn = watchedRows.length;
    for (let offset = 0; offset < wordsPerColumn; offset++)
      watchedRows[offset] = union(others, offset, others.length, wordsPerColumn);
    let count = 0;
    for (let index = wordsPerColumn, wholeColumn = 0; index < byColumn.length; index++) {
      const offset = index & (wordsPerColumn - 1);
      if (offset === 0) wholeColumn = allIfAny(union(others, index, index + wordsPerColumn, 1));
      count = enqueue(queue, count, index, byColumn[index] & (wholeColumn | watchedRows[offset]));
    }
    return count;
  }

  /** Finds how far this species is from a cell in each direction, and returns the least. */
  lookFrom(cell: number): number {
    if (this.isSmall) this.glance(cell & 31, cell >> 5);
    else this.search(cell);
    return least(least(this.north, this.south), least(this.east, this.west));
  }

  /** The set of the ways with the distance that `lookFrom` returned. */
  nearestWays(nearest: number): number {
    return (
      15 ^ negativeWays(nearest - this.north, nearest - this.east, nearest - this.south, nearest - this.west)
    );
  }

  private glance(row: number, column: number): void {
    const down = this.byColumn[column];
    const across = this.byRow[row];
    this.north = 1 + Math.clz32(down << (32 - row));
    this.east = 1 + trailingZeros(across >> (column + 1));
    this.south = 1 + trailingZeros(down >> (row + 1));
    this.west = 1 + Math.clz32(across << (32 - column));
  }

  private search(cell: number): void {
    const { byColumn, byRow, rowBits, columnBits, far } = this;
    this.north = distanceBack(byColumn, rowBits, cell, far);
    this.east = distanceOn(byRow, columnBits, this.transposed(cell), far);
    this.south = distanceOn(byColumn, rowBits, cell, far);
    this.west = distanceBack(byRow, columnBits, this.transposed(cell), far);
  }

  private flip(cell: number): void {
    const transposed = this.transposed(cell);
    this.cells[cell] ^= this.mark;
    this.byColumn[cell >> 5] ^= 1 << cell;
    this.byRow[transposed >> 5] ^= 1 << transposed;
  }

  private transposed(cell: number): number {
    return ((cell & ((1 << this.rowBits) - 1)) << this.columnBits) | (cell >> this.rowBits);
  }
}

/** Queues the cells in one word of `byColumn` after the first `count`, and returns the new count. */
function enqueue(queue: Int32Array, count: number, index: number, word: number): number {
  let end = count;
  for (let left = word; left !== 0; left &= left - 1) queue[end++] = (index << 5) | trailingZeros(left);
  return end;
}

function union(words: Int32Array, first: number, end: number, step: number): number {
  let word = words[first];
  for (let index = first + step; index < end; index += step) word |= words[index];
  return word;
}
