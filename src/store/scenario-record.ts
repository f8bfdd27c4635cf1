import { type Curves, type SpeciesCurve, turnAt } from '../stats/curves.js';
import type { Distributions } from '../stats/distributions.js';
import type { Tally } from '../stats/tally.js';
import type { Totals } from '../stats/totals.js';

export const RECORDS_FILE = 'scenarios.jsonl';

/** As many points as a chart can show. */
const SKETCH_POINTS = 120;
/** As many loaded boards as a page can list. boards.csv has them all. */
const RECORDED_BOARDS = 1000;

/** The curves at a bounded number of turns. */
export interface Sketch {
  readonly turns: number[];
  readonly running: number[];
  readonly species: SpeciesCurve[];
}

/** A line of scenarios.jsonl: the integers behind a scenario's figures, so that nothing has to read a CSV back. */
export interface ScenarioRecord {
  readonly scenario: number;
  readonly totals: Totals;
  readonly distributions: Distributions;
  readonly curves: Sketch;
  readonly boards: Totals[];
}

export function recordLine(scenario: number, { totals, distributions, curves, boards }: Tally): string {
  const record: ScenarioRecord = {
    scenario,
    totals,
    distributions,
    curves: sketchOf(curves),
    boards: Object.values(boards).slice(0, RECORDED_BOARDS),
  };
  return `${JSON.stringify(record)}\n`;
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
