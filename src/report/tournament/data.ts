import type { Withheld } from '../../experiment/saved-game.js';
import type { Scenario } from '../../experiment/scenario.js';
import type { ScenarioSpec } from '../../experiment/spec.js';
import { mapCode } from '../../experiment/user-modules.js';
import type { Code } from '../../games/game.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import type { StoredFrames } from '../../store/frames/packing.js';
import type { Conditions, Entrant, Schedule } from '../../studies/tournament/schedule.js';
import type { Pairing, Standing } from '../../studies/tournament/scoreboard.js';
import type { AnyTournament } from '../../studies/tournament/tournament.js';
import { specFor } from '../watch/embedded-games.js';

// These leave the page of a class of 400 room for frames, under 3 MB.
const MOST_MATCHUPS = 12_000;
const PROGRAM_BYTES = 600_000;

/** A pairing from one entrant's side. It is a list, since its keys would be most of the page. */
export type PackedMatchup = readonly [
  opponent: number,
  scenario: number,
  wins: number,
  ties: number,
  losses: number,
  low: number,
  high: number,
  typicalRun: number,
  winRun: number,
  lossRun: number,
];

export interface RankedEntrant extends Standing, Omit<Entrant, 'name'> {
  /** Its place in the schedule, which decides its side in each game. */
  readonly seat: number;
  /** The best first. In a large class, the middle ones are left out. */
  readonly matchups: readonly PackedMatchup[];
}

/** All that an entrant's part of the page is drawn from. */
export interface TournamentData {
  readonly game: string;
  readonly conditions: Conditions;
  /** Where the entrants are players: their experiment's scenario, with no code. */
  readonly venue?: ScenarioSpec;
  /** In the order of the standings. */
  readonly entries: readonly RankedEntrant[];
  /** The frames of games that the page cannot play itself. */
  readonly storedFrames: readonly StoredFrames[];
}

/** A run is 0 where there is no such game, or the folder does not say. */
export interface Matchup extends Omit<Pairing, 'species' | 'opponent'> {
  readonly opponent: RankedEntrant;
}

export function matchupsIn({ entries }: TournamentData, { matchups }: RankedEntrant): Matchup[] {
  return matchups.map(
    ([opponent, scenario, wins, ties, losses, low, high, typical_run, win_run, loss_run]) => ({
      opponent: entries[opponent],
      scenario,
      wins,
      ties,
      losses,
      score: { value: (wins + ties / 2) / (wins + ties + losses), low, high },
      typical_run,
      win_run,
      loss_run,
    }),
  );
}

/** The page's address when this entrant is chosen. */
export function addressOf(species: string): string {
  return `#${new URLSearchParams({ entrant: species })}`;
}

export function tournamentData(
  { standings, conditions }: AnyTournament,
  schedule: Schedule,
  matchups: readonly (readonly Pairing[])[],
  withheld: Withheld,
): TournamentData {
  const places = new Map(standings.map(({ species }, place) => [species, place]));
  const perEnd = Math.floor(MOST_MATCHUPS / standings.length / 2);
  const pack = (matchup: Pairing): PackedMatchup => {
    const { opponent, scenario, wins, ties, losses, score } = matchup;
    const [low, high] = [score.low, score.high].map((bound) => Number(bound.toFixed(6)));
    const runs = [matchup.typical_run ?? 0, matchup.win_run ?? 0, matchup.loss_run ?? 0] as const;
    return [places.get(opponent) ?? 0, scenario, wins, ties, losses, low, high, ...runs];
  };
  const entries = standings.map((standing, place) => {
    const seat = schedule.entrants.findIndex(({ name }) => name === standing.species);
    const { program, player, code } = schedule.entrants[seat];
    const programFile = withheld.get(standing.species);
    return {
      ...standing,
      seat,
      ...(programFile === undefined ? { program } : { programFile }),
      player,
      code: code && nameOnly(code),
      matchups: matchups[place]
        .filter((_, index, { length }) => index < perEnd || index >= length - perEnd)
        .map(pack),
    };
  });
  return { game: schedule.game, conditions, entries, storedFrames: [] };
}

/** What a page needs of the players' scenario to show these games. */
export function venueFor(venue: Scenario, storedFrames: readonly StoredFrames[]): ScenarioSpec {
  const boards = storedFrames.map(({ run }) => Math.ceil(run / GAMES_PER_BOARD));
  return mapCode(specFor(venue, boards), nameOnly);
}

/** Even a digest would tell whose files are copies. */
function nameOnly({ file }: Code): Code {
  return { file, digest: '' };
}

/** Those that a page has no room for. The shortest go in first, so that one huge file costs only its own place. */
export function tooLongToEmbed(withheld: Withheld, { entrants }: Schedule): Withheld {
  const left = new Map(withheld);
  let bytes = 0;
  const sizes = entrants.map(({ name, program = '' }) => ({ name, size: program.length }));
  for (const { name, size } of sizes.sort((a, b) => a.size - b.size)) {
    bytes += size;
    if (bytes <= PROGRAM_BYTES) left.delete(name);
  }
  return left;
}
