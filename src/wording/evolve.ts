import { describeSize } from '../games/board.js';
import { counted, grouped, listed } from '../input/words.js';
import type { Interval } from '../stats/intervals.js';
import type { Evolved } from '../studies/evolve/evolve.js';
import type { Matchup } from '../studies/evolve/holdout-test.js';
import { BEST_FILE } from '../studies/evolve/plan.js';
import { withInterval } from './numbers.js';

const NAMED_OPPONENTS = 3;

export function evolveSentences(result: Evolved): string[] {
  const { score, lines, opponents, conditions, games, generations, skipped } = result;
  const { population, turns, runs, seed } = conditions;
  const names = opponents.map(({ opponent }) => opponent);
  const field = names.length > NAMED_OPPONENTS ? counted(names.length, 'opponent') : listed(names, 'and');
  return [
    ...verdictSentences(result),
    `The best program has ${counted(lines, 'line')}, and scores ${withInterval('rate', score)} against ${field}.`,
    `The scores come from boards that the search never saw: ${grouped(runs)} for each opponent, played from both sides.`,
    `Bred in ${counted(generations.length - 1, 'generation')} and ${counted(games, 'game')}, on ${describeSize(conditions)}, ` +
      `with ${counted(population, 'creature')} a side, for ${counted(turns, 'turn')}, with seed ${seed}. Other conditions can change who wins.`,
    ...(skipped.length > 0 ? [`Left out, as broken: ${listed(skipped, 'and')}.`] : []),
  ];
}

function verdictSentences({ verdict, gain, start_score }: Evolved): string[] {
  if (!verdict || !gain || !start_score) return [];
  const change = `${inPoints(gain)} points on the start's ${withInterval('rate', start_score)}, on the same boards`;
  const sentences = {
    better: `The gain is real: ${change}.`,
    worse: `${BEST_FILE} is worse than the start, so keep yours: ${change}.`,
    unclear: `No gain is shown, and ${BEST_FILE} may be worse than the start: ${change}.`,
    unchanged: `Nothing better than the start was found, so ${BEST_FILE} is the start, tidied.`,
  };
  return [sentences[verdict]];
}

/** Such as "+12.0 (+10.4 to +13.6)". */
function inPoints({ value, low, high }: Interval): string {
  const signed = (share: number): string => `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)}`;
  return `${signed(value)} (${signed(low)} to ${signed(high)})`;
}

/** The hardest opponent first. */
export function byDifficulty({ opponents }: Evolved): Matchup[] {
  return opponents.toSorted((a, b) => a.score.value - b.score.value);
}

/** With its heading. */
export function opponentsTable(result: Evolved): string[][] {
  return [
    ['opponent', 'score', ...(result.gain ? ["start's score", 'gain in points'] : [])],
    ...byDifficulty(result).map(({ opponent, score, start_score, gain }) => [
      opponent,
      withInterval('rate', score),
      ...(start_score && gain ? [withInterval('rate', start_score), inPoints(gain)] : []),
    ]),
  ];
}
