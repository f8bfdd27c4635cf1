import { cellAt, columns, rows } from './grid';
import { read, VECTOR, write } from './lanes';
import { EDGE_WAYS, FARTHEST_EDGE } from './memory';
import { addWays } from './ways';

const NORTH: i32 = 0;
const EAST: i32 = 1;
const SOUTH: i32 = 2;
const WEST: i32 = 3;
/** On a board of one square. */
const NOWHERE: i32 = 4;

export function findFarthestEdges(): void {
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const room = max(max(row, rows - 1 - row), max(column, columns - 1 - column));
      let way = WEST;
      if (rows - 1 - row === room) way = SOUTH;
      if (columns - 1 - column === room) way = EAST;
      if (row === room) way = NORTH;
      store<u8>(FARTHEST_EDGE + cellAt(row, column), room === 0 ? NOWHERE : way);
    }
  }
}

export function headForFarthestEdge(cell: i32, lanes: v128): void {
  // EDGE_WAYS is empty but for these lanes, so of the four sets from here on, only the farthest edge's has any.
  const ways = EDGE_WAYS + (NOWHERE - load<u8>(FARTHEST_EDGE + cell)) * VECTOR;
  write(EDGE_WAYS, NOWHERE * VECTOR, lanes);
  addWays(
    read(ways, NORTH * VECTOR),
    read(ways, EAST * VECTOR),
    read(ways, SOUTH * VECTOR),
    read(ways, WEST * VECTOR),
  );
}
