// Whether a square has the other species anywhere in each direction, carried along the sweep instead of searched for.
// A move changes only the squares beside it, so those are read afresh and the rest is remembered.
import { cellAt, columns, rows, SOUTH_STEP, stride } from './grid';
import { anyOf, either, none, read, severalOf, VECTOR, write } from './lanes';
import { SEES_EAST, SEES_SOUTH, SEES_WEST } from './memory';

export let seesNorth: v128 = i32x4(0, 0, 0, 0);
export let seesEast: v128 = i32x4(0, 0, 0, 0);
export let seesSouth: v128 = i32x4(0, 0, 0, 0);
export let seesWest: v128 = i32x4(0, 0, 0, 0);
/** Like SEES_WEST, it leaves out the neighbouring square. */
let seesFarNorth: v128 = i32x4(0, 0, 0, 0);

export function startSweep(others: i32): void {
  const across = stride;
  for (let cell = cellAt(rows - 1, columns - 1), first = cellAt(0, 0); cell >= first; cell -= SOUTH_STEP) {
    write(SEES_EAST, cell, either(read(SEES_EAST, cell + across), read(others, cell + across)));
  }
  for (let row = 0; row < rows; row++) write(SEES_WEST, row * VECTOR, none());
}

export function startColumn(others: i32, top: i32): void {
  let sees = none();
  for (let offset = (rows - 1) * VECTOR; offset >= 0; offset -= VECTOR) {
    write(SEES_SOUTH, offset, sees);
    sees = either(sees, read(others, top + offset));
  }
  seesFarNorth = none();
}

export function lookFrom(others: i32, cell: i32, row: i32): void {
  seesNorth = either(seesFarNorth, read(others, cell - SOUTH_STEP));
  seesEast = read(SEES_EAST, cell);
  seesSouth = read(SEES_SOUTH, row * VECTOR);
  seesWest = either(read(SEES_WEST, row * VECTOR), read(others, cell - stride));
}

/** Once a square has moved, nothing later in the phase can change its northern or western neighbour. */
export function moveOn(others: i32, cell: i32, row: i32): void {
  seesFarNorth = either(seesFarNorth, read(others, cell - SOUTH_STEP));
  write(SEES_WEST, row * VECTOR, either(read(SEES_WEST, row * VECTOR), read(others, cell - stride)));
}

export function seesAny(): v128 {
  return anyOf(seesNorth, seesEast, seesSouth, seesWest);
}

/** Only these lanes need distances: with something in one direction alone, that is the nearest. */
export function seesSeveral(): v128 {
  return severalOf(seesNorth, seesEast, seesSouth, seesWest);
}
