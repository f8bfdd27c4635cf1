import {
  type Estimate,
  exactly,
  type Sample,
  standardDeviation,
  studentInterval,
  wilsonInterval,
} from './intervals.js';
import { MEASURES, type Measure, type Rate } from './measures.js';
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

/** A rate as its successes and its trials. */
export function countsOf(totals: Totals, species: number, rate: Rate): [number, number] {
  const { runs, decided } = totals;
  const { survivals, wins, leads } = totals.species[species];
  if (rate === 'win_share') return [wins, decided];
  return [
    { survival_rate: survivals, win_rate: wins, lead_rate: leads, undecided_rate: runs - decided }[rate],
    runs,
  ];
}

export function finalsOf({ runs, species }: Totals, index: number): Sample {
  return { size: runs, sum: species[index].finalSum, squares: species[index].finalSquares };
}

export function estimateOf(totals: Totals, species: number, measure: Measure, isExact: boolean): Estimate {
  if (measure !== 'final_mean') return rateOf(...countsOf(totals, species, measure), isExact);
  const finals = finalsOf(totals, species);
  return isExact
    ? exactly(finals.sum / finals.size)
    : studentInterval(finals, totals.species[species].survivals);
}

export function summarise(totals: Totals, species: number, isExact: boolean): Summary {
  const estimates = MEASURES.map((measure) => [measure, estimateOf(totals, species, measure, isExact)]);
  return {
    runs: totals.runs,
    ...(Object.fromEntries(estimates) as Record<Measure, Estimate>),
    final_sd: standardDeviation(finalsOf(totals, species)),
    peak_mean: totals.species[species].peakSum / totals.runs,
    turns_mean: totals.turnsSum / totals.runs,
  };
}
