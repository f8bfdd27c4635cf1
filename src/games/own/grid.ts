import { COLUMN_STEP, DIRECTIONS, ROW_STEP, type Size } from '../board.js';
import { shown } from '../misuse.js';
import { listForObjects } from './occupancy.js';

type Offset = readonly [down: number, right: number];

const BESIDE: readonly Offset[] = DIRECTIONS.map((direction) => [
  ROW_STEP[direction],
  COLUMN_STEP[direction],
]);
const AROUND: readonly Offset[] = [-1, 0, 1].flatMap((down) =>
  [-1, 0, 1].map((right): Offset => [down, right]),
);

/** On a larger board the lists are made anew, since they would take more memory than the game. */
const MOST_KEPT_LISTS = 128 * 128;

/** Which square lies next to which. */
export class Grid implements Size {
  // A field that is only declared is never `undefined`, so compiled code need not check its type.
  declare readonly rows: number;
  declare readonly columns: number;
  declare readonly squares: number;
  declare readonly wraps: boolean;
  declare readonly beside: Neighbours;
  declare readonly around: Neighbours;
  /** By square: a bit for each edge that it touches. Squares with the same bits have the same offsets to others. */
  declare private readonly edges: Uint8Array;
  /** By those bits and then by direction. */
  private readonly steps: (number | undefined)[][] = [];

  constructor({ rows, columns }: Size, wraps: boolean) {
    this.rows = rows;
    this.columns = columns;
    this.squares = rows * columns;
    this.wraps = wraps;
    this.edges = new Uint8Array(this.squares);
    const around: (number | undefined)[][] = [];
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const edges =
          +(row === 0) + 2 * +(row === rows - 1) + 4 * +(column === 0) + 8 * +(column === columns - 1);
        this.edges[row * columns + column] = edges;
        this.steps[edges] ??= this.offsetsFrom(row, column, BESIDE, wraps);
        around[edges] ??= this.offsetsFrom(row, column, AROUND, wraps);
      }
    }
    this.beside = new Neighbours('beside', this.edges, this.steps);
    this.around = new Neighbours('around', this.edges, around);
  }

  check(square: number, extra?: never): void {
    if (square >>> 0 !== square || square >= this.squares || extra !== undefined) this.refuse(square, extra);
  }

  step(square: number, direction: number): number | undefined {
    const offset = this.steps[this.edges[square]][direction];
    return offset === undefined ? undefined : square + offset;
  }

  private offsetsFrom(
    row: number,
    column: number,
    steps: readonly Offset[],
    wraps: boolean,
  ): (number | undefined)[] {
    const { rows, columns } = this;
    return steps.map(([down, right]) => {
      const toRow = (row + down + rows) % rows;
      const toColumn = (column + right + columns) % columns;
      const crossesEdge = toRow !== row + down || toColumn !== column + right;
      return crossesEdge && !wraps ? undefined : (toRow - row) * columns + toColumn - column;
    });
  }

  private refuse(square: unknown, extra: unknown): never {
    if (extra !== undefined) {
      throw new Error(
        `${shown(extra)} is an argument too many; a square is one number, row * columns + column`,
      );
    }
    throw new Error(notASquare(shown(square), this.squares));
  }
}

/**
 * Each square's list of neighbours. A game is given the same list each time, and must not change it.
 * Freezing would see to that, but makes `filter` and `some` ten times slower, so `checkUnchanged` does.
 */
class Neighbours {
  /** By square. It is filled when first needed, and on a large board never. */
  readonly lists = listForObjects<number[]>();
  private readonly offsets: readonly number[][];

  constructor(
    private readonly name: string,
    private readonly edges: Uint8Array,
    offsets: readonly (number | undefined)[][],
  ) {
    // A narrow board that wraps brings a square next to itself, or to another twice.
    this.offsets = Array.from(offsets, (all = []) => [...new Set(all.flatMap((offset) => offset || []))]);
  }

  of(square: number): readonly number[] {
    const { lists, edges } = this;
    if (edges.length > MOST_KEPT_LISTS) return this.make(square);
    // A copy has no spare room, so the lists lie close together.
    while (lists.length < edges.length) lists.push(this.make(lists.length).slice());
    return lists[square];
  }

  checkUnchanged(): void {
    const { lists, edges, offsets } = this;
    for (let square = 0; square < lists.length; square++) {
      const list = lists[square];
      const expected = offsets[edges[square]];
      if (list.length !== expected.length) this.refuseChange();
      for (let index = 0; index < list.length; index++)
        if (list[index] !== square + expected[index]) this.refuseChange();
    }
  }

  private make(square: number): number[] {
    const offsets = this.offsets[this.edges[square]];
    const list: number[] = [];
    for (let index = 0; index < offsets.length; index++) list.push(square + offsets[index]);
    return list;
  }

  private refuseChange(): never {
    const { name } = this;
    throw new Error(
      `a list from world.${name} has been changed; sort or change a copy: [...world.${name}(square)]`,
    );
  }
}

export function notASquare(value: string, squares: number): string {
  return `${value} is not a square; this board's are the whole numbers from 0 to ${squares - 1}`;
}
