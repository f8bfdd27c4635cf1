import { describeSize } from '../../games/board.js';
import { counted, listed } from '../../input/words.js';
import { withInterval } from '../../stats/phrases.js';
import type { Tournament } from './tournament.js';

const NAMED_RIVALS = 5;

export function tournamentSentences({ conditions, standings, skipped }: Tournament): string[] {
  const { population, turns, runs, seed } = conditions;
  const [first, ...others] = standings;
  const rivals = others.filter(({ best_rank }) => best_rank === 1).map(({ species }) => species);
  const score = withInterval('rate', first.score);
  const doubt =
    rivals.length > 0 && rivals.length <= NAMED_RIVALS
      ? listed(rivals, 'or')
      : counted(first.worst_rank - 1, 'other');
  return [
    first.worst_rank === 1
      ? `First place goes clearly to ${first.species}, with a score of ${score}.`
      : `The best score is ${score}, by ${first.species}, but the games cannot tell it from ${doubt}.`,
    `Played on ${describeSize(conditions)}, with ${counted(population, 'creature')} a side, for ${counted(turns, 'turn')}, ` +
      `on ${counted(runs, 'board')} a pair, each from both sides, with seed ${seed}. Other conditions can change who wins.`,
    ...(skipped.length > 0 ? [`Left out, as broken: ${listed(skipped, 'and')}.`] : []),
  ];
}

/** The standings as a table, with its heading. */
export function standingsTable({ standings }: Tournament): (string | number)[][] {
  return [
    ['rank', 'species', 'score', 'too close to call'],
    ...standings.map(({ rank, species, score, best_rank, worst_rank }) => [
      rank,
      species,
      withInterval('rate', score),
      best_rank < worst_rank ? `could be ${best_rank}–${worst_rank}` : '',
    ]),
  ];
}
