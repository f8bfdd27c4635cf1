import { SOUTH_STEP } from './grid';
import { anyOf, carryOf, choose, differ, either, read, sumOf, without } from './lanes';
import { eastRay, eastStep, northRay, southRay, westRay } from './rays';
import { east, north, setWays, setWaysIn, south, west } from './ways';

/** The three bits of the count that `count` last made. */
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
  weighNorth();
  countAround(eastRay, eastStep, SOUTH_STEP);
  weighEast();
  countAround(southRay, SOUTH_STEP, eastStep);
  weighSouth();
  countAround(westRay, -eastStep, SOUTH_STEP);
  weighWest();
}

/**
 * The same for rays that are one square long, whose ants share neighbours that need be read only once.
 * It sets the ways of `lanes` itself, and returns those that have no ant beside the square.
 */
export function meetMostCrowdedBeside(lanes: v128): v128 {
  const n = read(northRay, 0);
  const e = read(eastRay, 0);
  const s = read(southRay, 0);
  const w = read(westRay, 0);
  const ne = read(northRay, eastStep);
  const nw = read(northRay, -eastStep);
  const se = read(southRay, eastStep);
  const sw = read(southRay, -eastStep);
  setWaysIn(lanes, n, e, s, w);
  count(northRay - SOUTH_STEP, eastStep, w, e, nw, ne);
  weighNorth();
  count(eastRay + eastStep, SOUTH_STEP, n, s, ne, se);
  weighEast();
  count(southRay + SOUTH_STEP, eastStep, w, e, sw, se);
  weighSouth();
  count(westRay - eastStep, SOUTH_STEP, n, s, nw, sw);
  weighWest();
  return without(lanes, anyOf(n, e, s, w));
}

function weighNorth(): void {
  bestOnes = ones;
  bestTwos = twos;
  bestFours = fours;
}

function weighEast(): void {
  const leads = takeLead(east, north);
  setWays(without(north, leads), leads, south, west);
}

function weighSouth(): void {
  const leads = takeLead(south, either(north, east));
  setWays(without(north, leads), without(east, leads), leads, west);
}

function weighWest(): void {
  const leads = takeLead(west, either(either(north, east), south));
  setWays(without(north, leads), without(east, leads), without(south, leads), leads);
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

function countAround(ant: i32, onward: i32, sideways: i32): void {
  const left = ant - sideways;
  const right = ant + sideways;
  count(ant + onward, sideways, read(left, -onward), read(right, -onward), read(left, 0), read(right, 0));
}

/**
 * Counts seven of an ant's neighbours: the three that lie `beyond` it, and four more.
 * The eighth, on the beetle's side of the nearest ant, holds no ant.
 */
function count(beyond: i32, sideways: i32, a: v128, b: v128, c: v128, d: v128): void {
  const e = read(beyond, -sideways);
  const f = read(beyond, 0);
  const g = read(beyond, sideways);
  const nearOnes = sumOf(a, b, c);
  const nearTwos = carryOf(a, b, c);
  const farOnes = sumOf(e, f, g);
  const farTwos = carryOf(e, f, g);
  const moreTwos = carryOf(nearOnes, farOnes, d);
  ones = sumOf(nearOnes, farOnes, d);
  twos = sumOf(nearTwos, farTwos, moreTwos);
  fours = carryOf(nearTwos, farTwos, moreTwos);
}
