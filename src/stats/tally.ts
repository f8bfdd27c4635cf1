import { type Curves, mergeCurves } from './curves.js';
import { addDistributions, type Distributions } from './distributions.js';
import { addTotals, type Totals } from './totals.js';

/**
 * All that is kept of a stretch of runs, as integers in plain JSON.
 * So it adds up to the same, however the runs were cut into batches.
 */
export interface Tally {
  readonly totals: Totals;
  readonly distributions: Distributions;
  curves: Curves;
  /** By the index of a loaded board. */
  readonly boards: Record<number, Totals>;
}

/** `later` must come from later runs than `into`, and is used up. */
export function addTally(into: Tally, later: Tally): void {
  addTotals(into.totals, later.totals);
  addDistributions(into.distributions, later.distributions);
  into.curves = mergeCurves(into.curves, later.curves);
  for (const [key, totals] of Object.entries(later.boards)) {
    const board = Number(key);
    if (into.boards[board]) addTotals(into.boards[board], totals);
    else into.boards[board] = totals;
  }
}
