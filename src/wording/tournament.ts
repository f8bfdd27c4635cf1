import { describeSize } from '../games/board.js';
import { counted, grouped } from '../input/words.js';
import { matchupsOf } from '../studies/tournament/matchups.js';
import type { DuelConditions } from '../studies/tournament/schedule.js';
import type { AnyTournament, GameTournament } from '../studies/tournament/tournament.js';
import { roundly, withInterval } from './numbers.js';
import { type Sentence, someOf, type Wording, wording } from './study.js';

export function tournamentWording(tournament: AnyTournament): Wording {
  const { standings, pairings, conditions, skipped } = tournament;
  const isDecided = pairings.some(({ wins, losses }) => wins + losses > 0);
  const first = isDecided ? firstPlaceSentence(tournament) : 'No game had a winner, so nobody is ahead.';
  const advice = isDecided
    ? standings[0].worst_rank > 1 && 'More boards may settle it: raise --runs.'
    : `If they ran out of turns, allow more than ${grouped(conditions.turns)}.`;
  const boards = `Each pair played ${counted(conditions.runs, 'board')} from both sides, with seed ${conditions.seed}.`;
  if (!('seats' in tournament)) {
    return wording([first, advice, skippedSentence(skipped), duelCaveat(tournament.conditions)], [boards]);
  }
  const seats = isDecided && seatsSentence(tournament);
  const hasEdge = Object.values(tournament.seats).some(({ low }) => low > 0.5);
  const [second, ...others] = hasEdge || !advice ? [seats, advice] : [advice, seats];
  return wording(
    [first, second, sightSentence(tournament)],
    [...others, skippedSentence(skipped), boards, gameCaveat(tournament)],
  );
}

/** What to call one entrant, and several. */
export function entrantNouns(tournament: AnyTournament): [one: string, several: string] {
  return 'seats' in tournament ? ['player', 'players'] : ['species', 'species'];
}

export function duelCaveat(conditions: DuelConditions): string {
  const { population, turns } = conditions;
  return `The games were on ${describeSize(conditions)}, with ${counted(population, 'creature')} a side, for ${counted(turns, 'turn')}: other conditions can change who wins.`;
}

export function skippedSentence(skipped: readonly string[]): Sentence {
  return skipped.length > 0 && `Left out, as broken: ${someOf(skipped)}.`;
}

function gameCaveat({ conditions: { game, turns, levels = 1 } }: GameTournament): string {
  const round = levels > 1 ? ` on ${grouped(levels)} levels` : '';
  return `The game was ${game}${round}, for up to ${counted(turns, 'turn')}: other conditions can change who wins.`;
}

function seatsSentence({ seats }: GameTournament): string {
  const [[side, score]] = Object.entries(seats).sort(([, a], [, b]) => b.value - a.value);
  const scored = roundly('rate', score);
  return score.low > 0.5
    ? `With these players, the ${side} seat has an edge: it scores ${scored}.`
    : `Neither seat has a clear edge: ${side} scores ${scored}.`;
}

function sightSentence({ standings, guessers, saw_whole_position: seers }: GameTournament): string {
  const blind = standings
    .map(({ species }) => species)
    .filter((name) => ![...guessers, ...seers].includes(name));
  const clauses = [
    seers.length > 0 && `${someOf(seers)} saw the whole position`,
    guessers.length > 0 && `${someOf(guessers)} had to guess what the game hides`,
    blind.length > 0 && `${someOf(blind)} chose blindly`,
  ].filter((clause) => clause !== false);
  return `${clauses.join('; ')}.`;
}

function firstPlaceSentence(tournament: AnyTournament): string {
  const { standings } = tournament;
  const [first, ...others] = standings;
  const namesOf = (some: typeof standings): string[] => some.map(({ species }) => species);
  const score = roundly('rate', first.score);
  if (first.worst_rank === 1) {
    const defeats = defeatsOf(tournament);
    return defeats
      ? `${first.species} is first, with a score of ${score}, though ${defeats}.`
      : `${first.species} is first, with a score of ${score}, ahead of ${someOf(namesOf(others))}.`;
  }
  const leaders = namesOf(standings.filter(({ rank }) => rank === 1));
  const rivals = namesOf(others.filter(({ rank, best_rank }) => rank > 1 && best_rank === 1));
  const lead =
    leaders.length > 1
      ? `${someOf(leaders)} tie, with a score of ${roundly('rate', first.score, false)}`
      : `${first.species} scores best, with ${roundly('rate', first.score, false)}`;
  return `No clear winner: ${lead}${rivals.length > 0 ? `, but ${someOf(rivals, 'or')} could also be first` : ''}.`;
}

/** A defeat that could be chance is told only as what happened. */
function defeatsOf({ standings: [first], pairings, conquerors }: AnyTournament): Sentence {
  const defeats = matchupsOf(first.species, pairings)
    .filter(({ wins, losses }) => losses > wins)
    .reverse();
  const clear = defeats.filter(({ opponent }) => conquerors.includes(opponent));
  const told = clear.length > 0 ? clear : defeats;
  if (told.length === 0) return false;
  const games = told.length === 1 ? `, by ${grouped(told[0].losses)} games to ${grouped(told[0].wins)}` : '';
  const whom = someOf(told.map(({ opponent }) => opponent));
  return `${clear.length > 0 ? 'it loses' : 'in these games it lost'} to ${whom}${games}`;
}

/** The standings as a table, with its heading. */
export function standingsTable(tournament: AnyTournament): (string | number)[][] {
  const isOpen = tournament.standings.some(({ best_rank, worst_rank }) => best_rank < worst_rank);
  return [
    ['rank', entrantNouns(tournament)[0], 'score', isOpen ? 'too close to call' : ''],
    ...tournament.standings.map(({ rank, species, score, best_rank, worst_rank }) => [
      rank,
      species,
      withInterval('rate', score),
      best_rank < worst_rank ? `could be ${best_rank}–${worst_rank}` : '',
    ]),
  ];
}
