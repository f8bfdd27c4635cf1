import { limitsOf } from '../../experiment/estimates.js';
import { figureNamed } from '../../experiment/figure-names.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { cautiousMean, cautiousRate, quantileForTail } from '../../stats/conservative-intervals.js';
import { FALSE_CLAIMS } from '../../stats/differences.js';
import { cumulativeAt } from '../../stats/distributions.js';
import type { Interval } from '../../stats/intervals.js';
import { boundsOf, type Figure, UNDECIDED_RATE } from '../../stats/measures.js';
import { isRarelyKnown } from '../../stats/precision.js';
import type { Tally } from '../../stats/tally.js';
import { countOf, meanOf, sumsOf, type Totals } from '../../stats/totals.js';
import type { TunePlan } from './plan.js';
import { bandOf, scaleOf, type Target } from './targets.js';

/** Shares of full games that differ by less than this count as alike. */
const FULL_SHARE_STEP = 0.05;
const MOST_OPENING_TURNS = 10;
/** So that an exact figure at the very edge of the tolerance is not lost to rounding. */
const ROUNDING = 1e-12;

/** `rarely known` is for a figure that almost no game has, such as a share of wins where none is decided. */
export type TuneVerdict = 'reaches' | 'misses' | 'too few runs' | 'rarely known';

/** What some runs of a scenario show. */
export interface Evidence {
  readonly totals: Totals;
  /** The games that were decided after their opening. */
  readonly fullGames: number;
  /** The undecided games that were found to repeat themselves. */
  readonly loops: Tally['loops'];
}

/** How a scenario stands against the targets. */
export interface Evaluation {
  readonly number: number;
  readonly isFinalist: boolean;
  readonly verdict: TuneVerdict;
  /** How far it is outside its worst target's band, or inside if negative, with the least and the most that can be. */
  readonly excess: Interval;
  /** For each target, the interval by which a finalist reaches it or not. */
  readonly verdictBounds?: readonly Interval[];
  /** The figure with a `max` or `min`, signed so that more is better, or 0 if there is none. */
  readonly objective: Interval;
  /** The share of its games that were decided after their opening. */
  readonly fullShare: number;
  /** The share of its games that were found to repeat themselves, which no number of turns would decide. */
  readonly looping: number;
}

/** Evaluates scenarios so that each claim of the search is false in at most 5% of searches. */
export class Evaluator {
  private readonly extreme: Target | undefined;
  private readonly missQuantile: number;

  constructor(private readonly plan: TunePlan) {
    const { targets, searchLooks, confirmingLooks } = plan;
    this.extreme = targets.find(({ extreme }) => extreme);
    // For "nothing reaches" to be false, one given scenario that reaches must be ruled out: at any look, on either side
    // of any target. The number of scenarios makes no difference.
    const chances = 2 * targets.length * (searchLooks.length + confirmingLooks.length);
    this.missQuantile = quantileForTail(FALSE_CLAIMS / chances);
  }

  /**
   * For "reached" to be false, any finalist may be lucky at any look. Brackets take 1/4, 1/12, 1/24… of the allowance.
   * That leaves half of it spare, since the far tails of the intervals are only approximate.
   */
  reachQuantile(bracket: number, finalists: number): number {
    const chances = 2 * bracket * (bracket + 1) * finalists * this.plan.confirmingLooks.length;
    return quantileForTail(FALSE_CLAIMS / chances);
  }

  /** Only a finalist has a `reachQuantile`. For any other, `reaches` only guides the search and is never reported. */
  evaluate(
    scenario: Scenario,
    { totals, fullGames, loops = 0 }: Evidence,
    reachQuantile?: number,
  ): Evaluation {
    const { targets } = this.plan;
    const figures = targets.map((target) => figureNamed(scenario, target));
    const [forMiss, forReach] = [this.missQuantile, reachQuantile ?? this.missQuantile].map((quantile) =>
      figures.map((figure) => cautiousEstimate(scenario, totals, figure, quantile)),
    );
    const excess = { ...this.excessOf(forMiss), high: this.excessOf(forReach).high };
    const isRare = figures
      .map((figure) => sumsOf(totals, figure))
      .some((sums) => sums.size === 0 || isRarelyKnown(sums, totals.runs));
    const unlessMissed = isRare ? 'rarely known' : excess.high <= ROUNDING ? 'reaches' : 'too few runs';
    return {
      number: scenario.number,
      isFinalist: reachQuantile !== undefined,
      verdict: excess.low > ROUNDING ? 'misses' : unlessMissed,
      excess,
      verdictBounds: reachQuantile === undefined ? undefined : forReach,
      objective: this.objectiveOf(forMiss),
      fullShare: fullGames / totals.runs,
      looping: loops / totals.runs,
    };
  }

