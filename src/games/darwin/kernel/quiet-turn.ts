// A turn in which most creatures glide or sleep, and only the rest act, from the agenda.
import { HOP, INFECT, TOSS } from '../step-codes';
import { agendaParts, hasScheduled, schedule, takeFirst } from './agenda';
import { keepCoins, keptCoins, toppedUp } from './coins';
import { canGlide, clearGliders, glide, hasClearRun, hasGliders, startGliding } from './gliders';
import {
  ASLEEP,
  addClaims,
  aheadOf,
  CLAIMS,
  frontOf,
  isEmpty,
  MARKS,
  read,
  speciesIn,
  stepToward,
  write,
} from './grid';
import { infect } from './infection';
import { ACTED, ORDER, WORD } from './memory';
import { after, coinsAfter, hopMask, moveOf } from './moves';
import { cellIn, orderEnd } from './order';
import { periodOf, tryToSleep, wake } from './sleep';

/** Trying to sleep after every turn would cost more than the turn. A power of 2. */
const TURNS_BETWEEN_BEDTIMES: i32 = 4;
/** A creature on the agenda costs about as much as this many in a busy turn. */
const AGENDA_COST: i32 = 7;

let actedEnd: i32 = ACTED;

/** Whether so few of the creatures in ORDER would need the agenda that quiet turns would cost less. */
export function looksQuiet(): bool {
  let budget = (orderEnd - ORDER) / WORD;
  for (let at = ORDER; at < orderEnd && budget >= 0; at += WORD) {
    const cell = cellIn(load<i32>(at));
    if (!hasClearRun(cell) && periodOf(cell) === 0) budget -= AGENDA_COST;
  }
  return budget >= 0;
}

/** Takes over the creatures in ORDER, after `turn`. */
export function startQuietTurns(turn: i32): void {
  clearGliders();
  for (let at = ORDER; at < orderEnd; at += WORD) {
    const cell = cellIn(load<i32>(at));
    write(cell, read(cell) & ~MARKS);
  }
  for (let at = ORDER; at < orderEnd; at += WORD) {
    const cell = cellIn(load<i32>(at));
    addClaims(frontOf(cell, read(cell)), 1);
  }
  for (let at = ORDER; at < orderEnd; at += WORD) prepare(cellIn(load<i32>(at)), turn);
}

/** Returns whether anyone was awake. */
export function playQuietTurn(turn: i32): bool {
  actedEnd = ACTED;
  glide();
  for (let part = 0; part < agendaParts(); part++) {
    while (hasScheduled(part)) act(takeFirst(part), turn);
  }
  for (let at = ACTED; at < actedEnd; at += WORD) prepare(load<i32>(at), turn);
  return actedEnd > ACTED || hasGliders();
}

/** Decides how a creature plays the next turn. Only a turn's end can tell, since until then it may be infected. */
function prepare(cell: i32, turn: i32): void {
  const creature = read(cell);
  if ((turn & (TURNS_BETWEEN_BEDTIMES - 1)) === 0 && tryToSleep(cell, turn)) return;
  if (canGlide(creature) && isEmpty(read(frontOf(cell, creature)))) startGliding(cell, creature);
  else schedule(cell);
}

function act(cell: i32, turn: i32): void {
  const creature = read(cell);
  const front = frontOf(cell, creature);
  const faced = read(front);
  let move = creature;
  do {
    const coins = toppedUp(keptCoins);
    move = moveOf(move, aheadOf(creature, faced), coins);
    keepCoins(coinsAfter(coins, move));
  } while (move & TOSS);

  const isWatched = (creature & CLAIMS) + (faced & CLAIMS) > 1;
  if (move & (INFECT | (HOP * (isWatched as i32)))) {
    wakeAround(front, cell, turn);
    if (move & HOP) {
      wakeAround(cell, cell, turn);
    } else {
      wakeIfAsleep(front, cell, turn);
      infect(front, speciesIn(creature));
    }
  }
  const to = cell + ((front - cell) & hopMask(move));
  const next = after(creature, move) & ~MARKS;
  addClaims(front, -1);
  write(cell, read(cell) & CLAIMS);
  write(to, read(to) | next);
  addClaims(frontOf(to, next), 1);
  markActed(to);
}

function wakeAround(cell: i32, actor: i32, turn: i32): void {
  for (let direction = 0; direction < 4; direction++) wakeIfAsleep(cell + stepToward(direction), actor, turn);
}

/** A sleeper that comes after `actor` in reading order has this turn still to play. */
function wakeIfAsleep(cell: i32, actor: i32, turn: i32): void {
  if (!(read(cell) & ASLEEP)) return;
  wake(cell, cell > actor ? turn - 1 : turn);
  if (cell > actor) schedule(cell);
  else markActed(cell);
}

function markActed(cell: i32): void {
  store<i32>(actedEnd, cell);
  actedEnd += WORD;
}
