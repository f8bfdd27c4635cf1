import type { Scenario } from '../experiment/scenario.js';
import { UNBOUNDED } from '../stats/bounds.js';
import { type Curves, turnAt } from '../stats/curves.js';
import { type MeasureSummary, summariseMean } from '../stats/summary.js';
import type { Cell } from './csv.js';
import { SUMMARY_OF_MEASURE, summaryCells } from './measures-csv.js';

export const SERIES_FILE = 'series.csv';
export const SERIES_COLUMNS = ['series', 'turn', ...SUMMARY_OF_MEASURE];

export interface SeriesPoint extends MeasureSummary {
  readonly series: string;
  readonly turn: number;
}

/** By series, and then by turn. */
export function seriesPoints(scenario: Scenario, curves: Curves): SeriesPoint[][] {
  return (curves.series ?? []).map((points, index) =>
    points.map((sums, point) => ({
      series: scenario.game.series?.[index] as string,
      turn: turnAt(curves, point),
      ...summariseMean(sums, UNBOUNDED),
    })),
  );
}

export function* seriesRows(all: readonly (readonly SeriesPoint[])[]): Generator<Cell[]> {
  for (const points of all)
    for (const point of points) yield [point.series, point.turn, ...summaryCells(point)];
}
