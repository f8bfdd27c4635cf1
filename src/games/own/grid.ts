import { COLUMN_STEP, DIRECTIONS, ROW_STEP, type Size } from '../board.js';
import { shown } from './misuse.js';

type Step = readonly [down: number, right: number];

const BESIDE: readonly Step[] = DIRECTIONS.map((direction) => [ROW_STEP[direction], COLUMN_STEP[direction]]);
const AROUND: readonly Step[] = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right): Step => [down, right]));

/** All squares that touch the same edges have their neighbours at the same offsets. */
interface Neighbourhood {
  /** By direction. */
  readonly steps: readonly (number | undefined)[];
  readonly beside: readonly number[];
  readonly around: readonly number[];
}

/** Which square lies next to which. */
export class Grid implements Size {
  readonly rows: number;
  readonly columns: number;
  readonly squares: number;
  /** By square: a bit for each edge that it touches. */
  private readonly edges: Uint8Array;
  private readonly byEdges: Neighbourhood[] = [];

  constructor(
    { rows, columns }: Size,
    private readonly wraps: boolean,
  ) {
    this.rows = rows;
    this.columns = columns;
    this.squares = rows * columns;
    this.edges = new Uint8Array(this.squares);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const edges =
          +(row === 0) |
          (+(column === columns - 1) << 1) |
          (+(row === rows - 1) << 2) |
          (+(column === 0) << 3);
        this.edges[row * columns + column] = edges;
        this.byEdges[edges] ??= this.neighbourhoodAt(row, column);
      }
    }
  }

  check(square: number): void {
    if (!(typeof square === 'number' && (square | 0) === square && square >= 0 && square < this.squares)) {
      throw new Error(notASquare(shown(square), this.squares));
    }
  }

  step(square: number, direction: number): number | undefined {
    const offset = this.byEdges[this.edges[square]].steps[direction];
    return offset === undefined ? undefined : square + offset;
  }

  beside(square: number): number[] {
    return shifted(this.byEdges[this.edges[square]].beside, square);
  }

  around(square: number): number[] {
    return shifted(this.byEdges[this.edges[square]].around, square);
  }

  private neighbourhoodAt(row: number, column: number): Neighbourhood {
    const { rows, columns } = this;
    const offsetOf = ([down, right]: Step): number | undefined => {
      const toRow = (row + down + rows) % rows;
      const toColumn = (column + right + columns) % columns;
      const crossesEdge = toRow !== row + down || toColumn !== column + right;
      return crossesEdge && !this.wraps ? undefined : (toRow - row) * columns + toColumn - column;
    };
    // A narrow board that wraps brings a square next to itself, or to another twice.
    const others = (steps: readonly Step[]): number[] => [
      ...new Set(steps.flatMap((step) => offsetOf(step) || [])),
    ];
    return { steps: BESIDE.map(offsetOf), beside: others(BESIDE), around: others(AROUND) };
  }
}

export function notASquare(value: string, squares: number): string {
  return `${value} is not a square; this board's are the whole numbers from 0 to ${squares - 1}`;
}

/** A new list, which the game may change. A literal is made several times faster than a list that is filled. */
function shifted(offsets: readonly number[], by: number): number[] {
  const o = offsets;
  switch (offsets.length) {
    case 8:
      return [by + o[0], by + o[1], by + o[2], by + o[3], by + o[4], by + o[5], by + o[6], by + o[7]];
    case 5:
      return [by + o[0], by + o[1], by + o[2], by + o[3], by + o[4]];
    case 4:
      return [by + o[0], by + o[1], by + o[2], by + o[3]];
    case 3:
      return [by + o[0], by + o[1], by + o[2]];
    default:
      return Array.from(offsets, (offset) => by + offset);
  }
}
