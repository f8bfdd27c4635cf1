import { FACING_MASK, SPECIES_MASK, SPECIES_SHIFT, SQUARE_SHIFT } from './creature-packing.js';

export interface Size {
  readonly rows: number;
  readonly columns: number;
}

/** A position of any game. Each creature is one integer, made by `creatureAt`. */
export interface Board extends Size {
  readonly creatures: Int32Array;
  /** By square: 0 for none, or 1 + an index into the game's terrain. */
  readonly terrain?: Uint8Array;
}

/** In clockwise order, which is also the order that breaks ties. */
export const NORTH = 0;
export const EAST = 1;
export const SOUTH = 2;
export const WEST = 3;
export type Direction = typeof NORTH | typeof EAST | typeof SOUTH | typeof WEST;
export const DIRECTIONS: readonly Direction[] = [NORTH, EAST, SOUTH, WEST];
export const DIRECTION_NAMES: readonly string[] = ['north', 'east', 'south', 'west'];
export const ROW_STEP: readonly number[] = [-1, 0, 1, 0];
export const COLUMN_STEP: readonly number[] = [0, 1, 0, -1];

export function turned(direction: Direction, quarterTurns: number): Direction {
  return ((direction + quarterTurns) & 3) as Direction;
}

/** `square` is row × columns + column; `species` is an index into the setup's species. */
export function creatureAt(square: number, species: number, facing = 0): number {
  return (square << SQUARE_SHIFT) | (species << SPECIES_SHIFT) | facing;
}

export function squareOf(creature: number): number {
  return creature >> SQUARE_SHIFT;
}

export function speciesOf(creature: number): number {
  return (creature >> SPECIES_SHIFT) & SPECIES_MASK;
}

export function facingOf(creature: number): Direction {
  return (creature & FACING_MASK) as Direction;
}

export function rowAndColumnOf(creature: number, { columns }: Size): { row: number; column: number } {
  const square = squareOf(creature);
  return { row: Math.floor(square / columns), column: square % columns };
}

export function countCreatures(board: Board, counts: Int32Array): void {
  counts.fill(0);
  for (let index = 0; index < board.creatures.length; index++) counts[speciesOf(board.creatures[index])]++;
}

/** One string a row. `symbols` has one for each species. */
export function drawRows(board: Board, symbols: readonly string[], empty: string): string[] {
  const squares = new Array<string>(board.rows * board.columns).fill(empty);
  for (const creature of board.creatures) squares[squareOf(creature)] = symbols[speciesOf(creature)];
  return Array.from({ length: board.rows }, (_, row) =>
    squares.slice(row * board.columns, (row + 1) * board.columns).join(''),
  );
}

export function describeSize({ rows, columns }: Size): string {
  return `${rows}×${columns}`;
}

const SPARE_LETTERS = 'abcdefghijklmnopqrstuvwxyz0123456789';

/** The letters that a species would like, the best first. */
export function lettersFor(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, '') + SPARE_LETTERS;
}
