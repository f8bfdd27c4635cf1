import { cellAt, columns, rows, SOUTH_STEP, stride } from './grid';
import { anyOf, both, choose, either, isEmpty, none, read, severalOf, VECTOR, without, write } from './lanes';
import { ANTS, BEETLE_EAST, BEETLE_SOUTH, BEETLES, BY_ROW, TAKEN } from './memory';

/** Moves the ants in TAKEN alone, so that ANTS still shows who has a move to make. */
export function moveAnts(): void {
  lookSouthAndEast();
  memory.fill(BY_ROW, 0, rows * VECTOR);
  for (let column = 0; column < columns; column++) {
    let seesNorth = none();
    for (let row = 0; row < rows; row++) {
      const cell = cellAt(row, column);
      const seesWest = read(BY_ROW, row * VECTOR);
      flee(row, column, seesNorth, read(BEETLE_EAST, cell), read(BEETLE_SOUTH, cell), seesWest);
      const beetles = read(BEETLES, cell);
      seesNorth = either(seesNorth, beetles);
      write(BY_ROW, row * VECTOR, either(seesWest, beetles));
    }
  }
}

function lookSouthAndEast(): void {
  memory.fill(BY_ROW, 0, rows * VECTOR);
  for (let column = columns - 1; column >= 0; column--) {
    let seesSouth = none();
    for (let row = rows - 1; row >= 0; row--) {
      const cell = cellAt(row, column);
      const beetles = read(BEETLES, cell);
      const seesEast = read(BY_ROW, row * VECTOR);
      write(BEETLE_SOUTH, cell, seesSouth);
      write(BEETLE_EAST, cell, seesEast);
      write(BY_ROW, row * VECTOR, either(seesEast, beetles));
      write(TAKEN, cell, either(read(ANTS, cell), beetles));
      seesSouth = either(seesSouth, beetles);
    }
  }
}

function flee(row: i32, column: i32, seesNorth: v128, seesEast: v128, seesSouth: v128, seesWest: v128): void {
  const across = stride;
  const cell = cellAt(row, column);
  let searching = both(read(ANTS, cell), anyOf(seesNorth, seesEast, seesSouth, seesWest));
  if (isEmpty(searching)) return;
  const northEnd = cell - (row + 1) * SOUTH_STEP;
  const southEnd = northEnd + across;
  const westEnd = cell - (column + 1) * across;
  const eastEnd = cell + (columns - column) * across;
  let north = cell;
  let east = cell;
  let south = cell;
  let west = cell;
  let nearNorth = none();
  let nearEast = none();
  let nearSouth = none();
  let nearWest = none();
  do {
    north = max(north - SOUTH_STEP, northEnd);
    east = min(east + across, eastEnd);
    south = min(south + SOUTH_STEP, southEnd);
    west = max(west - across, westEnd);
    const n = read(BEETLES, north);
    const e = read(BEETLES, east);
    const s = read(BEETLES, south);
    const w = read(BEETLES, west);
    nearNorth = choose(searching, n, nearNorth);
    nearEast = choose(searching, e, nearEast);
    nearSouth = choose(searching, s, nearSouth);
    nearWest = choose(searching, w, nearWest);
    searching = without(searching, anyOf(n, e, s, w));
  } while (!isEmpty(searching));
  const tied = severalOf(nearNorth, nearEast, nearSouth, nearWest);
  let farNorth = without(tied, seesNorth);
  let farEast = without(tied, seesEast);
  let farSouth = without(tied, seesSouth);
  let farWest = without(tied, seesWest);
  let surrounded = without(tied, anyOf(farNorth, farEast, farSouth, farWest));
  if (!isEmpty(surrounded)) {
    north = east = south = west = cell;
    let n = surrounded;
    let e = surrounded;
    let s = surrounded;
    let w = surrounded;
    do {
      farNorth = choose(surrounded, n, farNorth);
      farEast = choose(surrounded, e, farEast);
      farSouth = choose(surrounded, s, farSouth);
      farWest = choose(surrounded, w, farWest);
      north = max(north - SOUTH_STEP, northEnd);
      east = min(east + across, eastEnd);
      south = min(south + SOUTH_STEP, southEnd);
      west = max(west - across, westEnd);
      n = without(n, read(BEETLES, north));
      e = without(e, read(BEETLES, east));
      s = without(s, read(BEETLES, south));
      w = without(w, read(BEETLES, west));
      surrounded = anyOf(n, e, s, w);
    } while (!isEmpty(surrounded));
  }
  farWest = without(farWest, either(either(farNorth, farEast), farSouth));
  farSouth = without(farSouth, either(farNorth, farEast));
  farEast = without(farEast, farNorth);
  const moved = anyOf(
    stepOnto(cell - SOUTH_STEP, choose(tied, farNorth, nearSouth)),
    stepOnto(cell + across, choose(tied, farEast, nearWest)),
    stepOnto(cell + SOUTH_STEP, choose(tied, farSouth, nearNorth)),
    stepOnto(cell - across, choose(tied, farWest, nearEast)),
  );
  write(TAKEN, cell, without(read(TAKEN, cell), moved));
}

/** Returns the lanes in which the square was free. */
export function stepOnto(cell: i32, wanting: v128): v128 {
  const taken = read(TAKEN, cell);
  write(TAKEN, cell, either(taken, wanting));
  return without(wanting, taken);
}
