import { limitsOf } from '../experiment/estimates.js';
import { isExact, type Scenario } from '../experiment/scenario.js';
import { TURNS_MEAN, usersMeasuresIn } from '../stats/measures.js';
import { type MeasureSummary, summariseMeasure } from '../stats/summary.js';
import type { Totals } from '../stats/totals.js';
import { type Cell, decimalIn } from './csv.js';

export const MEASURE_COLUMNS = ['measure', 'runs', 'mean', 'low', 'high', 'sd', 'min', 'max'];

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
  return measureSummaries(scenario, totals).map(({ measure, runs, mean, low, high, sd, min, max }) => [
    measure,
    runs,
    ...[mean, low, high, sd].map(decimalIn(measure)),
    ...[min, max].map((value) => (Number.isInteger(value) ? value : decimalIn(measure)(value))),
  ]);
}
