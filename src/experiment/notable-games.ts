import {
  type Distributions,
  entriesOf,
  largestIn,
  type NotableRun,
  quantileOf,
} from '../stats/distributions.js';
import { type Figure, TURNS_MEAN, UNDECIDED_RATE } from '../stats/measures.js';
import type { FigureHistograms } from '../stats/tally.js';
import { typicalRun, type ValuedRun, type ValueHistogram } from '../stats/value-histogram.js';
import type { Scenario } from './scenario.js';

/** `turns` is its length or, for a fastest win, the turn of the win. */
export interface NotableGame extends NotableRun {
  readonly title: string;
}

/** The games that show a headline's range or, where the record does not tell those, the games' lengths and wins. */
export function notableGames(
  scenario: Scenario,
  { distributions, histograms }: { distributions: Distributions; histograms?: FigureHistograms },
  headline?: Figure,
): NotableGame[] {
  if (headline?.measure === TURNS_MEAN) return byLength(distributions, ['shortest', 'longest']);
  const histogram = headline && histograms?.[headline.measure.name]?.[headline.species];
  if (histogram)
    return (headline.measure.kind === 'rate' ? byCondition : byValue)(scenario, headline, histogram);
  const [typical, ...longest] = byLength(distributions, ['longest']);
  const wins = distributions.fastestWins.flatMap((win, index) =>
    win ? [{ title: `Fastest win for ${scenario.species[index].name}`, ...win }] : [],
  );
  return [typical, ...wins, ...longest];
}

function byLength(
  { lengths, firstRuns }: Distributions,
  ends: readonly ('shortest' | 'longest')[],
): NotableGame[] {
  const ofLength = (title: string, turns: number): NotableGame => ({ title, turns, run: firstRuns[turns] });
  const [[least]] = entriesOf(lengths);
  const games = {
    shortest: ofLength('Shortest game', least),
    longest: ofLength('Longest game', largestIn(lengths)),
  };
  const isVaried = least < largestIn(lengths);
  return [
    ofLength('Typical length', quantileOf(lengths, 0.5)),
    ...(isVaried ? ends.map((end) => games[end]) : []),
  ];
}

function byCondition(
  { species }: Scenario,
  { measure, species: index }: Figure,
  { lowest, highest }: ValueHistogram,
): NotableGame[] {
  const titleOf = (holds: boolean): string => {
    if (measure === UNDECIDED_RATE) return holds ? 'Undecided' : 'Decided';
    if (!measure.headings) return `“${measure.name}” ${holds ? 'holds' : 'does not hold'}`;
    const { table } = measure.headings;
    return `${holds ? table : `Not ${table.toLowerCase()}`} ${species[index].name}`;
  };
  return (highest.value > lowest.value ? [highest, lowest] : [highest]).map(({ run, turns, value }) => ({
    title: titleOf(value > 0),
    run,
    turns,
  }));
}

function byValue(
  { species }: Scenario,
  { measure, species: index }: Figure,
  histogram: ValueHistogram,
): NotableGame[] {
  const name =
    measure.scope === 'game'
      ? `“${measure.name}”`
      : `${measure.label.toLowerCase()} of ${species[index].name}`;
  const game = (which: string, { run, turns, value }: ValuedRun): NotableGame => ({
    title: `${which} ${name} (${Number.isInteger(value) ? value : Number(value.toPrecision(4))})`,
    run,
    turns,
  });
  const { lowest, highest } = histogram;
  const ends = lowest.value < highest.value ? [game('Lowest', lowest), game('Highest', highest)] : [];
  return [game('Typical', typicalRun(histogram)), ...ends];
}
