import { cellAt, columns, rows } from './grid';
import { both, carryOf, differ, LANES, none, read, sumOf, VECTOR, write } from './lanes';
import { ANTS, BEETLES, CENSUS_BYTES, CENSUSES, COUNT_LIST, COUNTER } from './memory';

/** Where each species starts in a census. */
const ANT_COUNTS: i32 = 0;
const BEETLE_COUNTS: i32 = 2 * LANES;

let latest: i32 = CENSUSES;
let lastInRing: i32 = CENSUSES;

export function setUpCensuses(turns: i32): void {
  latest = CENSUSES;
  lastInRing = CENSUSES + turns * CENSUS_BYTES;
}

export function takeCensus(): void {
  latest = latest === lastInRing ? CENSUSES : latest + CENSUS_BYTES;
  count(ANTS, latest + ANT_COUNTS);
  count(BEETLES, latest + BEETLE_COUNTS);
}

export function antsIn(lane: i32): i32 {
  return countIn(latest + ANT_COUNTS, lane);
}

export function beetlesIn(lane: i32): i32 {
  return countIn(latest + BEETLE_COUNTS, lane);
}

/** Lists a lane's counts after each of the last `turns` turns in COUNT_LIST. */
export function listCounts(lane: i32, turns: i32): void {
  for (let index = turns - 1, census = latest; index >= 0; index--) {
    store<i32>(COUNT_LIST + 8 * index, countIn(census + ANT_COUNTS, lane));
    store<i32>(COUNT_LIST + 8 * index + 4, countIn(census + BEETLE_COUNTS, lane));
    census = census === CENSUSES ? lastInRing : census - CENSUS_BYTES;
  }
}

/** Counts a plane's creatures in every lane, for `countIn` to read from `counts`. */
function count(plane: i32, counts: i32): void {
  const bits = max(32 - clz(rows * columns), 3);
  for (let bit = 3; bit < bits; bit++) write(COUNTER, bit * VECTOR, none());
  let ones = none();
  let twos = none();
  let fours = none();
  // Carry-save adders take in eight squares at a time. The border is empty, so it can be counted along.
  for (let at = plane + cellAt(0, 0), end = plane + cellAt(0, columns); at < end; at += 8 * VECTOR) {
    const twosA = carryOfPair(ones, at, 0);
    ones = sumOfPair(ones, at, 0);
    const twosB = carryOfPair(ones, at, 1);
    ones = sumOfPair(ones, at, 1);
    const twosC = carryOfPair(ones, at, 2);
    ones = sumOfPair(ones, at, 2);
    const twosD = carryOfPair(ones, at, 3);
    ones = sumOfPair(ones, at, 3);
    const foursA = carryOf(twosA, twosB, twos);
    twos = sumOf(twosA, twosB, twos);
    const foursB = carryOf(twosC, twosD, twos);
    twos = sumOf(twosC, twosD, twos);
    let carry = carryOf(foursA, foursB, fours);
    fours = sumOf(foursA, foursB, fours);
    for (let bit = 3; bit < bits; bit++) {
      const before = read(COUNTER, bit * VECTOR);
      write(COUNTER, bit * VECTOR, differ(before, carry));
      carry = both(before, carry);
    }
  }
  write(COUNTER, 0, ones);
  write(COUNTER, VECTOR, twos);
  write(COUNTER, 2 * VECTOR, fours);
  unslice(bits, counts);
}

function countIn(counts: i32, lane: i32): i32 {
  return load<u16>(counts + (lane & 15) * VECTOR + (lane >> 4) * 2);
}

/** Turns bit planes into numbers: vector n gets the eight lanes that are n modulo 16. */
function unslice(bits: i32, counts: i32): void {
  for (let shift = 0; shift < 16; shift++) {
    const mask = i16x8.splat((1 << shift) as i32 as i16);
    let numbers = none();
    for (let bit = bits - 1; bit >= 0; bit--) {
      const minusOneIfSet = i16x8.eq(both(read(COUNTER, bit * VECTOR), mask), mask);
      numbers = i16x8.sub(i16x8.add(numbers, numbers), minusOneIfSet);
    }
    write(counts, shift * VECTOR, numbers);
  }
}

function sumOfPair(ones: v128, at: i32, pair: i32): v128 {
  return sumOf(read(at, 2 * pair * VECTOR), read(at, (2 * pair + 1) * VECTOR), ones);
}

function carryOfPair(ones: v128, at: i32, pair: i32): v128 {
  return carryOf(read(at, 2 * pair * VECTOR), read(at, (2 * pair + 1) * VECTOR), ones);
}
