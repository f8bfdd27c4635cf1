// Who made the choices behind an answer, as plain data.
import type { Scenario } from '../experiment/scenario.js';
import type { Description, SpeciesEntry } from '../games/game.js';
import { RANDOM } from '../games/own/players/names.js';
import type { Tally } from '../stats/tally.js';

export interface SidePlayer {
  readonly side: string;
  /** A built-in player's name, or a module's file. */
  readonly player: string;
  readonly saw_whole_position: boolean;
  /** It is `random` only by default, and the study did not count whether its side ever had a choice. */
  readonly is_assumed?: true;
}

/** Given the record of its runs, a side that was never asked to choose is left out. */
export function playersOf(
  { game, species }: Pick<Scenario, 'game' | 'species'>,
  record?: Pick<Tally, 'choices'>,
): SidePlayer[] {
  if (!game.mayChoose) return [];
  return species
    .filter((_, side) => !record || record.choices?.runsAsked[side])
    .map((entry) => ({
      side: entry.name,
      player: entry.code?.file ?? entry.player ?? RANDOM,
      saw_whole_position: seesWholePosition(entry, game),
      is_assumed: record || entry.code || entry.player ? undefined : true,
    }));
}

/** A module is given the world as it is, and `random` does not look at it. */
export function seesWholePosition(
  { player, code }: Pick<SpeciesEntry, 'player' | 'code'>,
  { hasGuess }: Pick<Description, 'hasGuess'>,
): boolean {
  return code !== undefined || (player !== undefined && !hasGuess);
}

/** Each once, in the order in which they first come. */
export function distinctPlayers(players: readonly SidePlayer[]): SidePlayer[] {
  return [...new Map(players.map((each) => [JSON.stringify(each), each])).values()];
}
