/** Plays the phases of one species on a grid. */
export interface Player {
  /** Puts a newborn on a free cell. */
  add(cell: number, turn: number): void;
  move(turn: number): void;
  breed(turn: number): void;
}

export interface BeetlePlayer extends Player {
  starve(turn: number): void;
  turnsSinceMeal(cell: number, turn: number): number;
}
