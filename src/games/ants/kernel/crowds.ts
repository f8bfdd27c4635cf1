import { SOUTH_STEP, stride } from './grid';
import { carryOf, read, sumOf } from './lanes';
import { ANTS } from './memory';
import { eastRay, northRay, southRay, westRay } from './rays';
import { prefer } from './ways';

/** The three bits of the count that `countAround` last made. */
let ones: v128 = i32x4(0, 0, 0, 0);
let twos: v128 = i32x4(0, 0, 0, 0);
let fours: v128 = i32x4(0, 0, 0, 0);

/** Among the ways to the ants at the ends of the rays, keeps those whose ant has most ants around it. */
export function preferCrowds(): void {
  countAround(northRay, -SOUTH_STEP, stride);
  const north1 = ones;
  const north2 = twos;
  const north4 = fours;
  countAround(eastRay, stride, SOUTH_STEP);
  const east1 = ones;
  const east2 = twos;
  const east4 = fours;
  countAround(southRay, SOUTH_STEP, stride);
  const south1 = ones;
  const south2 = twos;
  const south4 = fours;
  countAround(westRay, -stride, SOUTH_STEP);
  prefer(north4, east4, south4, fours);
  prefer(north2, east2, south2, twos);
  prefer(north1, east1, south1, ones);
}

/** Counts seven neighbours: the eighth, on the beetle's side of the nearest ant, holds no ant. */
function countAround(cell: i32, onward: i32, sideways: i32): void {
  const left = cell - sideways;
  const right = cell + sideways;
  const a = read(ANTS, left - onward);
  const b = read(ANTS, left);
  const c = read(ANTS, left + onward);
  const d = read(ANTS, right - onward);
  const e = read(ANTS, right);
  const f = read(ANTS, right + onward);
  const beyond = read(ANTS, cell + onward);
  const leftOnes = sumOf(a, b, c);
  const leftTwos = carryOf(a, b, c);
  const rightOnes = sumOf(d, e, f);
  const rightTwos = carryOf(d, e, f);
  const moreTwos = carryOf(leftOnes, rightOnes, beyond);
  ones = sumOf(leftOnes, rightOnes, beyond);
  twos = sumOf(leftTwos, rightTwos, moreTwos);
  fours = carryOf(leftTwos, rightTwos, moreTwos);
}
