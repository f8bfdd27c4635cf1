import { describeSize } from '../games/board.js';
import { counted, grouped, listed } from '../input/words.js';
import { matchupsOf } from '../studies/tournament/matchups.js';
import type { Tournament } from '../studies/tournament/tournament.js';
import { percent, withInterval } from './numbers.js';

const NAMED_RIVALS = 5;

export function tournamentSentences(tournament: Tournament): string[] {
  const { conditions, skipped } = tournament;
  const { population, turns, runs, seed } = conditions;
  return [
    firstPlaceSentence(tournament),
    `Played on ${describeSize(conditions)}, with ${counted(population, 'creature')} a side, for ${counted(turns, 'turn')}, ` +
      `on ${counted(runs, 'board')} a pair, each from both sides, with seed ${seed}. Other conditions can change who wins.`,
    ...(skipped.length > 0 ? [`Left out, as broken: ${listed(skipped, 'and')}.`] : []),
  ];
}

function firstPlaceSentence(tournament: Tournament): string {
  const { standings } = tournament;
  const [first] = standings;
  const score = withInterval('rate', first.score);
  if (first.worst_rank === 1) {
    return `First place goes clearly to ${first.species}, with a score of ${score}${defeatsOf(tournament)}.`;
  }
  const leaders = standings.filter(({ rank }) => rank === 1).map(({ species }) => species);
  const rivals = standings.filter(({ rank, best_rank }) => rank > 1 && best_rank === 1);
  const names = rivals.map(({ species }) => species);
  const doubt = rivals.length <= NAMED_RIVALS ? listed(names, 'or') : counted(rivals.length, 'other');
  if (leaders.length > 1) {
    const others = rivals.length > 0 ? ` The games leave first place open to ${doubt} too.` : '';
    return `${listed(leaders, 'and')} share first place, with a score of ${percent(first.score.value)} each.${others}`;
  }
  const unclear = rivals.length > 0 ? doubt : counted(first.worst_rank - 1, 'other');
  return `The best score is ${score}, by ${first.species}, but the games cannot tell it from ${unclear}.`;
}

/** A defeat that could be chance is told only as what happened. */
function defeatsOf({ standings: [first], pairings, conquerors }: Tournament): string {
  const defeats = matchupsOf(first.species, pairings)
    .filter(({ wins, losses }) => losses > wins)
    .reverse();
  const clear = defeats.filter(({ opponent }) => conquerors.includes(opponent));
  const told = clear.length > 0 ? clear : defeats;
  if (told.length === 0) return '';
  const names = told
    .slice(0, NAMED_RIVALS)
    .map(({ opponent, wins, losses }) => `${opponent} (${grouped(wins)} games to ${grouped(losses)})`);
  const all = listed(
    told.length > names.length ? [...names, counted(told.length - names.length, 'other')] : names,
    'and',
  );
  return clear.length > 0 ? `, although it loses to ${all}` : `, although in these games it lost to ${all}`;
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
