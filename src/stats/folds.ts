import { squared } from './arithmetic.js';
import { addExactly, type ExactSum } from './exact-sum.js';
import { estimatedIn, type Measure } from './measures.js';
import type { Totals } from './totals.js';

/**
 * Runs are split into this many folds, whose errors are independent. Two would be enough to take the noise out of an
 * effect. But scenarios share their seeds, so their errors are correlated, and it takes more to estimate what is left.
 */
export const FOLDS = 8;

/** For each of `estimatedFigures` in turn: in how many of a fold's runs it is known, and its sum. Empty without runs. */
export type Fold = readonly ExactSum[];

export function foldOf(measures: readonly Measure[], { runs, sums }: Totals): Fold {
  const fold: ExactSum[] = [];
  for (const { name } of runs > 0 ? estimatedIn(measures) : []) {
    for (const { size, sum } of sums[name]) fold.push(size, sum);
  }
  return fold;
}

export function addFolds(a: readonly Fold[], b: readonly Fold[]): Fold[] {
  return a.map((own, fold) =>
    own.length === 0 ? b[fold] : own.map((term, at) => addExactly(term, b[fold][at] ?? 0)),
  );
}

/**
 * Each fold's part in the error of a figure's mean, scaled so that their squares add up to its variance.
 * Undefined if fewer than two folds know the figure, since one cannot show its own noise.
 */
export function noiseIn(folds: readonly Fold[], figure: number): number[] | undefined {
  const [sizes, sums] = [0, 1].map((part) => folds.map((fold) => Number(fold[2 * figure + part] ?? 0)));
  if (sizes.filter(Boolean).length < 2) return undefined;
  const size = sizes.reduce((total, term) => total + term);
  const mean = sums.reduce((total, term) => total + term) / size;
  const freedom = 1 - sizes.reduce((total, term) => total + squared(term / size), 0);
  return sums.map((sum, fold) => (sum - mean * sizes[fold]) / size / Math.sqrt(freedom));
}
