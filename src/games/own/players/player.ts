import type { Chance } from '../chance.js';
import type { Position } from '../position.js';

/** Makes the choices of a playout, from the choice in question on, for as long as it wants. The rest are at random. */
export interface Policy {
  /** Returns an index. */
  pick(side: number, options: readonly unknown[], name: string | undefined): number;
  /** Called once every side of a choice has picked. Returns whether it wants the next. */
  advance(): boolean;
}

/** What a player is asked, and its means of looking ahead. */
export interface Decision {
  readonly side: number;
  readonly options: readonly unknown[];
  readonly name: string | undefined;
  /** The side's own stream. */
  readonly chance: Chance;
  /** The real run, which a player must not change. */
  readonly position: Position;
  /** Plays on in a copy as far as a search looks, with new chance. The result is valid until the next call. */
  playOut(policy: Policy): Position;
  /** Takes an option in a copy, and plays to the end of this turn. Every option gets the same chance. */
  tryOption(index: number, isTimed: boolean): Position;
  /** How good an undecided copy is for a side. Undefined if the game has no `score`. */
  scoreOf(copy: Position, side: number): number | undefined;
  /** NOBODY also where the real run has its winner already, since there is then nothing left to win. */
  winnerOf(copy: Position): number;
}

/** Answers with the index of an option. There is one for each side in each run. */
export interface Player {
  choose(decision: Decision): number;
}

/** The index of the highest. Ties are at random. */
export function bestOf(values: readonly number[], chance: Chance): number {
  const most = values.reduce((a, b) => Math.max(a, b));
  const best = [...values.keys()].filter((index) => values[index] === most);
  return best[chance.below(best.length)];
}
