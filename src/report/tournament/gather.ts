import type { Schedule } from '../../studies/tournament/schedule.js';
import type { Pairing } from '../../studies/tournament/scoreboard.js';
import type { Tournament } from '../../studies/tournament/tournament.js';
import type { Withheld } from '../../studies/withheld.js';
import type { PackedMatchup, TournamentData } from './data.js';

// These leave the page of a class of 400 room for films, under 3 MB.
const MOST_MATCHUPS = 12_000;
const PROGRAM_BYTES = 600_000;

export function gather(
  { standings, conditions }: Tournament,
  schedule: Schedule,
  matchups: readonly (readonly Pairing[])[],
  withheld: Withheld,
): TournamentData {
  const places = new Map(standings.map(({ species }, place) => [species, place]));
  const perEnd = Math.floor(MOST_MATCHUPS / standings.length / 2);
  const pack = (matchup: Pairing): PackedMatchup => {
    const {
      opponent,
      scenario,
      wins,
      ties,
      losses,
      score,
      typical_run = 0,
      win_run = 0,
      loss_run = 0,
    } = matchup;
    const [low, high] = [score.low, score.high].map((bound) => Number(bound.toFixed(6)));
    return [
      places.get(opponent) ?? 0,
      scenario,
      wins,
      ties,
      losses,
      low,
      high,
      typical_run,
      win_run,
      loss_run,
    ];
  };
  const entries = standings.map((standing, place) => {
    const seat = schedule.entrants.findIndex(({ name }) => name === standing.species);
    const programFile = withheld.get(standing.species);
    return {
      ...standing,
      seat,
      ...(programFile === undefined ? { program: schedule.entrants[seat].program } : { programFile }),
      matchups: matchups[place]
        .filter((_, index, { length }) => index < perEnd || index >= length - perEnd)
        .map(pack),
    };
  });
  return { game: schedule.game, conditions, entries, films: [] };
}

/** Those that a page has no room for. The shortest go in first, so that one huge file costs only its own place. */
export function tooLongOf(withheld: Withheld, { entrants }: Schedule): Withheld {
  const left = new Map(withheld);
  let bytes = 0;
  for (const { name, program } of entrants.toSorted((a, b) => a.program.length - b.program.length)) {
    bytes += program.length;
    if (bytes <= PROGRAM_BYTES) left.delete(name);
  }
  return left;
}
