import { gridPosition, inOrderOfValue, numberAt } from '../../experiment/design.js';
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { isExact } from '../../experiment/scenario.js';
import { type RateCounts, rateDifferenceAt } from '../../stats/differences.js';
import { type Interval, jointQuantile } from '../../stats/intervals.js';
import { significantAmong } from '../../stats/ranks.js';
import { rateOf } from '../../stats/summary.js';
import { sumsOf } from '../../stats/totals.js';
import { mapTotals, type TotalsList, TotalsTable } from '../../stats/totals-table.js';
import type { Results } from '../../store/results.js';
import {
  type Basis,
  basisOf,
  chanceOfLead,
  measureFor,
  type Obstacle,
  type Standing,
  standingIn,
} from './verdict.js';

/** What an experiment says about balance. Every claim allows for the number of comparisons behind it. */
export interface Balance {
  readonly basis: Basis;
  /** The species whose fortunes vary most or, among equals, the strongest. Here a species is its index in the experiment's. */
  readonly focus: number;
  /** One for each scenario, in order. */
  readonly verdicts: readonly Verdict[];
  /** There is none with one species, or with fewer than two scenarios that can be judged. */
  readonly mostEven: MostEven | null;
  /** How many pairs of neighbouring scenarios can both be judged. A sample has no neighbours. */
  readonly steps: number;
  readonly largestSwing: Swing | null;
}

export interface Verdict {
  readonly isExact: boolean;
  /** Why the scenario cannot be judged, if it cannot. */
  readonly obstacle: Obstacle | null;
  /** The species that clearly takes more games than any other, if one does. */
  readonly winner: number | null;
}

export interface MostEven {
  readonly scenario: number;
  /** Its strongest species, and that one's share of the games that anyone takes. */
  readonly species: number;
  readonly share: Interval;
  /** The other scenarios that may in truth be as even. */
  readonly rivals: readonly number[];
}

/** A clear change in one species' figure between two scenarios that differ by one step of one key. */
export interface Swing {
  readonly key: string;
  readonly from: number;
  readonly to: number;
  readonly species: number;
  readonly before: Interval;
  readonly after: Interval;
  /** How many other steps may in truth be as large. */
  readonly rivals: number;
}

interface Judged extends Standing {
  readonly number: number;
  readonly isExact: boolean;
  /** By species: the figure that balance is judged by. */
  readonly rates: readonly RateCounts[];
}

interface Step {
  readonly key: string;
  readonly from: Judged;
  readonly to: Judged;
}

export async function balanceOf(results: Results): Promise<Balance> {
  const totals = totalsTableFor(results.experiment);
  for await (const { record } of results.scenarios()) totals.push(record.totals);
  return balanceIn(results.experiment, totals);
}

export function totalsTableFor({ measures, species, design }: Experiment): TotalsTable {
  return new TotalsTable(measures, species.length, design.count);
}

export function balanceIn(experiment: Experiment, list: TotalsList): Balance {
  const basis = basisOf(list);
  const all = mapTotals(list, (totals, index): Judged => {
    const exact = isExact(scenarioOf(experiment, index + 1));
    const rates = experiment.species.map((_, species) => {
      const { sum, size } = sumsOf(totals, { measure: measureFor(basis), species });
      return { successes: Number(sum), trials: size, isExact: exact };
    });
    return { ...standingIn(totals, basis, exact), number: index + 1, isExact: exact, rates };
  });
  const judged = all.filter(({ obstacle }) => !obstacle);
  const contests = experiment.species.length > 1 ? judged : [];
  const won = clearlyWon(contests);
  // With two species, the second's share of wins only mirrors the first's.
  const species =
    experiment.species.length === 2 && basis === 'win_share' ? [0] : [...experiment.species.keys()];
  const steps = experiment.design.blocks ? [] : [...stepsBetween(experiment, all)];
  return {
    basis,
    focus: species.length > 2 ? focusOf(all, species) : 0,
    verdicts: all.map(({ number, isExact, obstacle = null, order }) => ({
      isExact,
      obstacle,
      winner: won.has(number) ? order[0] : null,
    })),
    mostEven: contests.length > 1 ? mostEvenOf(contests) : null,
    steps: steps.length,
    largestSwing: largestSwingOf(steps, species),
  };
}

