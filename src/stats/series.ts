import { rounded } from './measures.js';
import { addSums, type Sums, sumOver } from './sums.js';

/** By series, and then by the points of the `Curves` of the same runs. A run that has ended keeps its last value. */
export type SeriesSums = readonly (readonly Sums[])[];

/** Gathers the series of a batch's games. It holds their values until the end, which the batch's short time bounds. */
export class SeriesRecorder {
  /** These two by series and then by point: the values of the games that play on, and of those that have just ended. */
  private readonly running: number[][][];
  private readonly ended: number[][][];

  constructor(
    series: number,
    readonly every: number,
  ) {
    [this.running, this.ended] = [0, 1].map(() => Array.from({ length: series }, () => []));
  }

  /** Takes a run's values at every `every`th turn, and at its last. NaN is unknown. */
  add(turn: number, values: Float64Array, isLast: boolean): void {
    const lists = isLast ? this.ended : this.running;
    const point = Math.ceil(turn / this.every);
    for (let series = 0; series < values.length; series++) {
      lists[series][point] ??= [];
      lists[series][point].push(rounded(values[series]));
    }
  }

  finish(): SeriesSums {
    return this.ended.map((endings, series) => {
      let ended = sumsOf([]);
      return Array.from(endings, (values, point) => {
        ended = addSums(ended, sumsOf(values));
        return addSums(ended, sumsOf(this.running[series][point]));
      });
    });
  }
}

export function addSeries(a: SeriesSums, b: SeriesSums): SeriesSums {
  return a.map((own, series) => {
    const [long, short] = own.length >= b[series].length ? [own, b[series]] : [b[series], own];
    return long.map((sums, point) => addSums(sums, short[Math.min(point, short.length - 1)]));
  });
}

function sumsOf(values: readonly number[] = []): Sums {
  return sumOver(
    values,
    values.map((_, index) => index),
  );
}
