// A move is all that a creature does in a turn, looked up by its state, what is ahead and the next two coins.
// Looking at coins before they are tossed saves a branch that no processor could predict.
// It is packed as the creature that it leaves, with quarter turns for a facing and its effects for marks.
import { EFFECT_BITS, HOP, INFECT, QUARTER_TURNS, TOSS } from '../step-codes';
import { FACING, pack, STATE } from './grid';
import { FIRST_STATES, HEADS, MOVES, STEPS, WORD } from './memory';

/** The effects are HOP, INFECT or TOSS, and below those the number of coins used. */
const COINS_USED: i32 = 3;
const NEXT_TWO_COINS: i32 = 3;

/** Fills in the moves of a species whose states run from `start` up to, but not including, `end`. */
export function listMoves(species: i32, start: i32, end: i32): void {
  for (let state = start; state < end; state++) {
    for (let ahead = 0; ahead < 4; ahead++) {
      for (let coins = 0; coins <= NEXT_TWO_COINS; coins++) {
        store<i32>(addressOf(pack(species, 0, state), ahead, coins), workOut(species, state, ahead, coins));
      }
    }
  }
}

export function newCreature(species: i32, facing: i32): i32 {
  return pack(species, facing, load<i32>(FIRST_STATES + species * WORD));
}

export function moveOf(creature: i32, ahead: i32, coins: u64): i32 {
  return load<i32>(addressOf(creature, ahead, coins as i32));
}

export function coinsAfter(coins: u64, move: i32): u64 {
  return coins >> ((move & COINS_USED) as u32);
}

/** The creature once it has made this move, with the move's effects for marks. */
export function after(creature: i32, move: i32): i32 {
  return (creature & FACING) + move;
}

/** All ones for a hop, and otherwise 0. V8 may compile a `select` to a branch. */
export function hopMask(move: i32): i32 {
  return (move << clz(HOP)) >> 31;
}

function addressOf(creature: i32, ahead: i32, coins: i32): i32 {
  return MOVES + (creature & STATE) + ahead * 4 * WORD + (coins & NEXT_TWO_COINS) * WORD;
}

/** A move that would need a third coin is a TOSS, and another move follows from its state. */
function workOut(species: i32, start: i32, ahead: i32, coins: i32): i32 {
  let state = start;
  let used = 0;
  for (; used < 2 && entryOf(STEPS, state, ahead) & TOSS; used++) {
    state = (coins >> used) & 1 ? entryOf(HEADS, state, ahead) : entryOf(STEPS, state, ahead) >> EFFECT_BITS;
  }
  const step = entryOf(STEPS, state, ahead);
  if (step & TOSS) return pack(species, 0, state) | TOSS | used;
  return pack(species, step & QUARTER_TURNS, step >> EFFECT_BITS) | (step & (HOP | INFECT)) | used;
}

function entryOf(table: i32, state: i32, ahead: i32): i32 {
  return load<i32>(table + (4 * state + ahead) * WORD);
}
