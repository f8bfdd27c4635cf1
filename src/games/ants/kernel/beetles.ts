import { preferCrowds } from './crowds';
import { headForFarthestEdge } from './edges';
import { cellAt, columns, copyPlane, rows, SOUTH_STEP, stride } from './grid';
import { carryHunger } from './hunger';
import { both, either, isEmpty, read, without, write } from './lanes';
import { ANTS, ANTS_BEFORE, BEETLES, BEETLES_BEFORE } from './memory';
import { eastRay, extendRays, northRay, southRay, startRays, westRay } from './rays';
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
import { addWays, anyWay, east, keepFirst, north, setWays, south, tiedWays, west } from './ways';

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
        findNearestAnt(row, column, beetles);
        headForFarthestEdge(cell, without(beetles, seesAny()));
        step(cell);
      }
      moveOn(ANTS, cell, row);
    }
  }
}

function findNearestAnt(row: i32, column: i32, beetles: v128): void {
  let searching = both(beetles, seesSeveral());
  const sure = without(beetles, searching);
  setWays(both(sure, seesNorth), both(sure, seesEast), both(sure, seesSouth), both(sure, seesWest));
  startRays(row, column);
  do {
    const foundNorth = north;
    const foundEast = east;
    const foundSouth = south;
    const foundWest = west;
    extendRays();
    setWays(
      both(searching, read(ANTS, northRay)),
      both(searching, read(ANTS, eastRay)),
      both(searching, read(ANTS, southRay)),
      both(searching, read(ANTS, westRay)),
    );
    searching = without(searching, anyWay());
    if (!isEmpty(tiedWays())) {
      preferCrowds();
      keepFirst();
    }
    addWays(foundNorth, foundEast, foundSouth, foundWest);
  } while (!isEmpty(searching));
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
