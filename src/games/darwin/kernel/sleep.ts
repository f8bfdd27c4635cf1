// A creature that would only turn and wait in a cycle, while its neighbours stay as they are, is left out of play.
// Whoever is about to change one of those neighbours wakes it first.
import { HOP, INFECT, TOSS } from '../steps';
import {
  ASLEEP,
  addClaims,
  after,
  aheadOf,
  CLAIMS,
  frontOf,
  put,
  read,
  stateIn,
  stepFor,
  stepToward,
} from './grid';
import { NAPS } from './memory';

/** Looking for a longer cycle would cost more than it saves. */
const MAX_PERIOD: i32 = 16;
/** A nap is the last turn that the creature played, and below that the length of its cycle. */
const PERIOD_BITS: i32 = 5;

export function tryToSleep(cell: i32, turn: i32): bool {
  const start = read(cell) & ~CLAIMS;
  let creature = start;
  for (let period = 1; period <= MAX_PERIOD; period++) {
    const step = nextStep(cell, creature);
    if (step & (HOP | INFECT | TOSS)) return false;
    creature = after(creature, step);
    if (creature === start) {
      store<i32>(cell, (turn << PERIOD_BITS) | period, NAPS);
      addClaims(frontOf(cell, start), -1);
      claimAround(cell, 1);
      put(cell, start | ASLEEP);
      return true;
    }
  }
  return false;
}

/** What the sleeper on `cell` would be, had it played up to the end of `turn`. */
export function sleeperAt(cell: i32, turn: i32): i32 {
  const nap = load<i32>(cell, NAPS);
  let creature = read(cell) & ~(CLAIMS | ASLEEP);
  for (let left = (turn - (nap >> PERIOD_BITS)) % (nap & ((1 << PERIOD_BITS) - 1)); left > 0; left--) {
    creature = after(creature, nextStep(cell, creature));
  }
  return creature;
}

export function wake(cell: i32, turn: i32): void {
  const creature = sleeperAt(cell, turn);
  put(cell, creature);
  claimAround(cell, -1);
  addClaims(frontOf(cell, creature), 1);
}

function nextStep(cell: i32, creature: i32): i32 {
  return stepFor(stateIn(creature), aheadOf(creature, read(frontOf(cell, creature))));
}

function claimAround(cell: i32, claims: i32): void {
  for (let direction = 0; direction < 4; direction++) addClaims(cell + stepToward(direction), claims);
}
