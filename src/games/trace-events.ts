// What happens to one creature, in a game whose species are programs. A species is an index into the setup's.
import type { Direction } from './board.js';

export interface GridPosition {
  readonly row: number;
  readonly column: number;
}

/** The creature's own turn, which it began at its position. */
export interface CreatureTurn extends GridPosition {
  readonly turn: number;
  readonly facing: Direction;
  /** In the game's word for it. */
  readonly ahead: string;
  readonly speciesAhead?: number;
  /** Those that it ran, counted from 0. */
  readonly instructions: readonly number[];
  readonly action: string;
}

/** From here on, the creature runs the program of the species that took it over. */
export interface Infection {
  readonly turn: number;
  readonly species: number;
  readonly from: GridPosition;
}

export type TraceEvent = CreatureTurn | Infection;
