// A turn in which every creature acts. Its loop branches only for what is rare: an infection, a third coin, or more coins.
import { INFECT, TOSS } from '../step-codes';
import { keepCoins, keptCoins, toppedUp } from './coins';
import { aheadOf, read, speciesIn, stepToward, write } from './grid';
import { infect } from './infection';
import { ORDER, VECTOR, WORD } from './memory';
import { after, coinsAfter, hopMask, moveOf } from './moves';
import { cellIn, entryFor, orderEnd, sortOrder } from './order';

const WINDOW: i32 = 2 * VECTOR;

/**
 * A hop seldom passes more than a few creatures in reading order. So each new entry is sorted into a window of eight,
 * in `low` and `high`, and the least of the nine goes back to ORDER. If that was too few, `sortOrder` follows.
 */
export function playBusyTurn(): void {
  const end = orderEnd;
  let coins = keptCoins;
  let low = i32x4.splat(0);
  let high = low;
  let lastOut = low;
  let outOfOrder = low;
  for (let at = ORDER; at < end; at += WORD) {
    const entry = load<i32>(at);
    const cell = cellIn(entry);
    const step = stepToward(entry);
    const front = cell + step;
    const creature = read(cell);
    let faced = read(front);
    const ahead = aheadOf(creature, faced);
    coins = toppedUp(coins);
    let move = moveOf(creature, ahead, coins);
    coins = coinsAfter(coins, move);
    if (move & (TOSS | INFECT)) {
      while (move & TOSS) {
        coins = toppedUp(coins);
        move = moveOf(move, ahead, coins);
        coins = coinsAfter(coins, move);
      }
      if (move & INFECT) infect(front, speciesIn(creature));
      faced = read(front);
    }
    const next = after(creature, move);
    const hop = hopMask(move);
    write(cell, next & ~hop);
    write(front, faced | (next & hop));

    const arrival = i32x4.splat(entryFor(cell + (step & hop), next));
    // Only the first lane counts. The others land on entries that are already read, and are written over.
    const out = i32x4.min_s(low, arrival);
    v128.store(at - WINDOW, out);
    outOfOrder = v128.or(outOfOrder, i32x4.lt_s(out, lastOut));
    lastOut = out;
    low = slide(low, high, arrival);
    high = slide(high, i32x4.splat(i32.MAX_VALUE), arrival);
  }
  v128.store(end - WINDOW, low);
  v128.store(end - VECTOR, high);
  if (i32x4.extract_lane(outOfOrder, 0)) sortOrder();
  keepCoins(coins);
}

/** Half of the window, once `arrival` has come in and the least has left. */
function slide(half: v128, halfAbove: v128, arrival: v128): v128 {
  return i32x4.min_s(i32x4.max_s(half, arrival), v128.shuffle<i32>(half, halfAbove, 1, 2, 3, 4));
}
