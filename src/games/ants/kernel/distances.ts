// How far the nearest beetle is in each direction, counted up along the sweep. It costs a few operations for each
// bit of the board's side, where rays cost a few for each square of it, so it is the faster on larger boards.
//
// A distance is a vector for whether there is a beetle at all, then the bits of the squares between.
// With no beetle every bit is set, which makes it the farthest.
import { cellAt, columns, rows, SOUTH_STEP, stride } from './grid';
import { all, both, differ, either, none, read, VECTOR, without, write } from './lanes';
import { BEETLES, DISTANCE_VECTORS, NO_BEETLE, TO_EAST, TO_NORTH, TO_SOUTH, TO_WEST } from './memory';
import { avoid, prefer } from './ways';

const DISTANCE: i32 = DISTANCE_VECTORS * VECTOR;

/** The offset of a distance's highest bit. */
let topBit: i32 = 0;

export function countEastward(): void {
  topBit = (32 - clz(max(rows, columns) - 1)) * VECTOR;
  write(NO_BEETLE, 0, none());
  for (let bit = VECTOR; bit <= topBit; bit += VECTOR) write(NO_BEETLE, bit, all());
  for (let column = columns - 1; column >= 0; column--) {
    for (let cell = cellAt(0, column), end = cellAt(rows, column); cell < end; cell += SOUTH_STEP) {
      extend(toEast(cell), column === columns - 1 ? NO_BEETLE : toEast(cell + stride), cell + stride);
    }
  }
}

export function countSouthward(column: i32): void {
  for (let row = rows - 1; row >= 0; row--) {
    extend(toSouth(row), row === rows - 1 ? NO_BEETLE : toSouth(row + 1), cellAt(row + 1, column));
  }
}

export function countNorthAndWest(row: i32, column: i32): void {
  extend(TO_NORTH, row === 0 ? NO_BEETLE : TO_NORTH, cellAt(row - 1, column));
  extend(toWest(row), column === 0 ? NO_BEETLE : toWest(row), cellAt(row, column - 1));
}

export function keepNearest(cell: i32, row: i32): void {
  for (let bit = topBit; bit > 0; bit -= VECTOR) {
    avoid(read(TO_NORTH, bit), read(toEast(cell), bit), read(toSouth(row), bit), read(toWest(row), bit));
  }
}

export function keepFarthest(cell: i32, row: i32): void {
  for (let bit = topBit; bit > 0; bit -= VECTOR) {
    prefer(read(TO_NORTH, bit), read(toEast(cell), bit), read(toSouth(row), bit), read(toWest(row), bit));
  }
}

/** One more than the neighbour's distance, or 0 where a beetle stands on the neighbour. */
function extend(to: i32, from: i32, neighbour: i32): void {
  const beetles = read(BEETLES, neighbour);
  let carry = read(from, 0);
  write(to, 0, either(carry, beetles));
  for (let bit = VECTOR, top = topBit; bit <= top; bit += VECTOR) {
    const before = read(from, bit);
    write(to, bit, without(differ(before, carry), beetles));
    carry = both(carry, before);
  }
}

function toEast(cell: i32): i32 {
  return TO_EAST + cell * DISTANCE_VECTORS;
}

function toSouth(row: i32): i32 {
  return TO_SOUTH + row * DISTANCE;
}

function toWest(row: i32): i32 {
  return TO_WEST + row * DISTANCE;
}
