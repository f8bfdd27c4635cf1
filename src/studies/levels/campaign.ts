import type { Estimate } from '../../stats/intervals.js';
import type { SidePlayer } from '../players.js';
import type { Goal } from './goal.js';

/**
 * A level is reached only if its whole interval is within the tolerance, `--where` holds on it, and it differs enough
 * from every other. It is missed if its whole interval is outside.
 */
export type LevelVerdict = 'reached' | 'missed' | 'too close to call' | 'fails where' | 'too alike';

/** One board, with its value in the confirming runs alone. */
export interface Level extends Estimate {
  /** From 1. */
  readonly level: number;
  /** In the results folder. */
  readonly file: string;
  readonly target: number;
  readonly verdict: LevelVerdict;
  /** The share of runs, played as drawn, in which `--where` holds. */
  readonly where?: Estimate;
  /** In how many squares it differs from the level that is most like it. */
  readonly difference: number | null;
}

export interface Campaign extends Goal {
  /** Whether every level is. */
  readonly reached: boolean;
  readonly levels: readonly Level[];
  /** The one-square moves made before each run that measured a value. */
  readonly jitter: number;
  /** For each level. */
  readonly confirming_runs: number;
  /** The fewest squares in which two levels are to differ. */
  readonly least_difference: number;
  readonly boards_tried: number;
  /** In a game with choices. */
  readonly players?: readonly SidePlayer[];
  /** Of the whole search. */
  readonly runs: number;
}
