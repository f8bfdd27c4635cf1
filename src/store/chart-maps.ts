import type { Scenario } from '../experiment/scenario.js';
import type { Size } from '../games/board.js';
import { type MapSums, type Marks, squaresIn } from '../stats/marks.js';
import type { Tally } from '../stats/tally.js';

export const MAP_SHADES = 9;

/** Of all a scenario's maps, on all the boards that its record has. */
const MOST_CELLS = 60_000;
const MOST_SIDE = 100;
const MOST_BOARDS = 1000;

/** A map, cut down to what a page can show. */
export interface ChartMap {
  /** A cell is this many squares a side. */
  readonly block: number;
  /** The mean marks a run on a square, in the cell where that is highest. */
  readonly most: number;
  /** A digit for each cell, in reading order: 0 if it was never marked, and otherwise its share of `most` in ninths. */
  readonly shades: string;
}

/** By board and then by map, for as many of the first boards as fit. */
export function chartMapsOf(scenario: Scenario, { totals, boards }: Tally, marks: Marks): ChartMap[][] {
  const side = Math.min(MOST_SIDE, Math.floor(Math.sqrt(MOST_CELLS / marks[0].length)));
  const charted: ChartMap[][] = [];
  for (let board = 0, cells = 0; marks[board] && board < MOST_BOARDS; board++) {
    const [size, { runs }] = [scenario.boards.shapeOf(board + 1), boards[board] ?? totals];
    const maps = marks[board].map((map) => chartMapOf(map, size, runs, side));
    cells += maps.length * maps[0].shades.length;
    if (cells > MOST_CELLS) break;
    charted.push(maps);
  }
  return charted;
}

function chartMapOf(map: MapSums, { rows, columns }: Size, runs: number, side: number): ChartMap {
  const block = Math.ceil(Math.max(rows, columns) / side);
  const across = Math.ceil(columns / block);
  const means = new Float64Array(Math.ceil(rows / block) * across);
  for (const [square, { sum }] of squaresIn(map, runs)) {
    const [row, column] = [Math.floor(square / columns / block), Math.floor((square % columns) / block)];
    const squares = Math.min(block, rows - row * block) * Math.min(block, columns - column * block);
    means[row * across + column] += Number(sum) / runs / squares;
  }
  const most = means.reduce((highest, mean) => Math.max(highest, mean));
  const shades = Array.from(means, (mean) =>
    mean > 0 ? Math.max(Math.round((MAP_SHADES * mean) / most), 1) : 0,
  );
  return { block, most: Number(most.toPrecision(6)), shades: shades.join('') };
}
