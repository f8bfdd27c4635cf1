import { hasLoadedBoards } from '../experiment/experiment.js';
import type { Scenario } from '../experiment/scenario.js';
import { NOT_NEGATIVE } from '../stats/bounds.js';
import type { Estimate } from '../stats/intervals.js';
import { type Marks, squaresIn } from '../stats/marks.js';
import { meanInterval } from '../stats/means.js';
import type { Tally } from '../stats/tally.js';
import { type Cell, ownDecimal } from './csv.js';

export const MAPS_FILE = 'maps.csv';

/** So many intervals are remembered. On a large board most squares have the same few marks as some other. */
const MOST_REMEMBERED = 10_000;

export interface MarkedSquare {
  /** Only of a loaded board. */
  readonly board?: string;
  readonly map: string;
  readonly row: number;
  readonly column: number;
  /** Marks a run. */
  readonly mean: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

export function mapColumns(settings: Pick<Scenario, 'board'>): string[] {
  return [...(hasLoadedBoards(settings) ? ['board'] : []), 'map', 'row', 'column', 'mean', 'low', 'high'];
}

/** By board, by map, and then in reading order. */
export function* markedSquares(scenario: Scenario, tally: Tally, marks: Marks = {}): Generator<MarkedSquare> {
  const estimates = new Map<string, Estimate>();
  for (let index = 0; marks[index]; index++) {
    const [{ name: board, columns }, { runs }] = [
      scenario.boards.shapeOf(index + 1),
      tally.boards[index] ?? tally.totals,
    ];
    for (const [at, map] of (scenario.game.maps ?? []).entries()) {
      for (const [square, sums] of squaresIn(marks[index][at], runs)) {
        const key = `${runs} ${sums.sum} ${sums.spread?.squares} ${sums.spread?.cubes}`;
        const estimate = estimates.get(key) ?? meanInterval(sums, NOT_NEGATIVE);
        if (estimates.size < MOST_REMEMBERED) estimates.set(key, estimate);
        const { value: mean, low, high } = estimate;
        yield { board, map, row: Math.floor(square / columns), column: square % columns, mean, low, high };
      }
    }
  }
}

export function* mapRows(squares: Iterable<MarkedSquare>): Generator<Cell[]> {
  for (const { board, map, row, column, mean, low, high } of squares) {
    yield [...(board === undefined ? [] : [board]), map, row, column, ...[mean, low, high].map(ownDecimal)];
  }
}
