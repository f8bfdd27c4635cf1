import { keepMostCrowded, meetMostCrowdedBeside } from './crowds';
import { headForFarthestEdge } from './edges';
import { cellAt, columns, copyPlane, rows, SOUTH_STEP, stride } from './grid';
import { carryHunger } from './hunger';
import { both, either, isEmpty, read, without, write } from './lanes';
import { ANTS, ANTS_BEFORE, BEETLES, BEETLES_BEFORE } from './memory';
import { extendRays, metEast, metNorth, metSouth, metWest, startRays } from './rays';
import { searchNearest } from './searches';
import {
  lookFrom,
  moveOn,
  seesAny,
  seesEast,
  seesNorth,
  seesSeveral,
  seesSouth,
  seesWest,
  startColumn,
  startSweep,
} from './sight';
import { addWays, anyWay, dropLanes, east, north, setWays, setWaysIn, south, tiedWays, west } from './ways';

export function moveBeetles(): void {
  copyPlane(BEETLES_BEFORE, BEETLES);
  copyPlane(ANTS_BEFORE, ANTS);
  startSweep(ANTS);
  for (let column = 0; column < columns; column++) {
    startColumn(ANTS, cellAt(0, column));
    for (let row = 0; row < rows; row++) {
      const cell = cellAt(row, column);
      const beetles = read(BEETLES_BEFORE, cell);
      if (!isEmpty(beetles)) {
        lookFrom(ANTS, cell, row);
        findNearestAnt(cell, beetles);
        headForFarthestEdge(cell, without(beetles, seesAny()));
        step(cell);
      }
      moveOn(ANTS, cell, row);
    }
  }
}

function findNearestAnt(cell: i32, beetles: v128): void {
  const several = both(beetles, seesSeveral());
  const sure = without(beetles, several);
  // Some lane nearly always has a tie next door, so that one is broken without asking.
  startRays(ANTS, cell);
  extendRays();
  const farther = meetMostCrowdedBeside(several);
  addWays(both(sure, seesNorth), both(sure, seesEast), both(sure, seesSouth), both(sure, seesWest));
  searchNearest(farther);
  if (!isEmpty(tiedWays())) breakFartherTies(cell);
}

/** Sends the rays out again, to count the crowds at each distance where a lane has a tie. */
function breakFartherTies(cell: i32): void {
  let tied = tiedWays();
  dropLanes(tied);
  startRays(ANTS, cell);
  extendRays();
  do {
    const settledNorth = north;
    const settledEast = east;
    const settledSouth = south;
    const settledWest = west;
    do meetAnts(tied);
    while (isEmpty(anyWay()));
    tied = without(tied, anyWay());
    keepMostCrowded();
    addWays(settledNorth, settledEast, settledSouth, settledWest);
  } while (!isEmpty(tied));
}

/** Extends the rays by a square, and sets the ways to those in which `lanes` meet an ant there. */
function meetAnts(lanes: v128): void {
  extendRays();
  setWaysIn(lanes, metNorth(), metEast(), metSouth(), metWest());
}

function step(cell: i32): void {
  setWays(
    stepOnto(cell - SOUTH_STEP, north),
    stepOnto(cell + stride, east),
    stepOnto(cell + SOUTH_STEP, south),
    stepOnto(cell - stride, west),
  );
  write(BEETLES, cell, without(read(BEETLES, cell), anyWay()));
  carryHunger(cell, north, east, south, west);
}

/** Eats any ant there. Returns the lanes in which no other beetle blocked the way. */
function stepOnto(cell: i32, wanting: v128): v128 {
  const blocked = read(BEETLES, cell);
  write(BEETLES, cell, either(blocked, wanting));
  write(ANTS, cell, without(read(ANTS, cell), wanting));
  return without(wanting, blocked);
}
