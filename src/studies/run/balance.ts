import { gridPosition, numberAt } from '../../experiment/design.js';
import { type Experiment, scenariosOf } from '../../experiment/experiment.js';
import { isExact } from '../../experiment/scenario.js';
import type { SweptValue } from '../../experiment/spec.js';
import { rateDifference } from '../../stats/differences.js';
import { type Interval, isKnown } from '../../stats/intervals.js';
import { LEAD_RATE, type Measure, WIN_SHARE } from '../../stats/measures.js';
import { estimateOf, rateOf } from '../../stats/summary.js';
import { countOf, isMostlyUndecided, sumsOf, type Totals } from '../../stats/totals.js';
import type { Results } from '../../store/results.js';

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

/** What a finished experiment says about balance. */
export async function balanceOf(results: Results): Promise<Balance> {
  const totals: Totals[] = [];
  for await (const { record } of results.scenarios()) totals.push(record.totals);
  return new Balance(results.experiment, totals);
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
    this.isExact = isAllExact(experiment);
    this.focus = this.findFocus();
    this.mostEven = this.findMostEven();
  }

  private get measure(): Measure {
    return this.basis === 'win_share' ? WIN_SHARE : LEAD_RATE;
  }

  get numbers(): number[] {
    return this.totals.map((_, index) => index + 1);
  }

  share(number: number, species: number): Interval | undefined {
    const estimate = estimateOf(this.totals[number - 1], { measure: this.measure, species }, this.isExact);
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
        const { sum, size } = sumsOf(this.totals[number - 1], { measure: this.measure, species: index });
        return { successes: Number(sum), trials: size, isExact: this.isExact };
      });
      return (rateDifference(a, b).pValue ?? 1) * looked <= 0.05;
    };
    return swings.sort((a, b) => b.size - a.size).find(isBeyondDoubt);
  }

  /** The strongest first. */
  influences(): Influence[] {
    const { dimensions: sweep } = this.experiment.design;
    const influences = sweep.map(({ values }, axis) => {
      const lines = this.numbers
        .map((number) => gridPosition(sweep, number))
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
    const { dimensions: sweep } = this.experiment.design;
    for (const [axis, { values }] of sweep.entries()) {
      const order = inOrderOfValue(values);
      const nextOf = new Map(order.map((index, rank) => [index, order[rank + 1]]));
      for (const number of this.numbers) {
        const position = gridPosition(sweep, number);
        const next = nextOf.get(position[axis]);
        if (next !== undefined) yield [number, axis, numberAt(sweep, position.with(axis, next))];
      }
    }
  }

  private takenBy(number: number): number[] {
    return this.experiment.species.map((_, species) =>
      countOf(this.totals[number - 1], this.measure, species),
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

function isAllExact(experiment: Experiment): boolean {
  for (const scenario of scenariosOf(experiment)) if (!isExact(scenario)) return false;
  return true;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The largest for a `sign` of 1, and the least for -1. */
function extreme(intervals: readonly Interval[], part: keyof Interval, sign: 1 | -1): number {
  return sign * intervals.reduce((most, interval) => Math.max(most, sign * interval[part]), -Infinity);
}
