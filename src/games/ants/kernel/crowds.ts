import { SOUTH_STEP } from './grid';
import { carryOf, choose, differ, either, read, sumOf, without } from './lanes';
import { eastRay, eastStep, northRay, southRay, westRay } from './rays';
import { east, north, setWays, south, west } from './ways';

/** The three bits of the count that `countAround` last made. */
let ones: v128 = i32x4(0, 0, 0, 0);
let twos: v128 = i32x4(0, 0, 0, 0);
let fours: v128 = i32x4(0, 0, 0, 0);
/** And of the count of the way that leads so far. */
let bestOnes: v128 = i32x4(0, 0, 0, 0);
let bestTwos: v128 = i32x4(0, 0, 0, 0);
let bestFours: v128 = i32x4(0, 0, 0, 0);

/** Of the ways to the ants at the ends of the rays, keeps the first whose ant has most ants around it. */
export function keepMostCrowded(): void {
  countAround(northRay, -SOUTH_STEP, eastStep);
  bestOnes = ones;
  bestTwos = twos;
  bestFours = fours;
  countAround(eastRay, eastStep, SOUTH_STEP);
  const eastLeads = takeLead(east, north);
  countAround(southRay, SOUTH_STEP, eastStep);
  const southLeads = takeLead(south, either(north, east));
  countAround(westRay, -eastStep, SOUTH_STEP);
  const westLeads = takeLead(west, either(either(north, east), south));
  const southOrWest = either(southLeads, westLeads);
  setWays(
    without(north, either(eastLeads, southOrWest)),
    without(eastLeads, southOrWest),
    without(southLeads, westLeads),
    westLeads,
  );
}

/** Returns the lanes of `way` in which the latest count is the best yet, or that have no `earlier` way. */
function takeLead(way: v128, earlier: v128): v128 {
  let isMore = without(ones, bestOnes);
  isMore = choose(differ(twos, bestTwos), twos, isMore);
  isMore = choose(differ(fours, bestFours), fours, isMore);
  const leads = without(way, without(earlier, isMore));
  bestOnes = choose(leads, ones, bestOnes);
  bestTwos = choose(leads, twos, bestTwos);
  bestFours = choose(leads, fours, bestFours);
  return leads;
}

/** Counts seven neighbours: the eighth, on the beetle's side of the nearest ant, holds no ant. */
function countAround(ant: i32, onward: i32, sideways: i32): void {
  const left = ant - sideways;
  const right = ant + sideways;
  const a = read(left, -onward);
  const b = read(left, 0);
  const c = read(left, onward);
  const d = read(right, -onward);
  const e = read(right, 0);
  const f = read(right, onward);
  const beyond = read(ant, onward);
  const leftOnes = sumOf(a, b, c);
  const leftTwos = carryOf(a, b, c);
  const rightOnes = sumOf(d, e, f);
  const rightTwos = carryOf(d, e, f);
  const moreTwos = carryOf(leftOnes, rightOnes, beyond);
  ones = sumOf(leftOnes, rightOnes, beyond);
  twos = sumOf(leftTwos, rightTwos, moreTwos);
  fours = carryOf(leftTwos, rightTwos, moreTwos);
}
