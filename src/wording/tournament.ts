import { describeSize } from '../games/board.js';
import { counted, grouped, listed } from '../input/words.js';
import { matchupsOf } from '../studies/tournament/matchups.js';
import type { AnyTournament, GameTournament, Tournament } from '../studies/tournament/tournament.js';
import { percent, withInterval } from './numbers.js';

const NAMED_RIVALS = 5;

export function tournamentSentences(tournament: AnyTournament): string[] {
  const { skipped } = tournament;
  return [
    firstPlaceSentence(tournament),
    ...('seats' in tournament
      ? [seatsSentence(tournament), gameConditions(tournament), sightSentence(tournament)]
      : [duelConditions(tournament)]),
    ...(skipped.length > 0 ? [`Left out, as broken: ${listed(skipped, 'and')}.`] : []),
  ];
}

/** What to call one entrant, and several. */
export function entrantNouns(tournament: AnyTournament): [one: string, several: string] {
  return 'seats' in tournament ? ['player', 'players'] : ['species', 'species'];
}

function duelConditions({ conditions }: Tournament): string {
  const { population, turns, runs, seed } = conditions;
  return (
    `Played on ${describeSize(conditions)}, with ${counted(population, 'creature')} a side, for ${counted(turns, 'turn')}, ` +
    `on ${counted(runs, 'board')} a pair, each from both sides, with seed ${seed}. Other conditions can change who wins.`
  );
}

function gameConditions({ conditions: { game, turns, runs, seed, levels = 1 } }: GameTournament): string {
  const round = levels > 1 ? ` that go round ${grouped(levels)} levels` : '';
  return (
    `Each pair played ${game} from both seats, on ${counted(runs, 'board')}${round}, ` +
    `for up to ${counted(turns, 'turn')}, with seed ${seed}. Other conditions can change who wins.`
  );
}

function seatsSentence({ seats, pairings }: GameTournament): string {
  if (pairings.every(({ wins, losses }) => wins + losses === 0)) {
    return 'No game had a winner, so the games say nothing of the players or the seats.';
  }
  const [[side, score], [other]] = Object.entries(seats).sort(([, a], [, b]) => b.value - a.value);
  const scored = `${side} scores ${withInterval('rate', score)} against ${other}`;
  return score.low > 0.5
    ? `Between these players, ${side}'s seat has an edge: ${scored}.`
    : `The games cannot tell whether a seat has an edge: ${scored}.`;
}

function sightSentence({ guessers, saw_whole_position: seers }: GameTournament): string {
  if (guessers.length === 0) {
    return seers.length > 0 ? 'The players saw the whole position.' : 'Every player chose at random.';
  }
  const guessed = `The game's \`guess\` hid part of the position from ${someOf(guessers)}`;
  return seers.length > 0 ? `${guessed}, but ${someOf(seers)} saw the whole position.` : `${guessed}.`;
}

function someOf(names: readonly string[]): string {
  const rest = names.length > NAMED_RIVALS ? [counted(names.length - NAMED_RIVALS, 'other')] : [];
  return listed([...names.slice(0, NAMED_RIVALS), ...rest], 'and');
}

function firstPlaceSentence(tournament: AnyTournament): string {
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
function defeatsOf({ standings: [first], pairings, conquerors }: AnyTournament): string {
  const defeats = matchupsOf(first.species, pairings)
    .filter(({ wins, losses }) => losses > wins)
    .reverse();
  const clear = defeats.filter(({ opponent }) => conquerors.includes(opponent));
  const told = clear.length > 0 ? clear : defeats;
  if (told.length === 0) return '';
  const all = someOf(
    told.map(({ opponent, wins, losses }) => `${opponent} (${grouped(wins)} games to ${grouped(losses)})`),
  );
  return clear.length > 0 ? `, although it loses to ${all}` : `, although in these games it lost to ${all}`;
}

/** The standings as a table, with its heading. */
export function standingsTable(tournament: AnyTournament): (string | number)[][] {
  return [
    ['rank', entrantNouns(tournament)[0], 'score', 'too close to call'],
    ...tournament.standings.map(({ rank, species, score, best_rank, worst_rank }) => [
      rank,
      species,
      withInterval('rate', score),
      best_rank < worst_rank ? `could be ${best_rank}–${worst_rank}` : '',
    ]),
  ];
}
