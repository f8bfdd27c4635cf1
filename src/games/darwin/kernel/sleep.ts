// A creature that would only turn and wait in a cycle, while its neighbours stay as they are, is left out of play.
// Whoever is about to change one of those neighbours wakes it first.
import { ASLEEP, addClaims, aheadOf, frontOf, MARKS, put, read, stepToward } from './grid';
import { GRID, NAPS } from './memory';
import { after, moveOf } from './moves';

/** Looking for a longer cycle would cost more than it saves. */
const MAX_PERIOD: i32 = 16;
/** A nap is the last turn that the creature played, and below that the length of its cycle. */
const PERIOD_BITS: i32 = 5;

/** The length of the cycle that the creature on `cell` could sleep in, or 0 if there is none. */
export function periodOf(cell: i32): i32 {
  const start = read(cell) & ~MARKS;
  let creature = start;
  for (let period = 1; period <= MAX_PERIOD; period++) {
    creature = afterNextMove(cell, creature);
    if (creature & MARKS) return 0;
    if (creature === start) return period;
  }
  return 0;
}

export function tryToSleep(cell: i32, turn: i32): bool {
  const period = periodOf(cell);
  if (period === 0) return false;
  const creature = read(cell) & ~MARKS;
  store<i32>(napOf(cell), (turn << PERIOD_BITS) | period);
  addClaims(frontOf(cell, creature), -1);
  claimAround(cell, 1);
  put(cell, creature | ASLEEP);
  return true;
}

/** What the sleeper on `cell` would be, had it played up to the end of `turn`. */
export function sleeperAt(cell: i32, turn: i32): i32 {
  const nap = load<i32>(napOf(cell));
  let creature = read(cell) & ~MARKS;
  for (let left = (turn - (nap >> PERIOD_BITS)) % (nap & ((1 << PERIOD_BITS) - 1)); left > 0; left--) {
    creature = afterNextMove(cell, creature);
  }
  return creature;
}

export function wake(cell: i32, turn: i32): void {
  const creature = sleeperAt(cell, turn);
  put(cell, creature);
  claimAround(cell, -1);
  addClaims(frontOf(cell, creature), 1);
}

/** It has marks if the move hops, infects or uses a coin, and only then. */
function afterNextMove(cell: i32, creature: i32): i32 {
  return after(creature, moveOf(creature, aheadOf(creature, read(frontOf(cell, creature))), 0));
}

function napOf(cell: i32): i32 {
  return cell + (NAPS - GRID);
}

function claimAround(cell: i32, claims: i32): void {
  for (let direction = 0; direction < 4; direction++) addClaims(cell + stepToward(direction), claims);
}
