import { type Curves, type SpeciesCurve, turnAt } from '../stats/curves.js';
import type { Tally, TallyWithCurves } from '../stats/tally.js';

/** A line for each scenario that a study has played, in order. */
export const RECORDS_FILE = 'scenarios.jsonl';
/** The whole curves of each scenario of `run`, which only reuse reads. A line is null where format 1 did not keep them. */
export const CURVES_FILE = 'curves.jsonl';

/** As many points as a chart can show. */
const SKETCH_POINTS = 120;

/** The curves at a bounded number of turns. */
export interface Sketch {
  readonly turns: number[];
  readonly running: number[];
  readonly species: SpeciesCurve[];
}

/** What `run` records of a scenario: the integers behind its figures, so that nothing has to read a CSV back. */
export interface ScenarioRecord extends Tally {
  readonly scenario: number;
  readonly curves: Sketch;
}

export function recordOf(scenario: number, tally: TallyWithCurves): ScenarioRecord {
  const { totals, oddPasses, distributions, boards, curves } = tally;
  return { scenario, totals, oddPasses, distributions, boards, curves: sketchOf(curves) };
}

/** Keeps every point at first and thins out later, since most happens early in a game. */
function sketchOf(curves: Curves): Sketch {
  const last = curves.running.length - 1;
  const steps = Math.min(last, SKETCH_POINTS);
  const points = Array.from({ length: steps + 1 }, (_, step) =>
    step === steps ? last : step + Math.floor(((last - steps) * step * step) / (steps * steps)),
  );
  const thin = <Value>(values: Value[]): Value[] => points.map((point) => values[point]);
  return {
    turns: points.map((point) => turnAt(curves, point)),
    running: thin(curves.running),
    species: curves.species.map(({ sum, squares, alive, min, max, runningSum }) => ({
      sum: thin(sum),
      squares: thin(squares),
      alive: thin(alive),
      min: thin(min),
      max: thin(max),
      runningSum: thin(runningSum),
    })),
  };
}
