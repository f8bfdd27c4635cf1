import { all, none, VECTOR, write } from './lanes';
import { ANTS, BEETLES, CELLS, SEES_EAST, TAKEN } from './memory';

export let rows: i32 = 0;
export let columns: i32 = 0;
/** From a cell to the one on its east. A single border cell separates one column from the next. */
export let stride: i32 = 0;
export const SOUTH_STEP: i32 = VECTOR;

/** Two columns of border, because a beetle counts the neighbours of the border's cells too. */
export function cellAt(row: i32, column: i32): i32 {
  return (column + 2) * stride + (row + 1) * VECTOR;
}

/** A square is row × columns + column. */
export function cellOf(square: i32): i32 {
  return load<i32>(CELLS + 4 * square);
}

function usedBytes(): i32 {
  return cellAt(8, columns + 2);
}

export function setUpGrid(rowCount: i32, columnCount: i32): void {
  // By the last board's size, since rays read past the end of this one.
  memory.fill(ANTS, 0, usedBytes());
  memory.fill(BEETLES, 0, usedBytes());
  rows = rowCount;
  columns = columnCount;
  stride = (rows + 1) * VECTOR;
  for (let cell = 0; cell < usedBytes(); cell += VECTOR) {
    write(SEES_EAST, cell, none());
    write(TAKEN, cell, all());
  }
  for (let square = 0; square < rows * columns; square++) {
    store<i32>(CELLS + 4 * square, cellAt(square / columns, square % columns));
  }
}

export function copyPlane(to: i32, from: i32): void {
  const first = cellAt(0, 0);
  memory.copy(to + first, from + first, columns * stride);
}
