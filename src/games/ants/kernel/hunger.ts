// Each beetle carries the clock's reading at its last meal, so that hunger needs no counting up.
// Only the low bits are kept: no beetle lives long enough for them to come round again.
import { cellAt, columns, rows, SOUTH_STEP, stride } from './grid';
import { allIf, choose, differ, hasLane, read, setLane, VECTOR, without, write } from './lanes';
import { ANTS, ANTS_BEFORE, BEETLES, CLOCK_BITS, LAST_MEAL, PLANE, STARVING_BITS, TAKEN } from './memory';

let starveAfter: i32 = 0;
let mealBits: i32 = 0;

export function setUpHunger(turns: i32): void {
  starveAfter = turns;
  mealBits = 32 - clz(turns);
}

export function feed(cell: i32, lane: i32, clock: i32): void {
  for (let bit = 0; bit < mealBits; bit++) {
    setLane(LAST_MEAL + bit * PLANE + cell, lane, ((clock >> bit) & 1) !== 0);
  }
}

export function turnsSinceMeal(cell: i32, lane: i32, clock: i32): i32 {
  let meal = 0;
  for (let bit = 0; bit < mealBits; bit++)
    meal |= (hasLane(LAST_MEAL + bit * PLANE + cell, lane) as i32) << bit;
  return (clock - meal) & ((1 << mealBits) - 1);
}

export function carryHunger(cell: i32, north: v128, east: v128, south: v128, west: v128): void {
  const across = stride;
  const end = LAST_MEAL + mealBits * PLANE + cell;
  for (let here = LAST_MEAL + cell; here < end; here += PLANE) {
    const meal = read(here, 0);
    write(here, -SOUTH_STEP, choose(north, meal, read(here, -SOUTH_STEP)));
    write(here, across, choose(east, meal, read(here, across)));
    write(here, SOUTH_STEP, choose(south, meal, read(here, SOUTH_STEP)));
    write(here, -across, choose(west, meal, read(here, -across)));
  }
}

export function starveBeetles(clock: i32): void {
  const bits = mealBits;
  for (let bit = 0; bit < bits; bit++) {
    write(CLOCK_BITS, bit * VECTOR, allIf(((clock >> bit) & 1) !== 0));
    write(STARVING_BITS, bit * VECTOR, allIf((((clock - starveAfter) >> bit) & 1) !== 0));
  }
  for (let column = 0; column < columns; column++) {
    for (let cell = cellAt(0, column), end = cellAt(rows, column); cell < end; cell += SOUTH_STEP) {
      const beetles = read(BEETLES, cell);
      const unfed = without(beetles, read(ANTS_BEFORE, cell));
      const starved = starving(cell, unfed, bits);
      // Empty squares are stamped too, ready for a beetle born there in this turn.
      stampAllBut(cell, without(unfed, starved), bits);
      // The ants have moved in TAKEN alone. Catching up here saves a pass over the board.
      const taken = read(TAKEN, cell);
      write(ANTS, cell, without(taken, beetles));
      write(BEETLES, cell, without(beetles, starved));
      write(TAKEN, cell, without(taken, starved));
    }
  }
}

function starving(cell: i32, unfed: v128, bits: i32): v128 {
  let lanes = unfed;
  for (let bit = 0; bit < bits; bit++) {
    const meal = read(LAST_MEAL + bit * PLANE, cell);
    lanes = without(lanes, differ(meal, read(STARVING_BITS, bit * VECTOR)));
  }
  return lanes;
}

function stampAllBut(cell: i32, hungry: v128, bits: i32): void {
  for (let bit = 0; bit < bits; bit++) {
    const plane = LAST_MEAL + bit * PLANE;
    write(plane, cell, choose(hungry, read(plane, cell), read(CLOCK_BITS, bit * VECTOR)));
  }
}
