import { type Distributions, largestIn, type NotableRun, quantileOf } from '../stats/distributions.js';
import type { Scenario } from './scenario.js';

/** `turns` is its length or, for a fastest win, the turn of the win. */
export interface NotableGame extends NotableRun {
  readonly title: string;
}

export function notableGames({ species }: Scenario, distributions: Distributions): NotableGame[] {
  const { lengths, firstRuns, fastestWins } = distributions;
  const ofLength = (title: string, turns: number): NotableGame => ({ title, turns, run: firstRuns[turns] });
  const wins = fastestWins.flatMap((win, index) =>
    win ? [{ title: `Fastest win for ${species[index].name}`, ...win }] : [],
  );
  const isVaried = Object.keys(lengths).length > 1;
  return [
    ofLength('Typical length', quantileOf(lengths, 0.5)),
    ...wins,
    ...(isVaried ? [ofLength('Longest game', largestIn(lengths))] : []),
  ];
}
