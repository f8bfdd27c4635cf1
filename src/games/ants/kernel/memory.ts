// Where everything lives. Memory is laid out once for the largest board, and small boards touch little of it.
import { LANES, VECTOR } from './lanes';

const MAX_SIDE: i32 = 128;
const MAX_TURNS: i32 = 100000;
/** Enough for a number up to MAX_TURNS + 1, or for a count of squares. */
const MAX_BITS: i32 = 17;

/** A plane has one vector for each square, column by column, with a border. A cell is an offset into it. */
export const PLANE: i32 = (MAX_SIDE + 5) * (MAX_SIDE + 1) * VECTOR;

/** These two have an empty plane on either side, for rays to run into. */
export const ANTS: i32 = PLANE;
export const BEETLES: i32 = ANTS + 2 * PLANE;
/** Squares that hold anything. The border always does. */
export const TAKEN: i32 = BEETLES + 2 * PLANE;
export const BEETLES_BEFORE: i32 = TAKEN + PLANE;
export const ANTS_BEFORE: i32 = BEETLES_BEFORE + PLANE;
/** Whether the other species stands anywhere to a square's east. */
export const SEES_EAST: i32 = ANTS_BEFORE + PLANE;
/** The clock at a beetle's last meal, one plane for each bit. */
export const LAST_MEAL: i32 = SEES_EAST + PLANE;
/** One byte at each cell: the direction of the farthest edge. */
export const FARTHEST_EDGE: i32 = LAST_MEAL + MAX_BITS * PLANE;
export const EDGE_WAYS: i32 = FARTHEST_EDGE + PLANE;
/** The cell of each square. */
export const CELLS: i32 = EDGE_WAYS + 8 * VECTOR;

/** One vector for each row of the current column. */
export const SEES_WEST: i32 = CELLS + 4 * MAX_SIDE * MAX_SIDE;
export const SEES_SOUTH: i32 = SEES_WEST + MAX_SIDE * VECTOR;
/** Distances, as distances.ts writes them: one for each cell, one for each row, or just one. */
export const DISTANCE_VECTORS: i32 = 8;
export const TO_EAST: i32 = SEES_SOUTH + MAX_SIDE * VECTOR;
export const TO_SOUTH: i32 = TO_EAST + DISTANCE_VECTORS * PLANE;
export const TO_WEST: i32 = TO_SOUTH + DISTANCE_VECTORS * MAX_SIDE * VECTOR;
export const TO_NORTH: i32 = TO_WEST + DISTANCE_VECTORS * MAX_SIDE * VECTOR;
export const NO_BEETLE: i32 = TO_NORTH + DISTANCE_VECTORS * VECTOR;

/** The bit planes of a count. */
export const COUNTER: i32 = NO_BEETLE + DISTANCE_VECTORS * VECTOR;
/** Each bit of the clock, in every lane; then each bit of the clock at which a starving beetle last ate. */
export const CLOCK_BITS: i32 = COUNTER + MAX_BITS * VECTOR;
export const STARVING_BITS: i32 = CLOCK_BITS + MAX_BITS * VECTOR;

/** The lanes whose games have ended and are still on the board. */
export const ENDED_LANES: i32 = STARVING_BITS + MAX_BITS * VECTOR;
export const STOPPED_LIST: i32 = ENDED_LANES + VECTOR;
export const GAME_BYTES: i32 = 32;
export const GAMES: i32 = STOPPED_LIST + 4 * LANES;
/** The creatures of the board that is about to start, as creature-packing.ts packs them. */
export const NEXT_BOARD: i32 = GAMES + LANES * GAME_BYTES;
/** What `writeState` last wrote. */
export const STATE: i32 = NEXT_BOARD + 4 * MAX_SIDE * MAX_SIDE;

/** For each value of the clock modulo the breeding period, the lanes that breed then. */
export const ANT_CALENDAR: i32 = STATE + 4 * MAX_SIDE * MAX_SIDE;
export const BEETLE_CALENDAR: i32 = ANT_CALENDAR + (MAX_TURNS + 1) * VECTOR;
export const CURVE_BYTES: i32 = 3 * VECTOR;
export const CURVES: i32 = BEETLE_CALENDAR + (MAX_TURNS + 1) * VECTOR;
/** What `listCounts` last listed: the ants and the beetles of one game, turn after turn. */
export const COUNT_LIST: i32 = CURVES + (MAX_TURNS + 1) * CURVE_BYTES;
/** A census has sixteen bits for each lane's ants, then for each lane's beetles. */
export const CENSUS_BYTES: i32 = 4 * LANES;
/** A ring of the latest censuses, as long as the longest game. */
export const CENSUSES: i32 = COUNT_LIST + (MAX_TURNS + 1) * 8;
export const END_OF_MEMORY: i32 = CENSUSES + (MAX_TURNS + 1) * CENSUS_BYTES;
