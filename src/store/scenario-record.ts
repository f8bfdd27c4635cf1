import { type Curves, turnAt } from '../stats/curves.js';
import type { Tally, TallyWithCurves } from '../stats/tally.js';

/** A line for each scenario that a study has played, in order. */
export const RECORDS_FILE = 'scenarios.jsonl';
/** The whole curves of each scenario of `run`, which only reuse reads. A line is null where an old folder did not keep them. */
export const CURVES_FILE = 'curves.jsonl';

/** As many points as a chart can show. */
const CHART_POINTS = 120;

/**
 * A species' summed counts over each span of turns. A count at single turns would not do: where
 * those fall in step with breeding, it shows plateaus that are not there.
 */
export interface Spans {
  /** Rounded. */
  readonly mean: number[];
  /** An old folder may lack these two, and `mean` is then the count at the span's last turn. */
  readonly least?: number[];
  readonly most?: number[];
}

/** The curves, cut down to as many spans as a chart can show. */
export interface ChartCurves {
  /** The last of each span. */
  readonly turns: number[];
  readonly species: { readonly alive: number[]; readonly spans: Spans }[];
}

/** What `run` records of a scenario: the integers behind its figures, so that nothing has to read a CSV back. */
export interface ScenarioRecord extends Tally {
  readonly scenario: number;
  readonly curves: ChartCurves;
}

export function recordOf(scenario: number, tally: TallyWithCurves): ScenarioRecord {
  const { totals, folds, distributions, loops, boards, choices, scripts, curves } = tally;
  return {
    scenario,
    totals,
    folds,
    distributions,
    loops,
    boards,
    choices,
    scripts,
    curves: downsampled(curves),
  };
}

function downsampled(curves: Curves): ChartCurves {
  const ends = spanEnds(curves.running.length - 1);
  return {
    turns: ends.map((point) => turnAt(curves, point)),
    species: curves.species.map(({ sum, alive }) => ({
      alive: ends.map((point) => alive[point]),
      spans: spansOf(sum),
    })),
  };
}

export function spansOf(curve: readonly number[]): Spans {
  const ends = spanEnds(curve.length - 1);
  const spans = ends.map((end, span) => curve.slice((ends[span - 1] ?? -1) + 1, end + 1));
  return {
    mean: spans.map((sums) => Math.round(sums.reduce((total, sum) => total + sum) / sums.length)),
    least: spans.map((sums) => sums.reduce((least, sum) => Math.min(least, sum))),
    most: spans.map((sums) => sums.reduce((most, sum) => Math.max(most, sum))),
  };
}

/** Spans are one point long at first and grow later, since most happens early in a game. */
function spanEnds(last: number): number[] {
  const steps = Math.min(last, CHART_POINTS);
  return Array.from({ length: steps + 1 }, (_, step) =>
    step === steps ? last : step + Math.floor(((last - steps) * step * step) / (steps * steps)),
  );
}
