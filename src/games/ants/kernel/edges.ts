import { cellAt, columns, rows } from './grid';
import { allIf, both, read, VECTOR, write } from './lanes';
import { DIRECTION_MASKS, FARTHEST_EDGE } from './memory';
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
  for (let index = 0; index < 2 * NOWHERE; index++) {
    write(DIRECTION_MASKS, index * VECTOR, allIf(index === NOWHERE));
  }
}

export function headForFarthestEdge(cell: i32, lanes: v128): void {
  // Of the four masks from here on, only the one for the farthest edge is full.
  const masks = DIRECTION_MASKS + (NOWHERE - load<u8>(FARTHEST_EDGE + cell)) * VECTOR;
  addWays(
    both(lanes, read(masks, NORTH * VECTOR)),
    both(lanes, read(masks, EAST * VECTOR)),
    both(lanes, read(masks, SOUTH * VECTOR)),
    both(lanes, read(masks, WEST * VECTOR)),
  );
}
