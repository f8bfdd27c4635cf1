import type { Bounds, RunLimits } from './bounds.js';
import { type Estimate, exactly, standardDeviation, wilsonInterval } from './intervals.js';
import { meanInterval } from './means.js';
import { boundsOf, FINAL_MEAN, type Figure, PEAK_MEAN, SUMMARY_MEASURES, TURNS_MEAN } from './measures.js';
import type { Sums } from './sums.js';
import { meanOf, sumsOf, type Totals } from './totals.js';

/** One species' figures, named as the columns of summary.csv are. */
export interface Summary {
  readonly runs: number;
  readonly survival_rate: Estimate;
  readonly win_rate: Estimate;
  readonly win_share: Estimate;
  readonly lead_rate: Estimate;
  readonly undecided_rate: Estimate;
  readonly final_mean: Estimate;
  readonly final_sd: number | null;
  readonly peak_mean: number;
  readonly turns_mean: number;
}

/** One measure's figures, named as the columns of measures.csv are. */
export interface MeasureSummary {
  /** Those in which it is known. */
  readonly runs: number;
  readonly mean: number | null;
  readonly low: number | null;
  readonly high: number | null;
  readonly sd: number | null;
  readonly min: number | null;
  readonly max: number | null;
}

/** `isExact` means that the runs are all there is, not a sample, so nothing is uncertain. */
export function rateOf(successes: number, trials: number, isExact: boolean): Estimate {
  const estimate = wilsonInterval(successes, trials);
  return isExact ? exactly(estimate.value) : estimate;
}

export function estimateOf(totals: Totals, figure: Figure, isExact: boolean, limits: RunLimits): Estimate {
  const { measure, species } = figure;
  const sums = sumsOf(totals, figure);
  if (isExact) return exactly(meanOf(totals, measure, species));
  if (measure.kind === 'rate') return wilsonInterval(Number(sums.sum), sums.size);
  return meanInterval(sums, boundsOf(measure, limits));
}

export function summarise(totals: Totals, species: number, isExact: boolean, limits: RunLimits): Summary {
  const estimates = SUMMARY_MEASURES.map((measure) => [
    measure.name,
    estimateOf(totals, { measure, species }, isExact, limits),
  ]);
  return {
    runs: totals.runs,
    ...Object.fromEntries(estimates),
    final_sd: deviationOf(totals, { measure: FINAL_MEAN, species }),
    peak_mean: meanOf(totals, PEAK_MEAN, species),
    turns_mean: meanOf(totals, TURNS_MEAN),
  };
}

export function summariseMeasure(
  totals: Totals,
  figure: Figure,
  isExact: boolean,
  limits: RunLimits,
): MeasureSummary {
  const { size, sum, spread } = sumsOf(totals, figure);
  const { value: mean, low, high } = estimateOf(totals, figure, isExact, limits);
  const isRate = figure.measure.kind === 'rate' && size > 0;
  const { min = null, max = null } = isRate
    ? { min: Number(sum === size), max: Number(sum !== 0) }
    : (spread ?? {});
  return { runs: size, mean, low, high, sd: deviationOf(totals, figure), min, max };
}

/** Of values that are no measure's, such as those of a series at one turn. */
export function summariseMean(sums: Sums, bounds: Bounds): MeasureSummary {
  const { size, sum, spread } = sums;
  const { value: mean, low, high } = meanInterval(sums, bounds);
  const sd = spread ? standardDeviation({ size, sum, squares: spread.squares }) : null;
  return { runs: size, mean, low, high, sd, min: spread?.min ?? null, max: spread?.max ?? null };
}

function deviationOf(totals: Totals, figure: Figure): number | null {
  const { size, sum, spread } = sumsOf(totals, figure);
  const squares = figure.measure.kind === 'rate' ? sum : spread?.squares;
  return squares === undefined ? null : standardDeviation({ size, sum, squares });
}
