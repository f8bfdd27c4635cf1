import { type Curves, mergeCurves } from './curves.js';
import { addDistributions, type Distributions, distributionsOf } from './distributions.js';
import { addFolds, FOLDS, type Fold, foldOf } from './folds.js';
import type { Measure } from './measures.js';
import type { Outcomes } from './outcomes.js';
import { addTotals, type Totals, totalsOfGroups } from './totals.js';

/**
 * What is kept of a stretch of runs, as integers in plain JSON.
 * So it adds up to the same, however the runs were cut into batches.
 */
export interface Tally {
  readonly totals: Totals;
  /** The passes over the boards are dealt to these in turn. Format 1 has none. */
  readonly folds?: readonly Fold[];
  readonly distributions: Distributions;
  /** By the index of a loaded board. */
  readonly boards: Record<number, Totals>;
}

export interface TallyWithCurves extends Tally {
  readonly curves: Curves;
}

export interface Tallied {
  readonly measures: readonly Measure[];
  readonly firstRun: number;
  /** How many loaded boards the runs go round, if they do. */
  readonly levels: number | undefined;
}

export function tallyOf(outcomes: Outcomes, { measures, firstRun, levels }: Tallied): Tally {
  const passes = Array.from({ length: FOLDS }, (): number[] => []);
  const byBoard = new Map<number, number[]>();
  for (let slot = 0; slot < outcomes.runs; slot++) {
    const before = firstRun - 1 + slot;
    passes[Math.floor(before / (levels ?? 1)) % FOLDS].push(slot);
    if (levels && !byBoard.get(before % levels)?.push(slot)) byBoard.set(before % levels, [slot]);
  }
  const boards = totalsOfGroups(measures, outcomes, [...passes, ...byBoard.values()]);
  const folds = boards.splice(0, FOLDS);
  return {
    totals: folds.reduce(addTotals),
    folds: folds.map((totals) => foldOf(measures, totals)),
    distributions: distributionsOf(outcomes, firstRun),
    boards: Object.fromEntries([...byBoard.keys()].map((board, index) => [board, boards[index]])),
  };
}

/** `later` must come from later runs than `earlier`. Both are used up. */
export function addTallies(earlier: Tally, later: Tally): Tally {
  const { distributions, boards } = earlier;
  addDistributions(distributions, later.distributions);
  for (const [key, totals] of Object.entries(later.boards)) {
    const board = Number(key);
    boards[board] = boards[board] ? addTotals(boards[board], totals) : totals;
  }
  return {
    totals: addTotals(earlier.totals, later.totals),
    folds: earlier.folds && later.folds && addFolds(earlier.folds, later.folds),
    distributions,
    boards,
  };
}

export function addTalliesWithCurves(earlier: TallyWithCurves, later: TallyWithCurves): TallyWithCurves {
  return { ...addTallies(earlier, later), curves: mergeCurves(earlier.curves, later.curves) };
}
