// A glider is a creature that hops, and stays in its state, for as long as the way is clear.
// When nobody else has a claim on its square or on the next, its place in the order cannot matter.
import { EMPTY, HOP } from '../step-codes';
import { schedule } from './agenda';
import { addClaims, CLAIMS, FACING, facingIn, isEmpty, MARKS, read, stepToward, write } from './grid';
import { GLIDERS, WORD } from './memory';
import { moveOf } from './moves';

const GLIDER: i32 = 2 * WORD;
const EMPTY_WITH_ONE_CLAIM: i32 = 1;
/** A glide that is shorter than this saves little. */
const CLEAR_RUN: i32 = 8;

let listEnd: i32 = GLIDERS;

export function clearGliders(): void {
  listEnd = GLIDERS;
}

export function hasGliders(): bool {
  return listEnd > GLIDERS;
}

export function canGlide(creature: i32): bool {
  return moveOf(creature, EMPTY, 0) === ((creature & ~(FACING | MARKS)) | HOP);
}

export function hasClearRun(cell: i32): bool {
  const creature = read(cell);
  if (!canGlide(creature)) return false;
  const step = stepToward(facingIn(creature));
  for (let hops = 1; hops <= CLEAR_RUN; hops++) if (!isEmpty(read(cell + hops * step))) return false;
  return true;
}

export function startGliding(cell: i32, creature: i32): void {
  store<i32>(listEnd, cell);
  store<i32>(listEnd, stepToward(facingIn(creature)), WORD);
  listEnd += GLIDER;
}

/** Moves the gliders that are on their own, and puts the others on the agenda. */
export function glide(): void {
  let end = listEnd;
  for (let at = end - GLIDER; at >= GLIDERS; at -= GLIDER) {
    const entry = load<i64>(at);
    const cell = entry as i32;
    const step = (entry >> 32) as i32;
    const front = cell + step;
    const creature = read(cell);
    if (((creature & CLAIMS) | (read(front) ^ EMPTY_WITH_ONE_CLAIM)) === 0) {
      write(cell, EMPTY);
      write(front, creature);
      addClaims(front + step, 1);
      store<i32>(at, front);
    } else {
      schedule(cell);
      end -= GLIDER;
      store<i64>(at, load<i64>(end));
    }
  }
  listEnd = end;
}
