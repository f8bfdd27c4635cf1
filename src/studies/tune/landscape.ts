import { estimateIn } from '../../experiment/estimates.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { figureNamed } from '../../experiment/figure-names.js';
import type { SweptValue } from '../../experiment/spec.js';
import { goldenFraction } from '../../stats/arithmetic.js';
import type { Estimate } from '../../stats/intervals.js';
import type { TunePlan } from './plan.js';
import type { SearchedScenario } from './search.js';

/** As many as a page can plot. */
const MOST_POINTS = 5000;

/** A scenario as the search left it: a finalist by its confirming runs, and any other by the search's own. */
export interface LandscapePoint {
  readonly scenario: number;
  readonly swept: readonly SweptValue[];
  readonly runs: number;
  /** One for each target. */
  readonly estimates: readonly Estimate[];
  readonly is_ruled_out: boolean;
}

export function pointOf(
  { experiment, targets }: TunePlan,
  { evaluation, totals }: SearchedScenario,
): LandscapePoint {
  const scenario = scenarioOf(experiment, evaluation.number);
  return {
    scenario: scenario.number,
    swept: scenario.swept,
    runs: totals.runs,
    estimates: targets.map((target) => estimateIn(scenario, totals, figureNamed(scenario, target))),
    is_ruled_out: evaluation.verdict === 'misses',
  };
}

/** In order. Of too many, half are those that were played most, and half are spread over the rest. */
export function landscapeOf(plan: TunePlan, all: readonly SearchedScenario[]): LandscapePoint[] {
  const byRuns = all.toSorted(
    (a, b) =>
      Number(b.evaluation.isFinalist) - Number(a.evaluation.isFinalist) ||
      b.totals.runs - a.totals.runs ||
      shuffleKeyOf(a) - shuffleKeyOf(b),
  );
  const rest = byRuns.splice(MOST_POINTS / 2).sort((a, b) => shuffleKeyOf(a) - shuffleKeyOf(b));
  const kept = new Set([...byRuns, ...rest.slice(0, MOST_POINTS / 2)]);
  return all
    .filter((searched) => kept.has(searched))
    .map((searched) => pointOf(plan, searched))
    .map((point) => ({ ...point, estimates: point.estimates.map(rounded) }));
}

function shuffleKeyOf({ evaluation }: SearchedScenario): number {
  return goldenFraction(evaluation.number);
}

function rounded({ value, low, high }: Estimate): Estimate {
  const short = (part: number | null): number | null => (part === null ? null : Number(part.toPrecision(4)));
  return { value: short(value), low: short(low), high: short(high) };
}
