import { addExactly, type ExactSum, sumOfProducts } from './exact-sum.js';
import type { Sums } from './sums.js';

/**
 * One map of one board. For each square that was ever marked, in rising order, it has four numbers: the square, and
 * the sums over the runs of its marks, their squares and their cubes. As objects, a large map would not fit the memory.
 */
export type MapSums = readonly ExactSum[];

/** By the index of a loaded board, or 0 for generated ones, and then by map. */
export type Marks = Record<number, readonly MapSums[]>;

export type MarkVisitor = (map: number, square: number, count: number) => void;

const POWERS = 3;
const FIELDS = 1 + POWERS;

/** Gathers the marks of a batch's games. */
export class MarkRecorder {
  /** By board and map: the sums of each square, whether marked or not. */
  private readonly boards = new Map<number, ExactSum[][]>();

  constructor(
    private readonly maps: number,
    private readonly boardOf: (slot: number) => number,
  ) {}

  /** Returns a function that takes the marks of one run, each square once. */
  startRun(slot: number, squares: number): MarkVisitor {
    const board = this.boardOf(slot);
    const maps = this.boards.get(board) ?? Array.from({ length: this.maps }, () => []);
    this.boards.set(board, maps);
    return (map, square, count) => {
      if (maps[map].length === 0) maps[map] = new Array(POWERS * squares).fill(0);
      const sums = maps[map];
      const first = POWERS * square;
      const isSmall = Number.isSafeInteger(count * count * count);
      sums[first] = addExactly(sums[first], count);
      sums[first + 1] = addExactly(sums[first + 1], isSmall ? count * count : sumOfProducts([count, count]));
      sums[first + 2] = addExactly(
        sums[first + 2],
        isSmall ? count * count * count : sumOfProducts([count, count, count]),
      );
    };
  }

  finish(): Marks {
    return Object.fromEntries([...this.boards].map(([board, maps]) => [board, maps.map(markedIn)]));
  }
}

/** Adds to `into`, and returns it. */
export function addMarks(into: Marks, more: Marks): Marks {
  for (const [key, maps] of Object.entries(more)) {
    const board = Number(key);
    into[board] = into[board]?.map((own, map) => addMaps(own, maps[map])) ?? maps;
  }
  return into;
}

/** Each marked square, with its marks in each of so many runs. */
export function* squaresIn(map: MapSums, runs: number): Generator<[square: number, marks: Sums]> {
  for (let at = 0; at < map.length; at += FIELDS) {
    yield [
      Number(map[at]),
      { size: runs, sum: map[at + 1], spread: { squares: map[at + 2], cubes: map[at + 3] } },
    ];
  }
}

function markedIn(sums: readonly ExactSum[]): MapSums {
  const marked: ExactSum[] = [];
  for (let first = 0; first < sums.length; first += POWERS) {
    if (sums[first] !== 0) marked.push(first / POWERS, sums[first], sums[first + 1], sums[first + 2]);
  }
  return marked;
}

function addMaps(a: MapSums, b: MapSums): MapSums {
  const sum: ExactSum[] = [];
  for (let [inA, inB] = [0, 0]; inA < a.length || inB < b.length; ) {
    const square = Math.min(Number(a[inA] ?? Infinity), Number(b[inB] ?? Infinity));
    const [hasA, hasB] = [a[inA] === square, b[inB] === square];
    sum.push(square);
    for (let field = 1; field < FIELDS; field++) {
      sum.push(addExactly(hasA ? a[inA + field] : 0, hasB ? b[inB + field] : 0));
    }
    if (hasA) inA += FIELDS;
    if (hasB) inB += FIELDS;
  }
  return sum;
}
