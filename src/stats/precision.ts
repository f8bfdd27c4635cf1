import { squared } from './arithmetic.js';
import { type Estimate, isKnown, wilsonInterval, Z_95 } from './intervals.js';
import type { Measure } from './measures.js';
import type { Sums } from './sums.js';
import type { Totals } from './totals.js';

/** Checks are this far apart, so a scenario ends at most a fifth past the runs that it needed. */
const CHECK_SPACING = 1.2;

/** A rate that is surely known in fewer of the runs than this is not waited for. */
export const RARELY_KNOWN = 0.01;

/**
 * Whether every rate is within `precision`, or is too rarely known to wait for.
 * What is precise at one precision must be so at any coarser one, whatever the cap: reusing runs relies on it.
 */
export function isPrecise(totals: Totals, measures: readonly Measure[], precision: number): boolean {
  return measures
    .filter(({ kind }) => kind === 'rate')
    .flatMap(({ name }) => totals.sums[name])
    .every((sums) => isWithin(sums, precision) || isRarelyKnown(sums, totals.runs));
}

/** Whether both bounds of a rate's interval are within `precision` of the rate. */
export function isWithin({ size, sum }: Sums, precision: number): boolean {
  return reachOf(wilsonInterval(Number(sum), size)) <= precision;
}

/** As a share of wins is, where almost no game is decided. */
export function isRarelyKnown({ size }: Sums, runs: number): boolean {
  return (wilsonInterval(size, runs).high ?? 1) < RARELY_KNOWN;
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
  // The fewest runs that a rate can be known in, and still be waited for.
  const known = Math.max(runs * RARELY_KNOWN - Z_95 * Math.sqrt(runs * RARELY_KNOWN), 0);
  const zSquared = Z_95 * Z_95;
  const widestMargin = (Z_95 * Math.sqrt(known + zSquared)) / 2 / (known + zSquared);
  const largestShift = zSquared / 2 / (known + zSquared);
  return widestMargin + largestShift < precision;
}

/** The most runs that a rate of all runs takes to be known to ±`precision`, give or take a few. */
export function runsForPrecision(precision: number): number {
  return Math.ceil(squared(Z_95 / 2 / precision));
}

/** How far the farther bound is from the value. */
export function reachOf(estimate: Estimate): number {
  return isKnown(estimate)
    ? Math.max(estimate.value - estimate.low, estimate.high - estimate.value)
    : Infinity;
}
