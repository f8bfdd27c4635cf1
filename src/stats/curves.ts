import { addExactly, type ExactSum } from './exact-sum.js';
import { addSeries, type SeriesSums } from './series.js';

/** One species' counts at each point, over all runs. A run that has ended keeps its last counts. */
export interface SpeciesCurve {
  sum: number[];
  squares: ExactSum[];
  alive: number[];
  min: number[];
  max: number[];
  /** The sum over the runs that played that turn. */
  runningSum: number[];
}

/** Has a point at every `every`th turn from 0, and one at the end of the longest game. */
export interface Curves {
  readonly every: number;
  readonly longest: number;
  readonly running: number[];
  readonly species: SpeciesCurve[];
  /** Only of a game that has some. */
  series?: SeriesSums;
}

export function turnAt(curves: Curves, point: number): number {
  return Math.min(point * curves.every, curves.longest);
}

/** Returns the sum, which reuses one of the two. */
export function mergeCurves(a: Curves, b: Curves): Curves {
  const [long, short] = a.longest >= b.longest ? [a, b] : [b, a];
  for (let point = 0; point < long.running.length; point++) {
    // Past its longest game, the shorter one stays at its last point, with nothing running.
    const from = Math.min(point, short.running.length - 1);
    const hasEnded = turnAt(long, point) > short.longest;
    if (!hasEnded) long.running[point] += short.running[from];
    for (let species = 0; species < long.species.length; species++) {
      const into = long.species[species];
      const other = short.species[species];
      into.sum[point] += other.sum[from];
      into.squares[point] = addExactly(into.squares[point], other.squares[from]);
      into.alive[point] += other.alive[from];
      into.min[point] = Math.min(into.min[point], other.min[from]);
      into.max[point] = Math.max(into.max[point], other.max[from]);
      if (!hasEnded) into.runningSum[point] += other.runningSum[from];
    }
  }
  if (a.series && b.series) long.series = addSeries(a.series, b.series);
  return long;
}
