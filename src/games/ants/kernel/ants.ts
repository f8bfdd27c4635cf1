import { countEastward, countNorthAndWest, countSouthward, keepFarthest, keepNearest } from './distances';
import { cellAt, columns, rows, SOUTH_STEP, stride } from './grid';
import { anyOf, both, either, isEmpty, read, without, write } from './lanes';
import { ANTS, BEETLES, TAKEN } from './memory';
import { searchFarthest, searchNearest } from './searches';
import { lookFrom, moveOn, seesEast, seesNorth, seesSouth, seesWest, startColumn, startSweep } from './sight';
import { addWays, anyWay, east, keepFirst, north, setWays, south, tiedWays, west } from './ways';

/** Where counting distances overtakes searching. */
const MOST_SQUARES_TO_SEARCH: i32 = 400;

/** Moves the ants in TAKEN alone, so that ANTS still shows who has a move to make. */
export function moveAnts(): void {
  for (let column = 0; column < columns; column++) {
    for (let cell = cellAt(0, column), end = cellAt(rows, column); cell < end; cell += SOUTH_STEP) {
      write(TAKEN, cell, either(read(ANTS, cell), read(BEETLES, cell)));
    }
  }
  // Two calls, so that the compiler makes a sweep for each way of measuring.
  if (rows * columns <= MOST_SQUARES_TO_SEARCH) sweep(false);
  else sweep(true);
}

function sweep(isCounting: bool): void {
  startSweep(BEETLES);
  if (isCounting) countEastward();
  for (let column = 0; column < columns; column++) {
    startColumn(BEETLES, cellAt(0, column));
    if (isCounting) countSouthward(column);
    for (let row = 0; row < rows; row++) {
      const cell = cellAt(row, column);
      const ants = read(ANTS, cell);
      if (isCounting) countNorthAndWest(row, column);
      if (!isEmpty(ants)) {
        lookFrom(BEETLES, cell, row);
        chooseWay(row, column, ants, isCounting);
        step(cell);
      }
      moveOn(BEETLES, cell, row);
    }
  }
}

function chooseWay(row: i32, column: i32, ants: v128, isCounting: bool): void {
  setWays(both(ants, seesNorth), both(ants, seesEast), both(ants, seesSouth), both(ants, seesWest));
  if (isCounting) keepNearest(cellAt(row, column), row);
  else searchNearest(row, column);

  // From one nearest beetle, it goes directly away.
  const tied = tiedWays();
  const awayNorth = without(south, tied);
  const awayEast = without(west, tied);
  const awaySouth = without(north, tied);
  const awayWest = without(east, tied);

  // From several, it goes where there is none, or else toward the farthest.
  setWays(
    without(tied, seesNorth),
    without(tied, seesEast),
    without(tied, seesSouth),
    without(tied, seesWest),
  );
  const surrounded = without(tied, anyWay());
  if (!isEmpty(surrounded)) {
    addWays(surrounded, surrounded, surrounded, surrounded);
    if (isCounting) keepFarthest(cellAt(row, column), row);
    else searchFarthest(row, column, surrounded);
  }
  keepFirst();
  addWays(awayNorth, awayEast, awaySouth, awayWest);
}

function step(cell: i32): void {
  const moved = anyOf(
    stepOnto(cell - SOUTH_STEP, north),
    stepOnto(cell + stride, east),
    stepOnto(cell + SOUTH_STEP, south),
    stepOnto(cell - stride, west),
  );
  write(TAKEN, cell, without(read(TAKEN, cell), moved));
}

/** Returns the lanes in which the square was free. */
function stepOnto(cell: i32, wanting: v128): v128 {
  const blocked = read(TAKEN, cell);
  write(TAKEN, cell, either(blocked, wanting));
  return without(wanting, blocked);
}
