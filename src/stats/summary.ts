import { type Estimate, exactly, standardDeviation, studentInterval, wilsonInterval } from './intervals.js';
import type { Measure } from './measures.js';
import type { Totals } from './totals.js';

/** One species' figures, named as the columns of summary.csv are. */
export interface Summary extends Readonly<Record<Measure, Estimate>> {
  readonly runs: number;
  readonly final_sd: number | null;
  readonly peak_mean: number;
  readonly turns_mean: number;
}

/** `isExact` means that the runs are all there is, not a sample, so nothing is uncertain. */
export function rateOf(successes: number, trials: number, isExact: boolean): Estimate {
  const estimate = wilsonInterval(successes, trials);
  return isExact ? exactly(estimate.value) : estimate;
}

export function summarise(totals: Totals, species: number, isExact: boolean): Summary {
  const { runs, decided, turnsSum } = totals;
  const { survivals, wins, leads, finalSum, finalSquares, peakSum } = totals.species[species];
  const finals = { size: runs, sum: finalSum, squares: finalSquares };
  return {
    runs,
    survival_rate: rateOf(survivals, runs, isExact),
    win_rate: rateOf(wins, runs, isExact),
    win_share: rateOf(wins, decided, isExact),
    lead_rate: rateOf(leads, runs, isExact),
    undecided_rate: rateOf(runs - decided, runs, isExact),
    final_mean: isExact ? exactly(finalSum / runs) : studentInterval(finals, survivals),
    final_sd: standardDeviation(finals),
    peak_mean: peakSum / runs,
    turns_mean: turnsSum / runs,
  };
}
