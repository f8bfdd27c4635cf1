import { limitsOf, onLevel } from '../experiment/estimates.js';
import { isExact, type Scenario } from '../experiment/scenario.js';
import type { Estimate } from '../stats/intervals.js';
import { SUMMARY_MEASURES } from '../stats/measures.js';
import { type Summary, summarise } from '../stats/summary.js';
import type { Tally } from '../stats/tally.js';
import type { Totals } from '../stats/totals.js';
import { type Cell, decimal, estimateCells, estimateColumns } from './csv.js';

const ESTIMATES = SUMMARY_MEASURES.map(({ name }) => name as keyof Summary);
const PLAIN_FIGURES = ['final_sd', 'peak_mean', 'turns_mean'] as const;

export const SUMMARY_COLUMNS = ['species', 'runs', ...ESTIMATES.flatMap(estimateColumns), ...PLAIN_FIGURES];

/** A row for each species. */
export function summaryRows(scenario: Scenario, totals: Totals): Cell[][] {
  return scenario.species.map(({ name }, species) => {
    const summary = summarise(totals, species, isExact(scenario), limitsOf(scenario));
    return [
      name,
      summary.runs,
      ...ESTIMATES.flatMap((measure) => estimateCells(summary[measure] as Estimate)),
      ...PLAIN_FIGURES.map((figure) => decimal(summary[figure])),
    ];
  });
}

export function* boardRows(scenario: Scenario, { boards }: Tally): Generator<Cell[]> {
  const { levels } = scenario;
  for (let index = 0; levels && boards[index]; index++) {
    for (const row of summaryRows(onLevel(scenario, index), boards[index]))
      yield [levels.byIndex[index].name, ...row];
  }
}
