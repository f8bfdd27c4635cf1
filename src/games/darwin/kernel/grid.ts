// A cell is one word. From the top: 2 bits of facing, 8 of contents, 16 of state and 6 of marks.
// In quiet turns the marks are its claims and whether it is asleep. In busy turns they mean nothing.
// A claim is a neighbour that may look at the cell in its next move: one that faces it, or one asleep beside it.
import { SAME } from '../step-codes';
import { GRID, WORD } from './memory';

const FACING_SHIFT: i32 = 30;
const CONTENTS_SHIFT: i32 = 22;
const STATE_SHIFT: i32 = 6;
export const FACING: i32 = 3 << FACING_SHIFT;
export const STATE: i32 = 0xffff << STATE_SHIFT;
export const MARKS: i32 = 63;
export const CLAIMS: i32 = 7;
export const ASLEEP: i32 = 8;

/** Contents are 0 for an empty square, this plus a species, or a wall. `aheadOf` depends on these numbers. */
const FIRST_CREATURE: i32 = 65;
const WALL_CONTENTS: i32 = 192;

let rows: i32 = 0;
let columns: i32 = 0;
/** From a cell to its neighbour: 16 bits for each direction, north lowest. */
let neighbours: i64 = 0;

/** Makes an empty board, and returns its cells. A single wall separates the end of a row from the start of the next. */
export function buildGrid(rowCount: i32, columnCount: i32): i32 {
  rows = rowCount;
  columns = columnCount;
  const stride = (columns + 1) * WORD;
  const wall = WALL_CONTENTS << CONTENTS_SHIFT;
  memory.fill(GRID, 0, (rows + 2) * stride);
  for (let cell = GRID; cell < GRID + stride; cell += WORD) {
    write(cell, wall);
    write(cell + (rows + 1) * stride, wall);
  }
  for (let row = 1; row <= rows; row++) write(GRID + (row + 1) * stride - WORD, wall);
  const steps = i32x4(-stride, WORD, stride, -WORD);
  neighbours = i64x2.extract_lane(i16x8.narrow_i32x4_s(steps, steps), 0);
  return (rows + 2) * (columns + 1);
}

export function squareCount(): i32 {
  return rows * columns;
}

export function cellOf(square: i32): i32 {
  return GRID + (square + square / columns + columns + 1) * WORD;
}

/** Only the low two bits of `direction` count. */
export function stepToward(direction: i32): i32 {
  return (neighbours >> ((direction << 4) as u32)) as i16;
}

export function frontOf(cell: i32, creature: i32): i32 {
  return cell + stepToward(facingIn(creature));
}

export function read(cell: i32): i32 {
  return load<i32>(cell);
}

export function write(cell: i32, word: i32): void {
  store<i32>(cell, word);
}

export function addClaims(cell: i32, claims: i32): void {
  write(cell, read(cell) + claims);
}

/** Replaces a cell's creature, and keeps the claims on it. */
export function put(cell: i32, creature: i32): void {
  write(cell, (read(cell) & CLAIMS) | creature);
}

export function pack(species: i32, facing: i32, state: i32): i32 {
  return (facing << FACING_SHIFT) | ((FIRST_CREATURE + species) << CONTENTS_SHIFT) | (state << STATE_SHIFT);
}

export function isEmpty(word: i32): bool {
  return (word as u32) <= (MARKS as u32);
}

export function speciesIn(creature: i32): i32 {
  return ((creature >> CONTENTS_SHIFT) & 255) - FIRST_CREATURE;
}

export function facingIn(creature: i32): i32 {
  return creature >>> FACING_SHIFT;
}

/**
 * The two contents XOR to 0 for SAME, 1 to 63 for ENEMY, 65 to 127 for EMPTY and 129 to 191 for WALL.
 * Those codes follow each other modulo 4, so rounding up to a multiple of 64 finds the right one without a branch.
 */
export function aheadOf(creature: i32, faced: i32): i32 {
  return ((((creature ^ faced) >>> CONTENTS_SHIFT) + (64 * SAME + 63)) >>> 6) & 3;
}
