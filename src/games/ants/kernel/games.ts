// What is kept of each lane's game, and of each turn over all games. simd-lanes.ts reads both.
import { none, read, VECTOR, write } from './lanes';
import { CURVE_BYTES, CURVES, GAME_BYTES, GAMES } from './memory';

/** One vector: the ants and the beetles now, then the peak of each. */
const COUNTS: i32 = 0;
const TURN: i32 = 16;
/** The first turn that left at most one species, or NOT_YET. */
const DECIDING_TURN: i32 = 20;
const WINNER: i32 = 24;
/** The turn after which the game is to be looked at, or 0 in an idle lane. */
const STOP_TURN: i32 = 28;
const NOT_YET: i32 = -1;

/** A turn's three vectors, each for both species. */
const SUMS_AND_ALIVE: i32 = 0;
const SQUARES: i32 = VECTOR;
const MOST_AND_NOT_LEAST: i32 = 2 * VECTOR;

export function openGame(lane: i32, ants: i32, beetles: i32): void {
  write(gameOf(lane), COUNTS, none());
  store<i32>(gameOf(lane) + DECIDING_TURN, NOT_YET);
  recordTurn(lane, 0, ants, beetles);
}

export function stopAfter(lane: i32, turn: i32): void {
  store<i32>(gameOf(lane) + STOP_TURN, turn);
}

export function stopTurnOf(lane: i32): i32 {
  return load<i32>(gameOf(lane) + STOP_TURN);
}

export function turnOf(lane: i32): i32 {
  return load<i32>(gameOf(lane) + TURN);
}

/** Returns whether at most one species is left. */
export function recordTurn(lane: i32, turn: i32, ants: i32, beetles: i32): bool {
  const game = gameOf(lane);
  const countsTwice = i64x2.splat((ants as i64) | ((beetles as i64) << 32));
  const peaks = v128.and(read(game, COUNTS), i32x4(0, 0, -1, -1));
  store<i32>(game + TURN, turn);
  write(game, COUNTS, i32x4.max_s(countsTwice, peaks));
  addToCurves(CURVES + turn * CURVE_BYTES, countsTwice);

  const isDecided = ants * beetles === 0;
  if (isDecided && load<i32>(game + DECIDING_TURN) === NOT_YET) {
    store<i32>(game + DECIDING_TURN, turn);
    store<i32>(game + WINNER, ants > 0 ? 0 : beetles > 0 ? 1 : -1);
  }
  return isDecided;
}

/** The least is kept as the greatest complement, so that one `max` serves for both. */
function addToCurves(curve: i32, countsTwice: v128): void {
  const countsAndAlive = i32x4.min_u(countsTwice, i32x4(-1, -1, 1, 1));
  const squares = i64x2.extmul_low_i32x4_u(countsTwice, countsTwice);
  const countsAndComplements = v128.xor(countsTwice, i32x4(0, 0, -1, -1));
  write(curve, SUMS_AND_ALIVE, i32x4.add(read(curve, SUMS_AND_ALIVE), countsAndAlive));
  write(curve, SQUARES, i64x2.add(read(curve, SQUARES), squares));
  write(curve, MOST_AND_NOT_LEAST, i32x4.max_u(read(curve, MOST_AND_NOT_LEAST), countsAndComplements));
}

function gameOf(lane: i32): i32 {
  return GAMES + lane * GAME_BYTES;
}
