import { matchupsOf } from '../../studies/tournament/matchups.js';
import type { Schedule } from '../../studies/tournament/schedule.js';
import type { Pairing } from '../../studies/tournament/scoreboard.js';
import type { Tournament } from '../../studies/tournament/tournament.js';
import type { PackedMatchup, TournamentData } from './data.js';

// Together these keep the page of a class of 400 under 3 MB.
const MOST_MATCHUPS = 12_000;
const PROGRAM_BYTES = 600_000;

/** Each entrant's pairings from its side, the best first, in the order of the standings. */
export function matchupsByRank({ standings, pairings }: Tournament): Pairing[][] {
  const own = new Map(standings.map(({ species }): [string, Pairing[]] => [species, []]));
  for (const pairing of pairings) {
    own.get(pairing.species)?.push(pairing);
    own.get(pairing.opponent)?.push(pairing);
  }
  return [...own].map(([species, its]) => matchupsOf(species, its));
}

export function gather(
  { standings, conditions }: Tournament,
  schedule: Schedule,
  matchups: readonly (readonly Pairing[])[],
): TournamentData {
  const places = new Map(standings.map(({ species }, place) => [species, place]));
  const programs = programsThatFit(schedule);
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
  const entries = standings.map((standing, place) => ({
    ...standing,
    seat: schedule.entrants.findIndex(({ name }) => name === standing.species),
    program: programs.get(standing.species),
    matchups: matchups[place]
      .filter((_, index, { length }) => index < perEnd || index >= length - perEnd)
      .map(pack),
  }));
  return { game: schedule.game, conditions, entries };
}

/** The shortest first, so that one huge file costs only its own games. */
function programsThatFit({ entrants }: Schedule): Map<string, string> {
  const programs = new Map<string, string>();
  let bytes = 0;
  for (const { name, program } of entrants.toSorted((a, b) => a.program.length - b.program.length)) {
    bytes += program.length;
    if (bytes <= PROGRAM_BYTES) programs.set(name, program);
  }
  return programs;
}
