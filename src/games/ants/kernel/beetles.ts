import { cellAt, columns, copyPlane, rows, SOUTH_STEP, stride } from './grid';
import { carryHunger } from './hunger';
import {
  anyOf,
  both,
  carryOf,
  choose,
  differ,
  either,
  isEmpty,
  none,
  read,
  severalOf,
  sumOf,
  without,
  write,
} from './lanes';
import { ANTS, ANTS_BEFORE, BEETLES, BEETLES_BEFORE, FARTHEST_EDGE } from './memory';

const NORTH: i32 = 0;
const EAST: i32 = 1;
const SOUTH: i32 = 2;
const WEST: i32 = 3;
const NOWHERE: i32 = 4;

// WebAssembly functions return one value, so `crowdAround` leaves its three bits here.
let crowd1: v128 = i32x4(0, 0, 0, 0);
let crowd2: v128 = i32x4(0, 0, 0, 0);
let crowd4: v128 = i32x4(0, 0, 0, 0);

export function findFarthestEdges(): void {
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const room = longestArm(row, column);
      let way = WEST;
      if (rows - 1 - row === room) way = SOUTH;
      if (columns - 1 - column === room) way = EAST;
      if (row === room) way = NORTH;
      store<u8>(FARTHEST_EDGE + cellAt(row, column), room === 0 ? NOWHERE : way);
    }
  }
}

export function longestArm(row: i32, column: i32): i32 {
  return max(max(row, rows - 1 - row), max(column, columns - 1 - column));
}

export function moveBeetles(): void {
  copyPlane(BEETLES_BEFORE, BEETLES);
  copyPlane(ANTS_BEFORE, ANTS);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const movers = read(BEETLES_BEFORE, cellAt(row, column));
      if (!isEmpty(movers)) chase(row, column, movers);
    }
  }
}

function chase(row: i32, column: i32, movers: v128): void {
  const across = stride;
  const cell = cellAt(row, column);
  let north = cell;
  let east = cell;
  let south = cell;
  let west = cell;
  const northEnd = cell - (row + 1) * SOUTH_STEP;
  const southEnd = northEnd + across;
  const westEnd = cell - (column + 1) * across;
  const eastEnd = cell + (columns - column) * across;
  let goNorth = none();
  let goEast = none();
  let goSouth = none();
  let goWest = none();
  let searching = movers;
  for (let left = longestArm(row, column); left > 0; left--) {
    north = max(north - SOUTH_STEP, northEnd);
    east = min(east + across, eastEnd);
    south = min(south + SOUTH_STEP, southEnd);
    west = max(west - across, westEnd);
    let n = both(searching, read(ANTS, north));
    let e = both(searching, read(ANTS, east));
    let s = both(searching, read(ANTS, south));
    let w = both(searching, read(ANTS, west));
    searching = without(searching, anyOf(n, e, s, w));
    if (!isEmpty(severalOf(n, e, s, w))) {
      crowdAround(north, -SOUTH_STEP, across);
      let best1 = crowd1;
      let best2 = crowd2;
      let best4 = crowd4;
      crowdAround(east, across, SOUTH_STEP);
      e = without(e, without(n, isMoreCrowded(best1, best2, best4)));
      best1 = choose(e, crowd1, best1);
      best2 = choose(e, crowd2, best2);
      best4 = choose(e, crowd4, best4);
      crowdAround(south, SOUTH_STEP, across);
      s = without(s, without(either(n, e), isMoreCrowded(best1, best2, best4)));
      best1 = choose(s, crowd1, best1);
      best2 = choose(s, crowd2, best2);
      best4 = choose(s, crowd4, best4);
      crowdAround(west, -across, SOUTH_STEP);
      w = without(w, without(either(either(n, e), s), isMoreCrowded(best1, best2, best4)));
      s = without(s, w);
      e = without(e, either(s, w));
      n = without(n, either(e, either(s, w)));
    }
    goNorth = either(goNorth, n);
    goEast = either(goEast, e);
    goSouth = either(goSouth, s);
    goWest = either(goWest, w);
    if (isEmpty(searching)) break;
  }
  const edge = load<u8>(FARTHEST_EDGE + cell) as i32;
  if (edge === NORTH) goNorth = either(goNorth, searching);
  if (edge === EAST) goEast = either(goEast, searching);
  if (edge === SOUTH) goSouth = either(goSouth, searching);
  if (edge === WEST) goWest = either(goWest, searching);
  goNorth = stepOnto(cell - SOUTH_STEP, goNorth);
  goEast = stepOnto(cell + across, goEast);
  goSouth = stepOnto(cell + SOUTH_STEP, goSouth);
  goWest = stepOnto(cell - across, goWest);
  write(BEETLES, cell, without(read(BEETLES, cell), anyOf(goNorth, goEast, goSouth, goWest)));
  carryHunger(cell, goNorth, goEast, goSouth, goWest);
}

/** Returns the lanes in which no other beetle was in the way. */
function stepOnto(cell: i32, wanting: v128): v128 {
  const beetles = read(BEETLES, cell);
  write(BEETLES, cell, either(beetles, wanting));
  write(ANTS, cell, without(read(ANTS, cell), wanting));
  return without(wanting, beetles);
}

/** Counts seven neighbours: the eighth, on the beetle's side of the nearest ant, holds no ant. */
function crowdAround(cell: i32, onward: i32, sideways: i32): void {
  const left = cell - sideways;
  const right = cell + sideways;
  const a = read(ANTS, left - onward);
  const b = read(ANTS, left);
  const c = read(ANTS, left + onward);
  const d = read(ANTS, right - onward);
  const e = read(ANTS, right);
  const f = read(ANTS, right + onward);
  const g = read(ANTS, cell + onward);
  const leftOnes = sumOf(a, b, c);
  const leftTwos = carryOf(a, b, c);
  const rightOnes = sumOf(d, e, f);
  const rightTwos = carryOf(d, e, f);
  const moreTwos = carryOf(leftOnes, rightOnes, g);
  crowd1 = sumOf(leftOnes, rightOnes, g);
  crowd2 = sumOf(leftTwos, rightTwos, moreTwos);
  crowd4 = carryOf(leftTwos, rightTwos, moreTwos);
}

function isMoreCrowded(than1: v128, than2: v128, than4: v128): v128 {
  const byOnes = without(crowd1, than1);
  const byTwos = choose(differ(crowd2, than2), crowd2, byOnes);
  return choose(differ(crowd4, than4), crowd4, byTwos);
}
