// For each direction, the lanes whose creature on the current square might go that way. A rule narrows them down.
import { anyOf, both, either, severalOf, without } from './lanes';

export let north: v128 = i32x4(0, 0, 0, 0);
export let east: v128 = i32x4(0, 0, 0, 0);
export let south: v128 = i32x4(0, 0, 0, 0);
export let west: v128 = i32x4(0, 0, 0, 0);

export function setWays(n: v128, e: v128, s: v128, w: v128): void {
  north = n;
  east = e;
  south = s;
  west = w;
}

export function addWays(n: v128, e: v128, s: v128, w: v128): void {
  setWays(either(north, n), either(east, e), either(south, s), either(west, w));
}

/** Gives each of `lanes` the ways that these sets have it in. */
export function setWaysIn(lanes: v128, n: v128, e: v128, s: v128, w: v128): void {
  setWays(both(lanes, n), both(lanes, e), both(lanes, s), both(lanes, w));
}

export function dropLanes(lanes: v128): void {
  setWays(without(north, lanes), without(east, lanes), without(south, lanes), without(west, lanes));
}

export function anyWay(): v128 {
  return anyOf(north, east, south, west);
}

export function tiedWays(): v128 {
  return severalOf(north, east, south, west);
}

/** Keeps only the ways that have some quality, in the lanes where any of them has it. */
export function prefer(n: v128, e: v128, s: v128, w: v128): void {
  const hasOne = anyOf(both(north, n), both(east, e), both(south, s), both(west, w));
  north = without(north, without(hasOne, n));
  east = without(east, without(hasOne, e));
  south = without(south, without(hasOne, s));
  west = without(west, without(hasOne, w));
}

export function avoid(n: v128, e: v128, s: v128, w: v128): void {
  const lacksOne = anyOf(without(north, n), without(east, e), without(south, s), without(west, w));
  north = without(north, both(lacksOne, n));
  east = without(east, both(lacksOne, e));
  south = without(south, both(lacksOne, s));
  west = without(west, both(lacksOne, w));
}

/** Breaks what ties are left by north, east, south, west. */
export function keepFirst(): void {
  const northOrEast = either(north, east);
  setWays(
    north,
    without(east, north),
    without(south, northOrEast),
    without(west, either(northOrEast, south)),
  );
}
