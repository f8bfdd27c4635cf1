// AssemblyScript. Plays Army of Ants on 128 boards at once; docs/performance.md explains how.
import { moveAnts } from './ants';
import { moveBeetles } from './beetles';
import { breed } from './breeding';
import { count, countIn } from './census';
import { findFarthestEdges } from './edges';
import { cellAt, columns, setUpGrid } from './grid';
import { feed, setUpHunger, starveBeetles } from './hunger';
import { LANES, none, read, setLane, VECTOR, without, write } from './lanes';
import {
  ANT_CALENDAR,
  ANT_COUNTS,
  ANTS,
  BEETLE_CALENDAR,
  BEETLE_COUNTS,
  BEETLES,
  CURVE_BYTES,
  CURVES,
  ENDED_LANES,
  ENDED_LIST,
  GAME_BYTES,
  GAMES,
  NEXT_BOARD,
} from './memory';

export { CURVES, END_OF_MEMORY, ENDED_LIST, GAMES, NEXT_BOARD } from './memory';

// The fields of a lane's game, which simd-lanes.ts reads too. The first four make one vector.
const ANTS_NOW: i32 = 0;
const _BEETLES_NOW: i32 = 4;
const _ANTS_PEAK: i32 = 8;
const TURN: i32 = 16;
const DECIDING_TURN: i32 = 20;
const WINNER: i32 = 24;
const IS_PLAYING: i32 = 28;

/** Turns played since `setUp`. Lanes started at different readings, so each is at its own turn. */
let clock: i32 = 0;
let lastTurn: i32 = 0;
let endsWhenDecided: bool = false;
let antPeriod: i32 = 1;
let beetlePeriod: i32 = 1;

export function setUp(rows: i32, columnCount: i32, turns: i32, untilDecided: bool): void {
  // No game has been longer than the clock ran.
  memory.fill(CURVES, 0, (min(clock, lastTurn) + 1) * CURVE_BYTES);
  memory.fill(GAMES, 0, LANES * GAME_BYTES);
  clock = 0;
  lastTurn = turns;
  endsWhenDecided = untilDecided;
  setUpGrid(rows, columnCount);
  findFarthestEdges();
}

/** Each number must be at most one more than the turns. */
export function setRules(antBreedEvery: i32, beetleBreedEvery: i32, starveAfter: i32): void {
  antPeriod = antBreedEvery;
  beetlePeriod = beetleBreedEvery;
  memory.fill(ANT_CALENDAR, 0, antPeriod * VECTOR);
  memory.fill(BEETLE_CALENDAR, 0, beetlePeriod * VECTOR);
  setUpHunger(starveAfter);
}

/** Puts the first `creatures` of NEXT_BOARD in an idle lane. */
export function startGame(lane: i32, creatures: i32): void {
  for (let index = 0; index < creatures; index++) {
    const creature = load<i32>(NEXT_BOARD + 4 * index);
    const cell = cellOf(creature >> 8);
    const isBeetle = (creature & 4) !== 0;
    setLane((isBeetle ? BEETLES : ANTS) + cell, lane, true);
    if (isBeetle) feed(cell, lane, clock);
  }
  const game = GAMES + lane * GAME_BYTES;
  write(game, ANTS_NOW, none());
  write(game, TURN, none());
  store<i32>(game + IS_PLAYING, 1);
  markCalendars(lane, clock, true);
}

/** Plays a turn in every lane. Returns how many games it ended, and lists their lanes in ENDED_LIST. */
export function playTurn(): i32 {
  clock++;
  moveBeetles();
  moveAnts();
  starveBeetles(clock);
  breed(ANTS, BEETLES, read(ANT_CALENDAR, (clock % antPeriod) * VECTOR));
  breed(BEETLES, ANTS, read(BEETLE_CALENDAR, (clock % beetlePeriod) * VECTOR));
  count(ANTS, ANT_COUNTS);
  count(BEETLES, BEETLE_COUNTS);

  let ended = 0;
  for (let lane = 0; lane < LANES; lane++) {
    if (load<i32>(GAMES + lane * GAME_BYTES + IS_PLAYING) && recordTurn(lane))
      store<i32>(ENDED_LIST + 4 * ended++, lane);
  }
  if (ended > 0) endGames(ended);
  return ended;
}

/** The species on a square of a lane's board, or -1. */
export function speciesAt(lane: i32, square: i32): i32 {
  const byte = cellOf(square) + (lane >> 3);
  if ((load<u8>(ANTS + byte) >> ((lane & 7) as u8)) & 1) return 0;
  return (load<u8>(BEETLES + byte) >> ((lane & 7) as u8)) & 1 ? 1 : -1;
}

/** Returns whether the lane's game is over. */
function recordTurn(lane: i32): bool {
  const game = GAMES + lane * GAME_BYTES;
  const turn = load<i32>(game + TURN) + 1;
  const ants = countIn(ANT_COUNTS, lane);
  const beetles = countIn(BEETLE_COUNTS, lane);
  store<i32>(game + TURN, turn);
  const counts = i64x2.splat((ants as i64) | ((beetles as i64) << 32));
  write(game, ANTS_NOW, i32x4.max_s(counts, v128.and(read(game, ANTS_NOW), i32x4(0, 0, -1, -1))));

  // For each species: the sum and the runs alive; the sum of squares; the most, and the complement of the least.
  const curve = CURVES + turn * CURVE_BYTES;
  write(curve, 0, i32x4.add(read(curve, 0), i32x4.min_u(counts, i32x4(-1, -1, 1, 1))));
  write(curve, VECTOR, i64x2.add(read(curve, VECTOR), i64x2.extmul_low_i32x4_u(counts, counts)));
  write(curve, 2 * VECTOR, i32x4.max_u(read(curve, 2 * VECTOR), v128.xor(counts, i32x4(0, 0, -1, -1))));

  const isDecided = ants * beetles === 0;
  if (isDecided && load<i32>(game + DECIDING_TURN) === 0) {
    store<i32>(game + DECIDING_TURN, turn);
    store<i32>(game + WINNER, ants > 0 ? 0 : beetles > 0 ? 1 : -1);
  }
  return turn === lastTurn || (isDecided && endsWhenDecided);
}

function endGames(ended: i32): void {
  write(ENDED_LANES, 0, none());
  for (let index = 0; index < ended; index++) {
    const lane = load<i32>(ENDED_LIST + 4 * index);
    const game = GAMES + lane * GAME_BYTES;
    store<i32>(game + IS_PLAYING, 0);
    markCalendars(lane, clock - load<i32>(game + TURN), false);
    setLane(ENDED_LANES, lane, true);
  }
  const lanes = read(ENDED_LANES, 0);
  for (let cell = cellAt(0, 0), end = cellAt(0, columns); cell < end; cell += VECTOR) {
    write(ANTS, cell, without(read(ANTS, cell), lanes));
    write(BEETLES, cell, without(read(BEETLES, cell), lanes));
  }
}

function markCalendars(lane: i32, startedAt: i32, isSet: bool): void {
  setLane(ANT_CALENDAR + (startedAt % antPeriod) * VECTOR, lane, isSet);
  setLane(BEETLE_CALENDAR + (startedAt % beetlePeriod) * VECTOR, lane, isSet);
}

function cellOf(square: i32): i32 {
  const row = square / columns;
  return cellAt(row, square - row * columns);
}
