// AssemblyScript. Plays one Darwin board; docs/performance.md explains how.
import { FACING_MASK, SPECIES_MASK, SPECIES_SHIFT, SQUARE_SHIFT } from '../../creature-packing';
import { clearAgenda, schedule } from './agenda';
import { playBusyTurn } from './busy-turn';
import { seedCoins } from './coins';
import { ASLEEP, buildGrid, cellOf, facingIn, isEmpty, read, speciesIn, squareCount, write } from './grid';
import { infections } from './infection';
import { BOARD, WORD } from './memory';
import { newCreature } from './moves';
import { listAgenda } from './order';
import { looksQuiet, playQuietTurn, startQuietTurns } from './quiet-turn';
import { sleeperAt } from './sleep';

export { BOARD, COUNTS, END_OF_MEMORY, FIRST_STATES, HEADS, STEPS } from './memory';
export { listMoves } from './moves';

/** A game is reviewed at its start, after this many turns, and whenever its turns have doubled since. */
const FIRST_REVIEW: i32 = 16;

let turn: i32 = 0;
let nextReview: i32 = 0;
/** A game has busy turns until a review finds it quiet, and quiet turns from then on. */
let isQuiet: bool = false;

/** Starts from the first `creatures` of BOARD. */
export function startGame(rows: i32, columns: i32, creatures: i32, coinSeed: i32): void {
  clearAgenda(buildGrid(rows, columns));
  for (let at = BOARD; at < BOARD + creatures * WORD; at += WORD) {
    const packed = load<i32>(at);
    const cell = cellOf(packed >> SQUARE_SHIFT);
    write(cell, newCreature((packed >> SPECIES_SHIFT) & SPECIES_MASK, packed & FACING_MASK));
    schedule(cell);
  }
  listAgenda();
  seedCoins(coinSeed);
  turn = 0;
  nextReview = 0;
  isQuiet = false;
}

/** Plays until the end of a turn with an infection, or of `maxTurns`. Returns the turns played. */
export function advance(maxTurns: i32): i32 {
  const first = turn;
  const infectionsBefore = infections;
  while (infections === infectionsBefore && turn - first < maxTurns) {
    if (!isQuiet && turn === nextReview) review();
    turn++;
    if (!isQuiet) playBusyTurn();
    // With everyone asleep, nothing will ever happen again.
    else if (!playQuietTurn(turn)) turn = first + maxTurns;
  }
  return turn - first;
}

function review(): void {
  nextReview = max(FIRST_REVIEW, 2 * turn);
  isQuiet = looksQuiet();
  if (isQuiet) startQuietTurns(turn);
}

/** Writes the creatures to BOARD, in reading order, and returns their number. */
export function writeBoard(): i32 {
  let creatures = 0;
  for (let square = 0; square < squareCount(); square++) {
    const cell = cellOf(square);
    const word = isQuiet && read(cell) & ASLEEP ? sleeperAt(cell, turn) : read(cell);
    if (isEmpty(word)) continue;
    store<i32>(
      BOARD + WORD * creatures++,
      (square << SQUARE_SHIFT) | (speciesIn(word) << SPECIES_SHIFT) | facingIn(word),
    );
  }
  return creatures;
}
