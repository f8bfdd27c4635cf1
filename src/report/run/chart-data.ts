import { cumulativeAt, entriesOf, type Histogram, largestIn } from '../../stats/distributions.js';
import { UNDECIDED_RATE, usersMeasuresIn } from '../../stats/measures.js';
import { countOf } from '../../stats/totals.js';
import { type Bar, barsOf } from '../../stats/value-histogram.js';
import type { ScenarioResult } from '../../store/results.js';
import type { ChartCurves, ScenarioRecord, Spans } from '../../store/scenario-record.js';
import { describeLengths } from '../../wording/numbers.js';

const MOST_BINS = 50;

/** Runs whose value was from `from` to `to`, both included. */
export type Bin = readonly [from: number, to: number, runs: number];

/** How many games are still running, and how many each species has won, after each of a chart's turns. */
export interface GamesByState {
  readonly running: readonly number[];
  /** By species. An old folder may not tell. */
  readonly won?: readonly (readonly number[])[];
}

export interface MeasureBars {
  readonly bars: readonly Bar[];
  readonly isWhole: boolean;
}

/** How a scenario's games go, as its charts show it. Lists are by species, where that applies. */
export interface ChartData {
  readonly turns: readonly number[];
  /** Where games stop once they are won. */
  readonly standing?: GamesByState;
  /** These two where they play on, or are never won. */
  readonly alive?: readonly (readonly number[])[];
  readonly decided?: readonly (readonly Bin[])[];
  /** With only a mean, it is the count at each of `turns`. */
  readonly sums: readonly Spans[];
  readonly lengths: readonly Bin[];
  readonly lengthsInWords: string;
  readonly finals: readonly (readonly Bin[])[];
  /** By name, for the user's measures that are known in some game. An old folder has none. */
  readonly measures: Readonly<Record<string, MeasureBars>>;
  readonly series?: ChartCurves['series'];
  readonly maps?: ScenarioRecord['maps'];
}

export function chartDataOf(result: ScenarioResult, hasWins: boolean): ChartData {
  const { scenario, record } = result;
  const { turns, species } = record.curves;
  const { lengths, finals, decidingTurns } = record.distributions;
  const isWhole = turns.length > turns[turns.length - 1];
  return {
    turns,
    ...(scenario.until === 'decided' && hasWins
      ? { standing: gamesByState(result) }
      : { alive: species.map(({ alive }) => alive), decided: decidingTurns && binnedAlike(decidingTurns) }),
    sums: species.map(({ spans }) => (isWhole ? { mean: spans.mean } : spans)),
    lengths: binnedAlike([lengths])[0],
    lengthsInWords: describeLengths(lengths),
    finals: binnedAlike(finals),
    measures: Object.fromEntries(
      usersMeasuresIn(scenario.measures).flatMap(({ name }) => {
        const histogram = record.histograms?.[name]?.[0];
        return histogram ? [[name, { bars: barsOf(histogram), isWhole: histogram.isWhole }]] : [];
      }),
    ),
    series: record.curves.series,
    maps: record.maps,
  };
}

/** A game that is undecided at the last turn has been cut off, so it counts as still running. */
function gamesByState({ scenario, record: { curves, distributions, totals } }: ScenarioResult): GamesByState {
  const { lengths, decidingTurns } = distributions;
  const atLimit = lengths[scenario.turns] ?? 0;
  const wonAtLimit = (decidingTurns ?? []).reduce((sum, won) => sum + (won[scenario.turns] ?? 0), 0);
  const cutOff = Math.min(atLimit - wonAtLimit, countOf(totals, UNDECIDED_RATE));
  const ended = cumulativeAt({ ...lengths, [scenario.turns]: atLimit - cutOff }, curves.turns);
  return {
    running: ended.map((runs) => totals.runs - runs),
    won: decidingTurns?.map((won) => cumulativeAt(won, curves.turns)),
  };
}

/** In bins of one width. 0 has a bin to itself: dying out is not nearly surviving. */
function binnedAlike(histograms: readonly Histogram[]): Bin[][] {
  const largest = Math.max(...histograms.map((histogram) => largestIn(histogram) || 0));
  const width = Math.max(Math.ceil(largest / MOST_BINS), 1);
  return histograms.map((histogram) => {
    const bins = new Map<number, number>();
    for (const [value, runs] of entriesOf(histogram)) {
      const bin = Math.ceil(value / width);
      bins.set(bin, (bins.get(bin) ?? 0) + runs);
    }
    return [...bins].map(([bin, runs]) => [Math.max((bin - 1) * width + 1, 0), bin * width, runs]);
  });
}
