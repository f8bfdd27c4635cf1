// A cell is one word. From the top: its creature's state, what it holds, the facing, whether asleep, and its claims.
// A claim is a neighbour that may look at the cell in its next move: one that faces it, or one asleep beside it.
import { EFFECT_BITS, ENEMY, FIRST_SPECIES, SAME } from '../steps';
import { CELL_STEPS, GRID, STEPS, WORD } from './memory';

export const CLAIMS: i32 = 7;
export const ASLEEP: i32 = 8;
const FACING_SHIFT: i32 = 4;
const HELD_SHIFT: i32 = 6;
const STATE_SHIFT: i32 = 12;

export function read(cell: i32): i32 {
  return load<i32>(cell, GRID);
}

export function write(cell: i32, word: i32): void {
  store<i32>(cell, word, GRID);
}

export function pack(held: i32, facing: i32, state: i32): i32 {
  return (state << STATE_SHIFT) | (held << HELD_SHIFT) | (facing << FACING_SHIFT);
}

export function heldIn(word: i32): i32 {
  return (word >> HELD_SHIFT) & 63;
}

export function facingIn(word: i32): i32 {
  return (word >> FACING_SHIFT) & 3;
}

export function stateIn(word: i32): i32 {
  return word >> STATE_SHIFT;
}

export function stepToward(direction: i32): i32 {
  return load<i32>(direction * WORD, CELL_STEPS);
}

export function frontOf(cell: i32, creature: i32): i32 {
  return cell + stepToward(facingIn(creature));
}

export function addClaims(cell: i32, claims: i32): void {
  write(cell, read(cell) + claims);
}

/** Replaces a cell's creature, and keeps the claims on it. */
export function put(cell: i32, creature: i32): void {
  write(cell, (read(cell) & CLAIMS) | creature);
}

export function aheadOf(creature: i32, front: i32): i32 {
  const held = heldIn(front);
  return select<i32>(held, select<i32>(SAME, ENEMY, held === heldIn(creature)), held < FIRST_SPECIES);
}

/** An offset into STEPS and HEADS. */
export function stepOffset(state: i32, ahead: i32): i32 {
  return (4 * state + ahead) * WORD;
}

export function stepFor(state: i32, ahead: i32): i32 {
  return load<i32>(stepOffset(state, ahead), STEPS);
}

/** The creature once it has taken this step, awake and without claims. */
export function after(creature: i32, step: i32): i32 {
  return pack(heldIn(creature), (facingIn(creature) + step) & 3, step >> EFFECT_BITS);
}
