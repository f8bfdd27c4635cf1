import { all, none, VECTOR, write } from './lanes';
import { ANTS, BEETLES, SEES_EAST, TAKEN } from './memory';

export let rows: i32 = 0;
export let columns: i32 = 0;
/** From a cell to the one on its east. A single border cell parts one column from the next. */
export let stride: i32 = 0;
export const SOUTH_STEP: i32 = VECTOR;

/** Two columns of border, because a beetle counts the neighbours of the border's cells too. */
export function cellAt(row: i32, column: i32): i32 {
  return (column + 2) * stride + (row + 1) * VECTOR;
}

function usedBytes(): i32 {
  return cellAt(8, columns + 2);
}

export function setUpGrid(rowCount: i32, columnCount: i32): void {
  rows = rowCount;
  columns = columnCount;
  stride = (rows + 1) * VECTOR;
  for (let cell = 0; cell < usedBytes(); cell += VECTOR) {
    write(ANTS, cell, none());
    write(BEETLES, cell, none());
    write(SEES_EAST, cell, none());
    write(TAKEN, cell, all());
  }
}

export function copyPlane(to: i32, from: i32): void {
  const first = cellAt(0, 0);
  memory.copy(to + first, from + first, columns * stride);
}