/** The scenario that a page opens on. */
export function featuredIn({ mostEven, verdicts }: Balance): number {
  return mostEven?.scenario ?? (verdicts.findIndex(({ obstacle }) => !obstacle) + 1 || 1);
}

function clearlyWon(contests: readonly Judged[]): Set<number> {
  const leads = contests.map((each) => ({
    number: each.number,
    pValue: chanceOfLead(each, each.order[1], each.isExact),
  }));
  return new Set(significantAmong(leads).map(({ number }) => number));
}

function focusOf(all: readonly Judged[], species: readonly number[]): number {
  const judged = all.filter(({ obstacle }) => !obstacle);
  const fortunes = species.map((index) => {
    const values = judged
      .map(({ rates }) => rates[index].successes / rates[index].trials)
      .sort((a, b) => a - b);
    const range = values.length > 0 ? values[values.length - 1] - values[0] : 0;
    return { index, range, games: all.reduce((sum, { taken }) => sum + taken[index], 0) };
  });
  return fortunes.sort((a, b) => b.range - a.range || b.games - a.games)[0].index;
}

/** The less its strongest species takes, the more even a game is. */
function mostEvenOf(contests: readonly Judged[]): MostEven {
  const strongest = ({ taken, order, games, isExact }: Judged): RateCounts => ({
    successes: taken[order[0]],
    trials: games,
    isExact,
  });
  const share = ({ taken, order, games }: Judged): number => taken[order[0]] / games;
  const best = contests.reduce((least, each) => (share(each) < share(least) ? each : least));
  // Any scenario might have come out best, and any species of a rival strongest, each on one side.
  const z = jointQuantile(((contests.length - 1) * best.taken.length) / 2);
  const rivals = contests.filter(
    (each) => each !== best && (rateDifferenceAt(strongest(best), strongest(each), z).low ?? 0) <= 0,
  );
  return {
    scenario: best.number,
    species: best.order[0],
    share: intervalOf(strongest(best)),
    rivals: rivals.map(({ number }) => number),
  };
}

function* stepsBetween({ design: { dimensions } }: Experiment, all: readonly Judged[]): Generator<Step> {
  const nextValues = dimensions.map(({ values }) => {
    const order = inOrderOfValue(values);
    return new Map(order.map((index, rank) => [index, order[rank + 1]]));
  });
  for (const from of all.filter(({ obstacle }) => !obstacle)) {
    const position = gridPosition(dimensions, from.number);
    for (const [axis, { key }] of dimensions.entries()) {
      const next = nextValues[axis].get(position[axis]);
      const to = next === undefined ? undefined : all[numberAt(dimensions, position.with(axis, next)) - 1];
      if (to && !to.obstacle) yield { key, from, to };
    }
  }
}

function largestSwingOf(steps: readonly Step[], species: readonly number[]): Swing | null {
  const z = jointQuantile(Math.max(steps.length * species.length, 1));
  let largest: { step: Step; species: number; size: number; least: number } | undefined;
  const mostSizes = new Float64Array(steps.length);
  for (const [at, step] of steps.entries()) {
    for (const index of species) {
      const { value, low, high } = rateDifferenceAt(
        step.from.rates[index],
        step.to.rates[index],
        z,
      ) as Interval;
      const [size, least] = [Math.abs(value), Math.max(low, -high)];
      mostSizes[at] = Math.max(mostSizes[at], high, -low);
      if (least > 0 && size > (largest?.size ?? 0)) largest = { step, species: index, size, least };
    }
  }
  if (!largest) return null;
  const { step, least } = largest;
  return {
    key: step.key,
    from: step.from.number,
    to: step.to.number,
    species: largest.species,
    before: intervalOf(step.from.rates[largest.species]),
    after: intervalOf(step.to.rates[largest.species]),
    rivals: mostSizes.filter((most) => most >= least).length - 1,
  };
}

/** A scenario that can be judged has trials. */
function intervalOf({ successes, trials, isExact = false }: RateCounts): Interval {
  return rateOf(successes, trials, isExact) as Interval;
}
