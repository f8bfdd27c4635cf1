import type { Scenario } from '../experiment/scenario.js';
import { type Curves, turnAt } from '../stats/curves.js';
import type { Tally, TallyWithCurves } from '../stats/tally.js';
import { type ChartMap, chartMapsOf } from './chart-maps.js';
import type { SeriesPoint } from './series-csv.js';

/** A line for each scenario that a study has played, in order. */
export const RECORDS_FILE = 'scenarios.jsonl';
/** The sums behind each scenario's curves, series and maps, for reuse and the library. A line is null where an old folder did not keep them. */
export const CURVES_FILE = 'curves.jsonl';

/** As many points as a chart can show. */
const CHART_POINTS = 120;
const CHART_SERIES = 24;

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
  /** The first of the game's, if it has any. */
  readonly series?: readonly ChartSeries[];
}

/** Each point is the mean over a span, at the middle of its turns. */
export type ChartSeries = { readonly turns: number[] } & Readonly<
  Record<'mean' | 'low' | 'high', (number | null)[]>
>;

/** A line of `CURVES_FILE`. */
export interface WholeCurves extends Curves, Pick<TallyWithCurves, 'marks'> {}

/** What `run` records of a scenario: the integers behind its figures, so that nothing has to read a CSV back. */
export interface ScenarioRecord extends Tally, Pick<TallyWithCurves, 'histograms'> {
  readonly scenario: number;
  readonly curves: ChartCurves;
  readonly maps?: readonly (readonly ChartMap[])[];
}

export function recordOf(
  scenario: Scenario,
  tally: TallyWithCurves,
  series: readonly SeriesPoint[][],
): ScenarioRecord {
  const { totals, folds, distributions, loops, boards, choices, scripts, curves, histograms, marks } = tally;
  return {
    scenario: scenario.number,
    totals,
    folds,
    distributions,
    loops,
    boards,
    choices,
    scripts,
    curves: {
      ...downsampled(curves),
      series: curves.series && series.slice(0, CHART_SERIES).map(chartSeriesOf),
    },
    histograms,
    maps: marks && chartMapsOf(scenario, tally, marks),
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

function chartSeriesOf(points: readonly SeriesPoint[]): ChartSeries {
  const spans = inSpans(points);
  const meansOf = (part: 'mean' | 'low' | 'high'): (number | null)[] =>
    spans.map((span) => {
      const known = span.flatMap((point) => point[part] ?? []);
      return known.length > 0
        ? Number((known.reduce((sum, value) => sum + value) / known.length).toPrecision(6))
        : null;
    });
  const turns = spans.map((span) => (span[0].turn + span[span.length - 1].turn) / 2);
  // Where every run is at 0, the interval reaches a little below it, and would pull the chart's axis there.
  const floor = points.every(({ min }) => (min ?? 0) >= 0) ? 0 : -Infinity;
  const low = meansOf('low').map((bound) => bound && Math.max(bound, floor));
  return { turns, mean: meansOf('mean'), low, high: meansOf('high') };
}

export function spansOf(curve: readonly number[]): Spans {
  const spans = inSpans(curve);
  return {
    mean: spans.map((sums) => Math.round(sums.reduce((total, sum) => total + sum) / sums.length)),
    least: spans.map((sums) => sums.reduce((least, sum) => Math.min(least, sum))),
    most: spans.map((sums) => sums.reduce((most, sum) => Math.max(most, sum))),
  };
}

function inSpans<Point>(points: readonly Point[]): Point[][] {
  const ends = spanEnds(points.length - 1);
  return ends.map((end, span) => points.slice((ends[span - 1] ?? -1) + 1, end + 1));
}

/** Spans are one point long at first and grow later, since most happens early in a game. */
function spanEnds(last: number): number[] {
  const steps = Math.min(last, CHART_POINTS);
  return Array.from({ length: steps + 1 }, (_, step) =>
    step === steps ? last : step + Math.floor(((last - steps) * step * step) / (steps * steps)),
  );
}
