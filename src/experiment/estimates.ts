import type { RunLimits } from '../stats/bounds.js';
import type { Estimate } from '../stats/intervals.js';
import type { Figure } from '../stats/measures.js';
import { estimateOf } from '../stats/summary.js';
import type { Totals } from '../stats/totals.js';
import { dealtOnto } from './boards/populated.js';
import { memoised } from './memoise.js';
import { isExact, type Scenario } from './scenario.js';
import type { Levels, LoadedBoard } from './spec.js';

/** A figure of some of a scenario's runs, with its interval. */
export function estimateIn(scenario: Scenario, totals: Totals, figure: Figure): Estimate {
  return estimateOf(totals, figure, isExact(scenario), limitsOf(scenario));
}

/** The scenario as far as one of its loaded boards goes, for the limits of that board's runs. */
export function onLevel(scenario: Scenario, index: number): Scenario {
  return { ...scenario, levels: { count: 1, byIndex: [(scenario.levels as Levels).byIndex[index]] } };
}

export function limitsOf({ board, boards, levels, game, turns, until }: Scenario): RunLimits {
  const [largest, fullest] = levels ? extremesOf(levels.byIndex) : [boards.shapeOf(1), boards.shapeOf(1)];
  return game.limitsOf({
    turns,
    until,
    squares: largest.rows * largest.columns,
    creatures: fullest.creatures + (levels ? dealtOnto(largest, board) : 0),
  });
}

/** The board with the most squares, and the one with the most creatures. */
export const extremesOf = memoised((byIndex: Levels['byIndex']): readonly LoadedBoard[] => {
  const withMost = (count: (board: LoadedBoard) => number): LoadedBoard =>
    Object.values(byIndex)
      .filter(Boolean)
      .reduce((best, board) => (count(board) > count(best) ? board : best));
  return [withMost(({ rows, columns }) => rows * columns), withMost(({ creatures }) => creatures)];
});