  /** The best first: those that reach the targets by the objective and then by their share of full games, and the others by nearness. */
  ranked(evaluations: readonly Evaluation[]): Evaluation[] {
    // With a `max` or a `min` the best lie at the edge of the other targets, so the search cannot wait to be sure of them.
    const isIn = ({ verdict, excess, isFinalist }: Evaluation): boolean =>
      verdict === 'reaches' ||
      (this.extreme !== undefined && !isFinalist && verdict === 'too few runs' && excess.value <= 0);
    const fullest = evaluations.filter(isIn).reduce((most, { fullShare }) => Math.max(most, fullShare), 0);
    const keyOf = (evaluation: Evaluation): number[] => {
      const { verdict, objective, fullShare, excess, number } = evaluation;
      return isIn(evaluation)
        ? [0, -objective.value, Math.floor((fullest - fullShare) / FULL_SHARE_STEP), excess.value, number]
        : [verdict === 'rarely known' ? 2 : 1, excess.value, number];
    };
    return evaluations
      .map((evaluation) => ({ evaluation, key: keyOf(evaluation) }))
      .sort((a, b) => {
        const at = a.key.findIndex((part, index) => part !== b.key[index]);
        return at < 0 ? 0 : Math.sign(a.key[at] - b.key[at]);
      })
      .map(({ evaluation }) => evaluation);
  }

  /** Whether it could still reach the targets and beat `leader`, the best finalist that reaches them. */
  isContender(evaluation: Evaluation, leader: Evaluation | undefined): boolean {
    const { verdict, objective, fullShare } = evaluation;
    if (verdict === 'misses' || verdict === 'rarely known' || evaluation === leader) return false;
    if (!leader) return true;
    if (!this.extreme) return fullShare >= leader.fullShare + FULL_SHARE_STEP;
    return (
      objective.high >
      leader.objective.low + this.plan.tolerance * scaleOf(this.extreme, leader.objective.value)
    );
  }

  private excessOf(estimates: readonly Interval[]): Interval {
    const excesses = this.plan.targets.map((target, index): Interval => {
      if (target.extreme) return { value: -Infinity, low: -Infinity, high: -Infinity };
      const { value, low, high } = estimates[index];
      const [from, to] = bandOf(target, this.plan.tolerance);
      const outside = (below: number, above: number): number =>
        Math.max(from - below, above - to) / scaleOf(target);
      return {
        value: Number.isNaN(value) ? Infinity : outside(value, value),
        low: outside(high, low),
        high: outside(low, high),
      };
    });
    const worst = (part: keyof Interval): number => Math.max(...excesses.map((excess) => excess[part]));
    return { value: worst('value'), low: worst('low'), high: worst('high') };
  }

  private objectiveOf(estimates: readonly Interval[]): Interval {
    if (!this.extreme) return { value: 0, low: 0, high: 0 };
    const { value, low, high } = estimates[this.plan.targets.indexOf(this.extreme)];
    return this.extreme.extreme === 'max' ? { value, low, high } : { value: -value, low: -high, high: -low };
  }
}

/** A game that is decided within this many turns was never played out. */
export function openingTurns({ turns }: Pick<Scenario, 'turns'>): number {
  return Math.min(Math.floor(turns / 10), MOST_OPENING_TURNS);
}

/** How many games were decided in their opening. */
export function shortGames(scenario: Scenario, { distributions }: Tally): number {
  const opening = [openingTurns(scenario)];
  return (distributions.decidingTurns ?? []).reduce((sum, wins) => sum + cumulativeAt(wins, opening)[0], 0);
}

export function fullGames(scenario: Scenario, tally: Tally): number {
  return tally.totals.runs - countOf(tally.totals, UNDECIDED_RATE) - shortGames(scenario, tally);
}

function cautiousEstimate(scenario: Scenario, totals: Totals, figure: Figure, z: number): Interval {
  const { measure, species } = figure;
  const sums = sumsOf(totals, figure);
  if (isExact(scenario) && sums.size > 0) {
    const value = meanOf(totals, measure, species) as number;
    return { value, low: value, high: value };
  }
  if (measure.kind === 'rate') return cautiousRate(sums, z);
  return cautiousMean(sums, boundsOf(measure, limitsOf(scenario)), z);
}
