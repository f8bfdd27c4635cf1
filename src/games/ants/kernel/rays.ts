// Four rays go out from a square in step. Stopping them at the edge would cost more than it saves: to the east and
// west they run into empty memory, and to the north and south, what they meet in the next column is masked.
import { SOUTH_STEP, stride } from './grid';
import { both, read } from './lanes';
import { seesNorth, seesSouth } from './sight';

/** Addresses, in the plane of the species that is looked for. */
export let northRay: i32 = 0;
export let eastRay: i32 = 0;
export let southRay: i32 = 0;
export let westRay: i32 = 0;
export let eastStep: i32 = 0;

export function startRays(others: i32, cell: i32): void {
  northRay = eastRay = southRay = westRay = others + cell;
  eastStep = stride;
}

export function extendRays(): void {
  northRay -= SOUTH_STEP;
  eastRay += eastStep;
  southRay += SOUTH_STEP;
  westRay -= eastStep;
}

export function metNorth(): v128 {
  return both(seesNorth, read(northRay, 0));
}

export function metEast(): v128 {
  return read(eastRay, 0);
}

export function metSouth(): v128 {
  return both(seesSouth, read(southRay, 0));
}

export function metWest(): v128 {
  return read(westRay, 0);
}
