import { type Estimate, isKnown, wilsonInterval, Z_95 } from './intervals.js';
import type { Totals } from './totals.js';

/** Checks are this far apart, so a scenario ends at most a fifth past the runs that it needed. */
const CHECK_SPACING = 1.2;

/** Whether both bounds of every survival, win and lead interval are within `precision` of the rate. */
export function isPrecise({ runs, species }: Totals, precision: number): boolean {
  const isNarrow = (successes: number): boolean => reachOf(wilsonInterval(successes, runs)) <= precision;
  return species.every(({ survivals, wins, leads }) => [survivals, wins, leads].every(isNarrow));
}

/**
 * The first run count past `runs` at which precision is checked.
 * Checks fall on whole rounds, so that loaded boards have all been played equally often.
 */
export function nextCheck(runs: number, precision: number, runsPerRound: number): number {
  // Even a rate of 0 takes this many.
  let rounds = Math.ceil((Z_95 * Z_95 * (1 / precision - 1)) / runsPerRound);
  while (rounds * runsPerRound <= runs) rounds = Math.max(rounds + 1, Math.floor(rounds * CHECK_SPACING));
  return rounds * runsPerRound;
}

/** Whether this many runs are enough whatever they show, so that there is no use in planning more. */
export function isSurelyPrecise(runs: number, precision: number): boolean {
  const zSquared = Z_95 * Z_95;
  const widestMargin = (Z_95 * Math.sqrt(runs + zSquared)) / 2 / (runs + zSquared);
  const largestShift = zSquared / 2 / (runs + zSquared);
  return widestMargin + largestShift < precision;
}

/** The most runs that any rate takes to be known to ±`precision`, give or take a few. */
export function runsForPrecision(precision: number): number {
  return Math.ceil((Z_95 / 2 / precision) ** 2);
}

/** How far the farther bound is from the value. */
export function reachOf(estimate: Estimate): number {
  return isKnown(estimate)
    ? Math.max(estimate.value - estimate.low, estimate.high - estimate.value)
    : Infinity;
}
