import type { SpeciesEntry } from '../../games/game.js';
import type { Interval } from '../../stats/intervals.js';
import type { Film } from '../../store/film.js';
import type { DuelConditions } from '../../studies/tournament/schedule.js';
import type { GamesToWatch, Standing } from '../../studies/tournament/scoreboard.js';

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

export interface Entry extends Standing, Pick<SpeciesEntry, 'program' | 'programFile'> {
  /** Its place in the schedule, which decides its side in each game. */
  readonly seat: number;
  /** The best first. In a large class, the middle ones are left out. */
  readonly matchups: readonly PackedMatchup[];
}

/** All that an entrant's part of the page is drawn from. */
export interface TournamentData {
  readonly game: string;
  readonly conditions: DuelConditions;
  /** In the order of the standings. */
  readonly entries: readonly Entry[];
  /** Of games that the page cannot play itself. */
  readonly films: readonly Film[];
}

/** A run is 0 where there is no such game, or the folder does not say. */
export interface Matchup extends GamesToWatch {
  readonly opponent: Entry;
  readonly scenario: number;
  readonly wins: number;
  readonly ties: number;
  readonly losses: number;
  readonly score: Interval;
}

export function matchupsIn({ entries }: TournamentData, { matchups }: Entry): Matchup[] {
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
