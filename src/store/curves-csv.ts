import { isExact, type Scenario } from '../experiment/scenario.js';
import { type SpeciesCurve, turnAt } from '../stats/curves.js';
import { standardDeviation } from '../stats/intervals.js';
import { rateOf } from '../stats/summary.js';
import type { TallyWithCurves } from '../stats/tally.js';
import { estimateColumns } from './csv.js';
import { encodeCells, RowWriter } from './row-writer.js';

export const SURVIVAL_COLUMNS = ['species', 'turn', ...estimateColumns('survival_rate')];
export const POPULATION_COLUMNS = ['species', 'turn', 'mean', 'sd', 'min', 'max', 'running', 'mean_running'];

export function survivalRows(scenario: Scenario, tally: TallyWithCurves): Uint8Array {
  const { runs } = tally.totals;
  const exact = isExact(scenario);
  return curveRows(scenario, tally, (row, { alive }, point) => {
    const { value, low, high } = rateOf(alive[point], runs, exact);
    row.decimal(value);
    row.decimal(low);
    row.decimal(high);
  });
}

export function populationRows(scenario: Scenario, tally: TallyWithCurves): Uint8Array {
  const { runs } = tally.totals;
  const { running } = tally.curves;
  return curveRows(scenario, tally, (row, { sum, squares, min, max, runningSum }, point) => {
    row.decimal(sum[point] / runs);
    row.decimal(standardDeviation({ size: runs, sum: sum[point], squares: squares[point] }));
    row.wholeNumber(min[point]);
    row.wholeNumber(max[point]);
    row.wholeNumber(running[point]);
    row.decimal(runningSum[point] / running[point]);
  });
}

/** A sweep has about as many of these rows as it has runs, so they are written as those are. */
function curveRows(
  { number, swept, species }: Scenario,
  { curves }: TallyWithCurves,
  writeFigures: (row: RowWriter, curve: SpeciesCurve, point: number) => void,
): Uint8Array {
  const rows = new RowWriter();
  for (const [index, { name }] of species.entries()) {
    const prefix = encodeCells(number, ...swept, name);
    for (let point = 0; point < curves.running.length; point++) {
      rows.text(prefix);
      rows.wholeNumber(turnAt(curves, point));
      writeFigures(rows, curves.species[index], point);
      rows.endRow();
    }
  }
  return rows.bytes();
}
