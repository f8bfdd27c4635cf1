import { isExact, type Scenario } from '../experiment/scenario.js';
import { MEASURES } from '../stats/measures.js';
import { summarise } from '../stats/summary.js';
import type { Totals } from '../stats/totals.js';
import { type Cell, decimal, estimateCells, estimateColumns } from './csv.js';

const PLAIN_FIGURES = ['final_sd', 'peak_mean', 'turns_mean'] as const;

export const SUMMARY_COLUMNS = ['species', 'runs', ...MEASURES.flatMap(estimateColumns), ...PLAIN_FIGURES];

/** A row for each species. */
export function summaryRows(scenario: Scenario, totals: Totals): Cell[][] {
  return scenario.species.map(({ name }, species) => {
    const summary = summarise(totals, species, isExact(scenario));
    return [
      name,
      summary.runs,
      ...MEASURES.flatMap((measure) => estimateCells(summary[measure])),
      ...PLAIN_FIGURES.map((figure) => decimal(summary[figure])),
    ];
  });
}

export function* boardRows(scenario: Scenario, boardTotals: Record<number, Totals>): Generator<Cell[]> {
  const { boards } = scenario;
  if (boards.kind === 'generated') return;
  for (let index = 0; boardTotals[index]; index++) {
    for (const row of summaryRows(scenario, boardTotals[index])) yield [boards.byIndex[index].name, ...row];
  }
}
