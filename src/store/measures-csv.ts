import { limitsOf, onLevel } from '../experiment/estimates.js';
import { isExact, type Scenario } from '../experiment/scenario.js';
import { TURNS_MEAN, usersMeasuresIn } from '../stats/measures.js';
import { type MeasureSummary, summariseMeasure } from '../stats/summary.js';
import type { Tally } from '../stats/tally.js';
import type { Totals } from '../stats/totals.js';
import { type Cell, ownDecimal } from './csv.js';

export const SUMMARY_OF_MEASURE = ['runs', 'mean', 'low', 'high', 'sd', 'min', 'max'];
export const MEASURE_COLUMNS = ['measure', ...SUMMARY_OF_MEASURE];

/** The game's length, under its name in runs.csv, and then the user's measures. */
export function measureSummaries(
  scenario: Scenario,
  totals: Totals,
): ({ measure: string } & MeasureSummary)[] {
  return [TURNS_MEAN, ...usersMeasuresIn(scenario.measures)].map((measure) => ({
    measure: measure === TURNS_MEAN ? 'turns_played' : measure.name,
    ...summariseMeasure(totals, { measure, species: 0 }, isExact(scenario), limitsOf(scenario)),
  }));
}

export function measureRows(scenario: Scenario, totals: Totals): Cell[][] {
  return measureSummaries(scenario, totals).map((summary) => [summary.measure, ...summaryCells(summary)]);
}

export function* boardMeasureSummaries(
  scenario: Scenario,
  { boards }: Tally,
): Generator<{ board: string; measure: string } & MeasureSummary> {
  const { levels } = scenario;
  for (let index = 0; levels && boards[index]; index++) {
    for (const summary of measureSummaries(onLevel(scenario, index), boards[index]))
      yield { board: levels.byIndex[index].name, ...summary };
  }
}

export function* boardMeasureRows(scenario: Scenario, tally: Tally): Generator<Cell[]> {
  for (const summary of boardMeasureSummaries(scenario, tally))
    yield [summary.board, summary.measure, ...summaryCells(summary)];
}

export function summaryCells({ runs, mean, low, high, sd, min, max }: MeasureSummary): Cell[] {
  return [
    runs,
    ...[mean, low, high, sd].map(ownDecimal),
    ...[min, max].map((value) => (Number.isInteger(value) ? value : ownDecimal(value))),
  ];
}
