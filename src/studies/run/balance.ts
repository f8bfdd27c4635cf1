import { estimateIn, limitsOf } from '../../experiment/estimates.js';
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { isExact } from '../../experiment/scenario.js';
import { gridPosition, inOrderOfValue, numberAt } from '../../experiment/sweep-design.js';
import { UNBOUNDED } from '../../stats/bounds.js';
import { jointDifferences, type RateCounts, rateDifferenceAt } from '../../stats/differences.js';
import { type Interval, isKnown, jointQuantile } from '../../stats/intervals.js';
import {
  defaultMeasure,
  isContest,
  type LeadingName,
  type Obstacle,
  obstacleIn,
} from '../../stats/leading-figure.js';
import { type Figure, figuresOf, WIN_SHARE } from '../../stats/measures.js';
import type { MeanSample } from '../../stats/paired-means.js';
import { clearWinners, type Standing, standingIn } from '../../stats/species-lead.js';
import { rateOf } from '../../stats/summary.js';
import { sumsOf, type Totals } from '../../stats/totals.js';
import { mapTotals, type TotalsList } from '../../stats/totals-table.js';
import { type Extremes, extremesOf } from './extremes.js';

/**
 * What an experiment says of its leading figure. Every claim allows for the number of comparisons behind it.
 * A species is its index in the experiment's.
 */
export interface Balance extends LeadingName {
  /** One for each scenario, in order. */
  readonly verdicts: readonly ScenarioVerdict[];
  /** There is none outside a contest, or with fewer than two scenarios that can be judged. */
  readonly mostEven: MostEven | null;
  /** How many pairs of neighbouring scenarios can both be judged. A sample has no neighbours. */
  readonly steps: number;
  readonly largestSwing: Swing | null;
  /** Of the figure in focus. A contest's are among the scenarios that can be judged, if any can. */
  readonly extremes: Extremes | null;
}

