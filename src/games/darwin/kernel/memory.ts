// Where everything lives. Memory is laid out once for the largest board, and small boards touch little of it.

const MAX_SIDE: i32 = 2000;
const MAX_SPECIES: i32 = 64;
const MAX_STATES: i32 = 1 << 16;
export const WORD: i32 = 4;
export const VECTOR: i32 = 16;
/** One word for each square and each wall, rounded up to a whole word of the agenda's index. */
const PER_CELL: i32 = (((MAX_SIDE + 2) * (MAX_SIDE + 1) + 4096) & ~4095) * WORD;

/** Sixteen words for each state; see moves.ts. They come first, where a look-up needs no offset. */
export const MOVES: i32 = 0;

/** The compiled programs; see compiler.ts. */
export const STEPS: i32 = MOVES + 16 * MAX_STATES * WORD;
export const HEADS: i32 = STEPS + 4 * MAX_STATES * WORD;
export const FIRST_STATES: i32 = HEADS + 4 * MAX_STATES * WORD;
export const COUNTS: i32 = FIRST_STATES + MAX_SPECIES * WORD;

/** Row by row, inside a ring of walls. A cell is an address in this. */
export const GRID: i32 = COUNTS + MAX_SPECIES * WORD;
/** A word for each cell, at the same distance from each. */
export const NAPS: i32 = GRID + PER_CELL;

/** A bit for each cell, and an index with a bit for each 64 of those. */
export const AGENDA: i32 = NAPS + PER_CELL;
export const AGENDA_INDEX: i32 = AGENDA + PER_CELL / 32;

/** A word for each creature; see order.ts. Sorting writes up to two vectors before the first. */
export const ORDER: i32 = AGENDA_INDEX + PER_CELL / 2048 + 2 * VECTOR;
/** Two words for each glider: its cell, and the step to the next. */
export const GLIDERS: i32 = ORDER + PER_CELL;
/** The cells of the creatures that have acted from the agenda in this turn. */
export const ACTED: i32 = GLIDERS + 2 * PER_CELL;
/** Creatures on their way in or out, as creature-packing.ts packs them. */
export const BOARD: i32 = ACTED + PER_CELL;
export const END_OF_MEMORY: i32 = BOARD + PER_CELL;
