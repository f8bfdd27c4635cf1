// All in steps north, east, south and west, the short way round a joined board.
import type { Grid } from './grid.js';

export function distance({ rows, columns, wraps }: Grid, from: number, to: number): number {
  const down = Math.abs(Math.floor(from / columns) - Math.floor(to / columns));
  const across = Math.abs((from % columns) - (to % columns));
  return wraps ? Math.min(down, rows - down) + Math.min(across, columns - across) : down + across;
}

/** In reading order, without the square itself. */
export function within(grid: Grid, square: number, radius: number): number[] {
  const { rows, columns, wraps } = grid;
  const [row, column] = [Math.floor(square / columns), square % columns];
  const found: number[] = [];
  for (const toRow of linesNear(row, radius, rows, wraps)) {
    const left = radius - distance(grid, square, toRow * columns + column);
    for (const toColumn of linesNear(column, left, columns, wraps)) {
      if (toRow !== row || toColumn !== column) found.push(toRow * columns + toColumn);
    }
  }
  return found;
}

/** Of `count` rows or columns, those within reach of one, in rising order. */
function linesNear(line: number, reach: number, count: number, wraps: boolean): number[] {
  const steps = Math.min(Math.floor(reach), count);
  const [first, last] = [line - steps, line + steps];
  const lines: number[] = [];
  const add = (from: number, to: number): void => {
    for (let next = Math.max(from, (lines.at(-1) ?? -1) + 1); next <= Math.min(to, count - 1); next++)
      lines.push(next);
  };
  if (wraps) add(0, last - count);
  add(first, last);
  if (wraps) add(first + count, count - 1);
  return lines;
}

/** A breadth-first search. `isOpen` is asked at most once of each square, and never of the goals. */
export function distances(
  grid: Grid,
  goals: readonly number[],
  isOpen?: (square: number) => unknown,
): number[] {
  const steps = new Array<number>(grid.squares).fill(Infinity);
  const isSeen = new Uint8Array(grid.squares);
  const queue: number[] = [];
  const reach = (square: number, count: number): void => {
    if (isSeen[square]) return;
    isSeen[square] = 1;
    if (count > 0 && isOpen && !isOpen(square)) return;
    steps[square] = count;
    queue.push(square);
  };
  for (const goal of goals) reach(goal, 0);
  for (const square of queue) for (const next of grid.beside.of(square)) reach(next, steps[square] + 1);
  return steps;
}
