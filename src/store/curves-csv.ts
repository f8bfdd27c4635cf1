import { isExact, type Scenario } from '../experiment/scenario.js';
import { type SpeciesCurve, turnAt } from '../stats/curves.js';
import { standardDeviation } from '../stats/intervals.js';
import { rateOf } from '../stats/summary.js';
import type { TallyWithCurves } from '../stats/tally.js';
import { type Cell, decimal, estimateCells, estimateColumns } from './csv.js';

export const SURVIVAL_COLUMNS = ['species', 'turn', ...estimateColumns('survival_rate')];
export const POPULATION_COLUMNS = ['species', 'turn', 'mean', 'sd', 'min', 'max', 'running', 'mean_running'];

export function survivalRows(scenario: Scenario, tally: TallyWithCurves): Iterable<Cell[]> {
  const exact = isExact(scenario);
  return curveRows(scenario, tally, ({ alive }, point) =>
    estimateCells(rateOf(alive[point], tally.totals.runs, exact)),
  );
}

export function populationRows(scenario: Scenario, tally: TallyWithCurves): Iterable<Cell[]> {
  const { runs } = tally.totals;
  const { running } = tally.curves;
  return curveRows(scenario, tally, ({ sum, squares, min, max, runningSum }, point) => [
    decimal(sum[point] / runs),
    decimal(standardDeviation({ size: runs, sum: sum[point], squares: squares[point] })),
    min[point],
    max[point],
    running[point],
    decimal(runningSum[point] / running[point]),
  ]);
}

function* curveRows(
  scenario: Scenario,
  { curves }: TallyWithCurves,
  cellsAt: (curve: SpeciesCurve, point: number) => Cell[],
): Generator<Cell[]> {
  for (const [species, { name }] of scenario.species.entries()) {
    for (let point = 0; point < curves.running.length; point++) {
      yield [name, turnAt(curves, point), ...cellsAt(curves.species[species], point)];
    }
  }
}
