import { countEastward, countNorthAndWest, countSouthward, keepFarthest, keepNearest } from './distances';
import { cellAt, columns, rows, SOUTH_STEP, stride } from './grid';
import { anyOf, both, choose, either, isEmpty, read, without, write } from './lanes';
import { ANTS, BEETLES, TAKEN } from './memory';
import { startRays } from './rays';
import { searchFarthest, searchNearest, searchOn } from './searches';
import {
  lookFrom,
  moveOn,
  seesEast,
  seesNorth,
  seesSeveral,
  seesSouth,
  seesWest,
  startColumn,
  startSweep,
} from './sight';
import { addWays, east, keepFirst, north, setWays, setWaysIn, south, tiedWays, west } from './ways';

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
        chooseWay(cell, row, ants, isCounting);
        step(cell);
      }
      moveOn(BEETLES, cell, row);
    }
  }
}

function chooseWay(cell: i32, row: i32, ants: v128, isCounting: bool): void {
  if (isCounting) {
    setWaysIn(ants, seesNorth, seesEast, seesSouth, seesWest);
    keepNearest(cell, row);
  } else {
    const several = both(ants, seesSeveral());
    setWaysIn(without(ants, several), seesNorth, seesEast, seesSouth, seesWest);
    startRays(BEETLES, cell);
    // Three steps are seldom enough for every lane, so the first is taken without asking.
    searchNearest(searchOn(several));
  }

  // From one nearest beetle, it goes directly away. From several, it takes the first way that has none.
  const tied = tiedWays();
  const notNorth = both(tied, seesNorth);
  const notEast = both(notNorth, seesEast);
  const notSouth = both(notEast, seesSouth);
  const surrounded = both(notSouth, seesWest);
  setWays(
    choose(tied, without(tied, seesNorth), south),
    choose(tied, without(notNorth, seesEast), west),
    choose(tied, without(notEast, seesSouth), north),
    choose(tied, without(notSouth, seesWest), east),
  );
  if (isEmpty(surrounded)) return;

  addWays(surrounded, surrounded, surrounded, surrounded);
  if (isCounting) keepFarthest(cell, row);
  else searchFarthest(cell, surrounded);
  keepFirst();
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
