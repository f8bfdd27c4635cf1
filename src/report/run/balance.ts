import type { Experiment, SweptValue } from '../../experiment/experiment.js';
import { isExact, numberAt, scenarioOf, sweepPosition } from '../../experiment/scenario.js';
import { rateDifference } from '../../stats/differences.js';
import { type Interval, isKnown } from '../../stats/intervals.js';
import { countsOf, rateOf } from '../../stats/summary.js';
import { isMostlyUndecided, type Totals } from '../../stats/totals.js';

/** One win each in two decided games is no sign of balance. */
const LEAST_GAMES_TO_JUDGE = 30;

export interface Swing {
  readonly axis: number;
  readonly from: number;
  readonly to: number;
  readonly species: number;
  readonly size: number;
}

/** How far a setting moves the balance, on average over the others, with the least and most that the intervals allow. */
export interface Influence extends Interval {
  readonly axis: number;
}

/** What a sweep's totals say about balance. */
export class Balance {
  /** Where most runs of every scenario are undecided, wins say too little. */
  readonly basis: 'win_share' | 'lead_rate';
  /** The species whose fortunes vary most. */
  readonly focus: number;
  readonly mostEven: number | undefined;
  readonly isExact: boolean;

  /** `totals` has each scenario's, in order. */
  constructor(
    readonly experiment: Experiment,
    readonly totals: readonly Totals[],
  ) {
    this.basis = totals.every(isMostlyUndecided) ? 'lead_rate' : 'win_share';
    this.isExact = isExact(scenarioOf(experiment, 1));
    this.focus = this.findFocus();
    this.mostEven = this.findMostEven();
  }

  get numbers(): number[] {
    return this.totals.map((_, index) => index + 1);
  }

  share(number: number, species: number): Interval | undefined {
    const estimate = rateOf(...countsOf(this.totals[number - 1], species, this.basis), this.isExact);
    return isKnown(estimate) ? estimate : undefined;
  }

  /** The strongest species' share of the games that anyone took: an even game has the least. */
  dominance(number: number): (Interval & { species: number }) | undefined {
    const taken = this.takenBy(number);
    const species = taken.indexOf(Math.max(...taken));
    const estimate = rateOf(taken[species], sum(taken), this.isExact);
    return isKnown(estimate) ? { ...estimate, species } : undefined;
  }

  /** The largest change between neighbouring settings that is beyond doubt, given how many were looked at. */
  largestSwing(): Swing | undefined {
    const { species } = this.experiment;
    const swings: Swing[] = [];
    let looked = 0;
    for (const [from, axis, to] of this.neighbours()) {
      // With two species, the second's share of wins only mirrors the first's.
      for (
        let index = 0;
        index < (species.length === 2 && this.basis === 'win_share' ? 1 : species.length);
        index++
      ) {
        const [a, b] = [this.share(from, index), this.share(to, index)];
        looked++;
        if (a && b && (a.high < b.low || b.high < a.low)) {
          swings.push({ axis, from, to, species: index, size: Math.abs(b.value - a.value) });
        }
      }
    }
    const isBeyondDoubt = ({ from, to, species: index }: Swing): boolean => {
      const [a, b] = [from, to].map((number) => {
        const [successes, trials] = countsOf(this.totals[number - 1], index, this.basis);
        return { successes, trials, isExact: this.isExact };
      });
      return (rateDifference(a, b).pValue ?? 1) * looked <= 0.05;
    };
    return swings.sort((a, b) => b.size - a.size).find(isBeyondDoubt);
  }

  /** The strongest first. */
  influences(): Influence[] {
    const { sweep } = this.experiment;
    const influences = sweep.map(({ values }, axis) => {
      const lines = this.numbers
        .map((number) => sweepPosition(sweep, number))
        .filter((position) => position[axis] === 0)
        .map((position) =>
          values.flatMap(
            (_, index) => this.share(numberAt(sweep, position.with(axis, index)), this.focus) ?? [],
          ),
        )
        .filter((line) => line.length > 1);
      const meanGap = (top: keyof Interval, bottom: keyof Interval): number =>
        sum(lines.map((line) => Math.max(extreme(line, top, 1) - extreme(line, bottom, -1), 0))) /
        Math.max(lines.length, 1);
      return {
        axis,
        value: meanGap('value', 'value'),
        low: meanGap('low', 'high'),
        high: meanGap('high', 'low'),
      };
    });
    return influences.filter(({ axis }) => sweep[axis].values.length > 1).sort((a, b) => b.value - a.value);
  }

  private *neighbours(): Generator<[from: number, axis: number, to: number]> {
    const { sweep } = this.experiment;
    for (const [axis, { values }] of sweep.entries()) {
      const order = inOrderOfValue(values);
      const nextOf = new Map(order.map((index, rank) => [index, order[rank + 1]]));
      for (const number of this.numbers) {
        const position = sweepPosition(sweep, number);
        const next = nextOf.get(position[axis]);
        if (next !== undefined) yield [number, axis, numberAt(sweep, position.with(axis, next))];
      }
    }
  }

  private takenBy(number: number): number[] {
    return this.totals[number - 1].species.map(({ wins, leads }) =>
      this.basis === 'win_share' ? wins : leads,
    );
  }

  private findFocus(): number {
    if (this.experiment.species.length <= 2) return 0;
    const ranges = this.experiment.species.map((_, species) => {
      const shares = this.numbers.flatMap((number) => this.share(number, species) ?? []);
      return shares.length > 0 ? extreme(shares, 'value', 1) - extreme(shares, 'value', -1) : 0;
    });
    return ranges.indexOf(Math.max(...ranges));
  }

  private findMostEven(): number | undefined {
    const games = this.numbers.map((number) => sum(this.takenBy(number)));
    const enough = this.isExact
      ? 1
      : games.reduce((most, count) => Math.min(Math.max(most, count), LEAST_GAMES_TO_JUDGE), 1);
    let best: { number: number; value: number } | undefined;
    for (const number of this.numbers) {
      const value = games[number - 1] >= enough ? this.dominance(number)?.value : undefined;
      if (value !== undefined && value < (best?.value ?? Infinity)) best = { number, value };
    }
    return best?.number;
  }
}

/** The indexes of an axis's values: numbers from the least, and files as they were listed. */
export function inOrderOfValue(values: readonly SweptValue[]): number[] {
  return [...values.keys()].sort((a, b) =>
    typeof values[a] === 'number' ? Number(values[a]) - Number(values[b]) : 0,
  );
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The largest for a `sign` of 1, and the least for -1. */
function extreme(intervals: readonly Interval[], part: keyof Interval, sign: 1 | -1): number {
  return sign * intervals.reduce((most, interval) => Math.max(most, sign * interval[part]), -Infinity);
}
