import { type Estimate, isKnown, wilsonInterval, Z_95 } from './intervals.js';
import { type Measure, WIN_SHARE } from './measures.js';
import type { Totals } from './totals.js';

/** Checks are this far apart, so a scenario ends at most a fifth past the runs that it needed. */
const CHECK_SPACING = 1.2;

/**
 * Whether both bounds of every rate's interval are within `precision` of the rate.
 * What is precise at one precision must be so at any coarser one: reusing runs relies on it.
 */
export function isPrecise(totals: Totals, measures: readonly Measure[], precision: number): boolean {
  return measures
    .filter((measure) => measure.kind === 'rate' && measure !== WIN_SHARE)
    .flatMap(({ name }) => totals.sums[name])
    .every(({ size, sum }) => reachOf(wilsonInterval(Number(sum), size)) <= precision);
}

/**
 * The first run count past `runs` at which precision is checked. Checks fall on whole passes, so that loaded boards
 * have all been played equally often. They fall on the same counts at every precision, so that a finer one
 * cannot stop before a coarser one did.
 */
export function nextCheck(runs: number, precision: number, runsPerPass: number): number {
  // Even a rate of 0 takes this many.
  const least = Math.max(runs + 1, Z_95 * Z_95 * (1 / precision - 1));
  let passes = 1;
  while (passes * runsPerPass < least) passes = Math.max(passes + 1, Math.floor(passes * CHECK_SPACING));
  return passes * runsPerPass;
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
