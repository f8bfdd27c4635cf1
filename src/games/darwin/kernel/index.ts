// AssemblyScript. Plays one Darwin board; docs/performance.md explains how.
import { FACING_MASK, SPECIES_MASK, SPECIES_SHIFT, SQUARE_SHIFT } from '../../packing';
import { FIRST_SPECIES, WALL } from '../steps';
import { clearAgenda } from './agenda';
import { clearGliders } from './gliders';
import { ASLEEP, addClaims, facingIn, frontOf, heldIn, pack, put, read, write } from './grid';
import { BOARD, CELL_STEPS, FIRST_STATES, GRID, WORD } from './memory';
import { sleeperAt } from './sleep';
import { prepare, startClock, turn } from './turn';

export { BOARD, COIN_HISTORY, COUNTS, END_OF_MEMORY, FIRST_STATES, HEADS, STEPS } from './memory';
export { advance } from './turn';

let rows: i32 = 0;
let columns: i32 = 0;

/** Starts from the first `creatures` of BOARD. */
export function startGame(rowCount: i32, columnCount: i32, creatures: i32, coinIndex: i32): void {
  rows = rowCount;
  columns = columnCount;
  buildWalls();
  clearAgenda((rows + 2) * (columns + 1));
  clearGliders();
  startClock(coinIndex);
  for (let at = 0; at < creatures * WORD; at += WORD) {
    const packed = load<i32>(at, BOARD);
    const species = (packed >> SPECIES_SHIFT) & SPECIES_MASK;
    const cell = cellOf(packed >> SQUARE_SHIFT);
    const creature = pack(
      FIRST_SPECIES + species,
      packed & FACING_MASK,
      load<i32>(species * WORD, FIRST_STATES),
    );
    put(cell, creature);
    addClaims(frontOf(cell, creature), 1);
  }
  for (let at = 0; at < creatures * WORD; at += WORD) prepare(cellOf(load<i32>(at, BOARD) >> SQUARE_SHIFT));
}

/** Writes the creatures to BOARD, in reading order, and returns their number. */
export function writeBoard(): i32 {
  let creatures = 0;
  for (let square = 0; square < rows * columns; square++) {
    const cell = cellOf(square);
    const word = read(cell) & ASLEEP ? sleeperAt(cell, turn) : read(cell);
    if (heldIn(word) < FIRST_SPECIES) continue;
    store<i32>(
      WORD * creatures++,
      (square << SQUARE_SHIFT) | ((heldIn(word) - FIRST_SPECIES) << SPECIES_SHIFT) | facingIn(word),
      BOARD,
    );
  }
  return creatures;
}

/** A single wall parts the end of one row from the start of the next. */
function buildWalls(): void {
  const stride = (columns + 1) * WORD;
  const wall = pack(WALL, 0, 0);
  memory.fill(GRID, 0, (rows + 2) * stride);
  for (let cell = 0; cell < stride; cell += WORD) {
    write(cell, wall);
    write(cell + (rows + 1) * stride, wall);
  }
  for (let row = 1; row <= rows; row++) write((row + 1) * stride - WORD, wall);
  v128.store(CELL_STEPS, i32x4(-stride, WORD, stride, -WORD));
}

function cellOf(square: i32): i32 {
  return (square + square / columns + columns + 1) * WORD;
}
