// The codes of a compiled program. The kernel imports this file too, so it must stay valid AssemblyScript.

/** What is ahead, as an index into `AHEADS`. */
export const EMPTY = 0;
export const WALL = 1;
export const SAME = 2;
export const ENEMY = 3;

/** What a square holds is EMPTY, WALL, or this plus a species. */
export const FIRST_SPECIES = 2;

/**
 * What a step does. An action that would do nothing is already a WAIT.
 * The low two bits are the quarter turns to the right.
 */
export const WAIT = 0;
export const RIGHT = 1;
export const LEFT = 3;
export const QUARTER_TURNS = 3;
export const HOP = 4;
export const INFECT = 8;
export const TOSS = 16;
export const EFFECT_BITS = 5;
