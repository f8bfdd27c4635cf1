import type { Board, Size } from '../../games/board.js';
import type { Random } from '../../games/game.js';
import type { Amount } from '../spec.js';

export interface Shape extends Size {
  readonly creatures: number;
  /** A loaded board's. */
  readonly name?: string;
}

/** Why boards cannot be dealt. `problem` follows "scenario 3" or "the board". */
export interface BoardFault {
  readonly path: readonly string[];
  readonly problem: string;
  readonly hint: string;
}

/** Makes a run's board. Adding or reordering a random draw would change results. The board is valid until the next call. */
export type Deal = (run: number, random: Random) => Board;

/** Where a scenario's boards come from. */
export interface BoardSource {
  /** How many runs it takes to play every board once. For generated boards, that is 1. */
  readonly pass: number;
  /** Whether runs draw their boards at random. */
  readonly hasChance: boolean;
  /** Plain data. With one seed, two sources deal the same boards if these are equal. */
  fingerprint(): readonly unknown[];
  shapeOf(run: number): Shape;
  /** One for each size of board. */
  shapes(): readonly Shape[];
  fault(): BoardFault | undefined;
  /** Allocates what dealing needs, so that a scenario costs little until it is played. */
  open(): Deal;
}

export function below(limit: number, random: Random): number {
  return (random() * limit) | 0;
}

export function squaresFor(amount: Amount, { rows, columns }: Size): number {
  return typeof amount === 'number' ? amount : Math.round((Number.parseFloat(amount) * rows * columns) / 100);
}
