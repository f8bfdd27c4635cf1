// A glider is a creature that hops, and stays in its state, for as long as the way is clear.
// When nobody else has a claim on its square or on the next, its place in the order cannot matter.
import { EFFECT_BITS, EMPTY, HOP } from '../steps';
import { schedule } from './agenda';
import { addClaims, CLAIMS, facingIn, read, stateIn, stepFor, stepToward, write } from './grid';
import { GLIDERS, WORD } from './memory';

const GLIDER: i32 = 2 * WORD;
const EMPTY_WITH_ONE_CLAIM: i32 = 1;

let listBytes: i32 = 0;

export function clearGliders(): void {
  listBytes = 0;
}

export function hasGliders(): bool {
  return listBytes > 0;
}

export function canGlide(creature: i32): bool {
  const state = stateIn(creature);
  return stepFor(state, EMPTY) === ((state << EFFECT_BITS) | HOP);
}

export function startGliding(cell: i32, creature: i32): void {
  store<i32>(listBytes, cell, GLIDERS);
  store<i32>(listBytes, stepToward(facingIn(creature)), GLIDERS + WORD);
  listBytes += GLIDER;
}

/** Moves the gliders that are on their own, and puts the others on the agenda. */
export function glide(): void {
  let end = listBytes;
  for (let at = end - GLIDER; at >= 0; at -= GLIDER) {
    const entry = load<i64>(at, GLIDERS);
    const cell = entry as i32;
    const step = (entry >> 32) as i32;
    const front = cell + step;
    const creature = read(cell);
    if (((creature & CLAIMS) | (read(front) ^ EMPTY_WITH_ONE_CLAIM)) === 0) {
      write(cell, EMPTY);
      write(front, creature);
      addClaims(front + step, 1);
      store<i32>(at, front, GLIDERS);
    } else {
      schedule(cell);
      end -= GLIDER;
      store<i64>(at, load<i64>(end, GLIDERS), GLIDERS);
    }
  }
  listBytes = end;
}
