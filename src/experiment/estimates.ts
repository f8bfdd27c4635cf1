import type { RunLimits } from '../stats/bounds.js';
import type { Estimate } from '../stats/intervals.js';
import type { Figure } from '../stats/measures.js';
import { estimateOf } from '../stats/summary.js';
import type { Totals } from '../stats/totals.js';
import { isExact, type Scenario } from './scenario.js';

/** A figure of some of a scenario's runs, with its interval. */
export function estimateIn(scenario: Scenario, totals: Totals, figure: Figure): Estimate {
  return estimateOf(totals, figure, isExact(scenario), limitsOf(scenario));
}

export function limitsOf({ boards, game, turns, until }: Scenario): RunLimits {
  const squares = boards.shapes().reduce((most, { rows, columns }) => Math.max(most, rows * columns), 1);
  // A user's game may put creatures on one square, and may end a run whenever it likes.
  const isBuiltIn = typeof game.spec === 'string';
  return {
    squares,
    creatures: isBuiltIn ? squares : Infinity,
    leastTurns: isBuiltIn && until === 'last_turn' ? turns : 0,
    turns,
  };
}
