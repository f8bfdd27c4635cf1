import type { Expectation, Experiment, SweptValue } from '../experiment/experiment.js';
import { boardCount, isExact, mostSquares } from '../experiment/scenario.js';
import { grouped } from '../input/words.js';
import { type Estimate, isKnown, MIN_NON_ZERO_VALUES, Z_95 } from '../stats/intervals.js';
import { withInterval } from '../stats/phrases.js';
import { isPrecise } from '../stats/precision.js';
import { countsOf, estimateOf } from '../stats/summary.js';
import type { Results, ScenarioResult } from '../store/results.js';
import { estimateForVerdict } from './verdict-estimate.js';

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
  /** One for each expectation in each scenario. */
  readonly checks: number;
  readonly unmet: readonly ExpectationCheck[];
}

/** Checks an experiment's `expect` against its results. */
export async function checkExpectations(results: Results): Promise<Gate> {
  const { expect } = results.manifest;
  const unmet: ExpectationCheck[] = [];
  let checks = 0;
  for await (const result of expect.length > 0 ? results.scenarios() : []) {
    checks += expect.length;
    unmet.push(
      ...expect.map((expectation) => check(expectation, result)).filter(({ verdict }) => verdict !== 'holds'),
    );
  }
  return { holds: unmet.length === 0, checks, unmet };
}

/** The scenarios that ran out of `runs` before they reached the experiment's `precision`. */
export async function scenariosAtCap(results: Results): Promise<number[]> {
  const { precision } = results.experiment;
  const capped: number[] = [];
  if (precision === null) return capped;
  for await (const { scenario, record } of results.scenarios()) {
    if (!isExact(scenario) && !isPrecise(record.totals, precision)) capped.push(scenario.number);
  }
  return capped;
}

export function describeBounds({ measure, min, max }: Expectation): string {
  const asTyped = (bound: number): string =>
    measure === 'final_mean' ? `${bound}` : `${Number((100 * bound).toPrecision(12))}%`;
  const [low, high] = [min, max].map((bound) => (bound === undefined ? undefined : asTyped(bound)));
  if (low && high) return `${low} to ${high}`;
  return low ? `at least ${low}` : `at most ${high}`;
}

export function describeCheck(unmet: ExpectationCheck, { precision }: Experiment): string {
  const { species, measure, estimate, verdict, runsNeeded } = unmet;
  const value = estimate.value === null ? 'unknown' : withInterval(measure, estimate);
  const found = `${species}.${measure} is ${value}, expected ${describeBounds(unmet)}: ${verdict}`;
  if (verdict === 'outside') return found;
  if (runsNeeded === null) return `${found} to say, or to guess how many would do`;
  return `${found} to say; about ${grouped(runsNeeded)} would do${precision === null ? '' : ', if `precision` does not end it sooner'}`;
}

function check(expectation: Expectation, result: ScenarioResult): ExpectationCheck {
  const { scenario, record } = result;
  const { measure, min = -Infinity, max = Infinity } = expectation;
  const species = scenario.species.findIndex(({ name }) => name === expectation.species);
  const estimate = estimateForVerdict(scenario, record.totals, expectation.species, measure);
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
  const runs =
    Math.max(runsToSettle(expectation, result, species), LEAST_RUNS_TO_ASK_FOR) / boardCount(scenario);
  return { ...found, verdict: 'too few runs', runsNeeded: Number.isFinite(runs) ? roundUp(runs) : null };
}

/** If the value stays where it is, when the interval will have drawn clear of every bound that it now straddles. */
function runsToSettle(
  { measure, min, max }: Expectation,
  { scenario, record }: ScenarioResult,
  species: number,
): number {
  const { totals } = record;
  const estimate = estimateOf(totals, species, measure, isExact(scenario));
  if (!isKnown(estimate)) {
    if (measure !== 'final_mean') return Infinity;
    const { survivals } = totals.species[species];
    const untilBounded =
      survivals === 0 && !min ? (Z_95 ** 2 * mostSquares(scenario)) / (max ?? 0) : Infinity;
    return Math.min((totals.runs * MIN_NON_ZERO_VALUES) / survivals, untilBounded);
  }
  const { value, low, high } = estimate;
  const runsToClear = (bound: number): number => {
    if (measure === 'final_mean') return totals.runs * ((high - value) / (bound - value)) ** 2;
    const [, trials] = countsOf(totals, species, measure);
    return ((totals.runs / trials) * Z_95 ** 2 * bound * (1 - bound)) / (bound - value) ** 2;
  };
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
  const unit = 10 ** Math.max(Math.floor(Math.log10(runs)) - 1, 0);
  return Math.ceil(runs / unit) * unit;
}
