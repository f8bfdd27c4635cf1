import { EFFECT_BITS, FIRST_SPECIES, HOP, INFECT, TOSS } from '../steps';
import { agendaParts, hasScheduled, schedule, takeFirst } from './agenda';
import { canGlide, glide, hasGliders, startGliding } from './gliders';
import {
  ASLEEP,
  addClaims,
  after,
  aheadOf,
  CLAIMS,
  facingIn,
  frontOf,
  heldIn,
  pack,
  put,
  read,
  stateIn,
  stepOffset,
  stepToward,
  write,
} from './grid';
import { ACTED, COIN_HISTORY, COUNTS, FIRST_STATES, HEADS, STEPS, WORD } from './memory';
import { tryToSleep, wake } from './sleep';

/** In a crowd, trying to sleep after every turn would cost more than the turn. A power of 2. */
const TURNS_BETWEEN_BEDTIMES: i32 = 4;

export let turn: i32 = 0;
let coinIndex: i32 = 0;
let actedBytes: i32 = 0;
let hasInfected: bool = false;

export function startClock(firstCoinIndex: i32): void {
  turn = 0;
  coinIndex = firstCoinIndex;
}

/** Plays until the end of a turn with an infection, or of `maxTurns`. Returns the turns played. */
export function advance(maxTurns: i32): i32 {
  const first = turn;
  hasInfected = false;
  while (!hasInfected && turn - first < maxTurns) {
    turn++;
    actedBytes = 0;
    glide();
    for (let part = 0; part < agendaParts(); part++) {
      while (hasScheduled(part)) act(takeFirst(part));
    }
    // With everyone asleep, nothing will ever happen again.
    if (actedBytes === 0 && !hasGliders()) turn = first + maxTurns;
    for (let at = 0; at < actedBytes; at += WORD) prepare(load<i32>(at, ACTED));
  }
  return turn - first;
}

/** Decides how a creature plays the next turn. Only a turn's end can tell, since until then it may be infected. */
export function prepare(cell: i32): void {
  const creature = read(cell);
  if ((turn & (TURNS_BETWEEN_BEDTIMES - 1)) === 0 && tryToSleep(cell, turn)) return;
  if (canGlide(creature) && read(frontOf(cell, creature)) <= CLAIMS) startGliding(cell, creature);
  else schedule(cell);
}

function act(cell: i32): void {
  const creature = read(cell);
  const front = frontOf(cell, creature);
  const faced = read(front);
  const ahead = aheadOf(creature, faced);
  let offset = stepOffset(stateIn(creature), ahead);
  let step = load<i32>(offset, STEPS);
  while (step & TOSS) {
    offset = stepOffset(select<i32>(load<i32>(offset, HEADS), step >> EFFECT_BITS, tossesHeads()), ahead);
    step = load<i32>(offset, STEPS);
  }

  const isWatched = (creature & CLAIMS) + (faced & CLAIMS) > 1;
  if (step & select<i32>(HOP | INFECT, INFECT, isWatched)) {
    wakeAround(front, cell);
    if (step & HOP) wakeAround(cell, cell);
    else infect(front, cell);
  }
  const to = select<i32>(front, cell, step & HOP);
  const next = after(creature, step);
  addClaims(front, -1);
  write(cell, read(cell) & CLAIMS);
  write(to, read(to) | next);
  addClaims(frontOf(to, next), 1);
  markActed(to);
}

function infect(victim: i32, actor: i32): void {
  wakeIfAsleep(victim, actor);
  const before = read(victim);
  const held = heldIn(read(actor));
  addToCount(heldIn(before), -1);
  addToCount(held, 1);
  put(victim, pack(held, facingIn(before), load<i32>((held - FIRST_SPECIES) * WORD, FIRST_STATES)));
  hasInfected = true;
}

function wakeAround(cell: i32, actor: i32): void {
  for (let direction = 0; direction < 4; direction++) wakeIfAsleep(cell + stepToward(direction), actor);
}

/** A sleeper that comes after `actor` in reading order has this turn still to play. */
function wakeIfAsleep(cell: i32, actor: i32): void {
  if (!(read(cell) & ASLEEP)) return;
  wake(cell, cell > actor ? turn - 1 : turn);
  if (cell > actor) schedule(cell);
  else markActed(cell);
}

function markActed(cell: i32): void {
  store<i32>(actedBytes, cell, ACTED);
  actedBytes += WORD;
}

function addToCount(held: i32, creatures: i32): void {
  const offset = (held - FIRST_SPECIES) * WORD;
  store<i32>(offset, load<i32>(offset, COUNTS) + creatures, COUNTS);
}

/** Goes on from the history that `GlibcRandom` seeded. */
function tossesHeads(): bool {
  const value = coinAt(coinIndex - 3) + coinAt(coinIndex - 31);
  store<i32>((coinIndex & 31) * WORD, value, COIN_HISTORY);
  coinIndex++;
  return (value & 2) !== 0;
}

function coinAt(index: i32): i32 {
  return load<i32>((index & 31) * WORD, COIN_HISTORY);
}