export interface ScenarioVerdict {
  readonly isExact: boolean;
  /** Why the scenario cannot be judged, if it cannot. */
  readonly obstacle: Obstacle | null;
  /** In a contest, the species that clearly takes more games than any other, if one does. */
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

/** A clear change in a figure between two scenarios that differ by one step of one key. */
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

interface ScenarioSamples extends Omit<ScenarioVerdict, 'winner'> {
  readonly number: number;
  /** One for each figure that may lead. */
  readonly samples: readonly MeanSample[];
}

type Contest = ScenarioSamples & Standing;

interface Neighbours {
  readonly key: string;
  readonly from: ScenarioSamples;
  readonly to: ScenarioSamples;
}

/** The `chosen` figure leads, whether a rate or a mean. Without one, the default measure does, for any species. */
export function balanceIn(experiment: Experiment, list: TotalsList, chosen?: Figure): Balance {
  const figures = chosen ? [chosen] : defaultFigures(experiment, list);
  const leading = { ...figures[0], isHeadline: chosen !== undefined };
  const { measure, isHeadline } = leading;
  const all = mapTotals(list, (totals, index): ScenarioSamples => {
    const scenario = scenarioOf(experiment, index + 1);
    const [exact, bounds] = [isExact(scenario), measure.boundsIn?.(limitsOf(scenario)) ?? UNBOUNDED];
    return {
      number: index + 1,
      isExact: exact,
      obstacle: obstacleIn(totals, leading, exact),
      samples: figures.map((figure) => ({ sums: sumsOf(totals, figure), bounds, isExact: exact })),
    };
  });
  const contests = (isContest(leading, experiment.species.length) ? all : [])
    .filter(({ obstacle }) => !obstacle)
    .map((each) => ({ ...each, ...standingIn(list.at(each.number - 1) as Totals, measure) }));
  const winners = new Map(clearWinners(contests).map((winner, index) => [contests[index].number, winner]));
  const focus = figures[figures.length > 2 ? mostVaried(all) : 0];
  const compared = (contests.length > 0 ? contests : all).map(({ number }) => number);
  const steps = experiment.design.blocks ? [] : [...neighboursIn(experiment, all)];
  return {
    basis: measure.name,
    focus: focus.species,
    isHeadline,
    verdicts: all.map(({ number, isExact, obstacle }) => ({
      isExact,
      obstacle,
      winner: winners.get(number) ?? null,
    })),
    mostEven: contests.length > 1 ? mostEvenOf(contests) : null,
    steps: steps.length,
    largestSwing: largestSwingOf(experiment, list, steps, figures),
    extremes: extremesOf(experiment, list, focus, compared),
  };
}

function defaultFigures({ species }: Experiment, list: TotalsList): Figure[] {
  const measure = defaultMeasure(list);
  // With two species, the second's share of wins only mirrors the first's.
  return figuresOf(measure, measure === WIN_SHARE && species.length === 2 ? 1 : species.length);
}

/** The index of the figure that varies most between scenarios or, among equals, of the largest. */
function mostVaried(all: readonly ScenarioSamples[]): number {
  const judged = all.filter(({ obstacle }) => !obstacle);
  const spreads = all[0].samples.map((_, index) => {
    const values = judged
      .map(({ samples }) => Number(samples[index].sums.sum) / samples[index].sums.size)
      .sort((a, b) => a - b);
    const range = values.length > 0 ? values[values.length - 1] - values[0] : 0;
    const total = all.reduce((sum, { samples }) => sum + Number(samples[index].sums.sum), 0);
    return { index, range, total };
  });
  return spreads.sort((a, b) => b.range - a.range || b.total - a.total)[0].index;
}

/** The less its strongest species takes, the more even a game is. */
function mostEvenOf(contests: readonly Contest[]): MostEven {
  const strongest = ({ taken, order, games, isExact }: Contest): RateCounts => ({
    successes: taken[order[0]],
    trials: games,
    isExact,
  });
  const share = ({ taken, order, games }: Contest): number => taken[order[0]] / games;
  const best = contests.reduce((least, each) => (share(each) < share(least) ? each : least));
  // Any scenario might have come out best, and any species of a rival strongest, each on one side.
  const z = jointQuantile(((contests.length - 1) * best.taken.length) / 2);
  const rivals = contests.filter(
    (each) => each !== best && (rateDifferenceAt(strongest(best), strongest(each), z).low ?? 0) <= 0,
  );
  return {
    scenario: best.number,
    species: best.order[0],
    share: rateOf(best.taken[best.order[0]], best.games, best.isExact) as Interval,
    rivals: rivals.map(({ number }) => number),
  };
}

function* neighboursIn(
  { design: { dimensions } }: Experiment,
  all: readonly ScenarioSamples[],
): Generator<Neighbours> {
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

function largestSwingOf(
  experiment: Experiment,
  list: TotalsList,
  steps: readonly Neighbours[],
  figures: readonly Figure[],
): Swing | null {
  const differenceOf = jointDifferences(figures[0].measure.kind, steps.length * figures.length);
  let largest: { step: Neighbours; figure: Figure; size: number; least: number } | undefined;
  const mostSizes = new Float64Array(steps.length);
  for (const [at, step] of steps.entries()) {
    for (const [index, figure] of figures.entries()) {
      const difference = differenceOf(step.from.samples[index], step.to.samples[index]);
      if (!isKnown(difference)) continue;
      const { value, low, high } = difference;
      const [size, least] = [Math.abs(value), Math.max(low, -high)];
      mostSizes[at] = Math.max(mostSizes[at], high, -low);
      if (least > 0 && size > (largest?.size ?? 0)) largest = { step, figure, size, least };
    }
  }
  if (!largest) return null;
  const { step, figure, least } = largest;
  const estimateAt = (number: number): Interval =>
    estimateIn(scenarioOf(experiment, number), list.at(number - 1) as Totals, figure) as Interval;
  return {
    key: step.key,
    from: step.from.number,
    to: step.to.number,
    species: figure.species,
    before: estimateAt(step.from.number),
    after: estimateAt(step.to.number),
    rivals: mostSizes.filter((most) => most >= least).length - 1,
  };
}
