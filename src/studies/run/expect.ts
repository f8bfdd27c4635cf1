import { estimateIn, limitsOf } from '../../experiment/estimates.js';
import type { Applied } from '../../experiment/expectations.js';
import { figureNamed } from '../../experiment/figure-names.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { Expectation, SweptValue } from '../../experiment/spec.js';
import { squared } from '../../stats/arithmetic.js';
import { type Estimate, isKnown, Z_95 } from '../../stats/intervals.js';
import { growthToClear, sampledMean } from '../../stats/means.js';
import { boundsOf } from '../../stats/measures.js';
import { sumsOf, type Totals } from '../../stats/totals.js';

/** Fewer runs than this say too little about the value to ask for only a few more. */
const LEAST_RUNS_TO_ASK_FOR = 100;

export interface ExpectationCheck extends Expectation {
  readonly scenario: number;
  readonly swept: readonly SweptValue[];
  readonly estimate: Estimate;
  /** It holds only if the whole interval is inside the bounds, and is outside only if the whole interval is. */
  readonly verdict: 'holds' | 'outside' | 'too few runs';
  /** For too few runs: about what `runs` would settle it, if any would. */
  readonly runsNeeded: number | null;
}

export interface Gate {
  readonly holds: boolean;
  /** One for each expectation in each scenario or, with `@LEVEL`, on each such board. */
  readonly checks: number;
  readonly unmet: readonly ExpectationCheck[];
}

export function checkExpectation({ expectation, scenario, totals }: Applied): ExpectationCheck {
  const { min = -Infinity, max = Infinity } = expectation;
  const estimate = estimateIn(scenario, totals, figureNamed(scenario, expectation));
  const found = {
    ...expectation,
    scenario: scenario.number,
    swept: scenario.swept,
    estimate,
    runsNeeded: null,
  };
  if (isKnown(estimate) && estimate.low >= min && estimate.high <= max) return { ...found, verdict: 'holds' };
  if (isKnown(estimate) ? estimate.high < min || estimate.low > max : isExact(scenario)) {
    return { ...found, verdict: 'outside' };
  }
  const boards = expectation.level === undefined ? scenario.boards.pass : 1;
  const runs = Math.max(runsToSettle(expectation, scenario, totals), LEAST_RUNS_TO_ASK_FOR) / boards;
  return { ...found, verdict: 'too few runs', runsNeeded: Number.isFinite(runs) ? roundUp(runs) : null };
}

/** If the value stays where it is, when the interval will have drawn clear of every bound that it now straddles. */
function runsToSettle(expectation: Expectation, scenario: Scenario, totals: Totals): number {
  const { min, max } = expectation;
  const figure = figureNamed(scenario, expectation);
  const estimate = estimateIn(scenario, totals, figure);
  if (!isKnown(estimate)) return Infinity;
  const { value, low, high } = estimate;
  const { measure } = figure;
  const sums = sumsOf(totals, figure);
  const mean = sampledMean(sums, boundsOf(measure, limitsOf(scenario)));
  const runsToClear = (bound: number): number =>
    mean
      ? totals.runs * growthToClear(mean, bound)
      : ((totals.runs / sums.size) * squared(Z_95) * bound * (1 - bound)) / squared(bound - value);
  const straddled = [
    min !== undefined && low < min ? [min] : [],
    max !== undefined && high > max ? [max] : [],
  ].flat();
  const isBelow = min !== undefined && value < min;
  if (isBelow || (max !== undefined && value > max)) return runsToClear(isBelow ? min : (max as number));
  return Math.max(...straddled.map(runsToClear));
}

/** To two digits. */
function roundUp(runs: number): number {
  let unit = 1;
  while (runs >= 100 * unit) unit *= 10;
  return Math.ceil(runs / unit) * unit;
}
