// AssemblyScript. Plays Army of Ants on 128 boards at once; docs/performance.md explains how.
import { SPECIES_SHIFT, SQUARE_SHIFT } from '../../creature-packing';
import { moveAnts } from './ants';
import { moveBeetles } from './beetles';
import { breed } from './breeding';
import { antsIn, beetlesIn, setUpCensuses, takeCensus } from './census';
import { findFarthestEdges } from './edges';
import { openGame, recordTurn, stopAfter, stopTurnOf, turnOf } from './games';
import { cellAt, cellOf, columns, rows, setUpGrid } from './grid';
import { feed, setUpHunger, starveBeetles, turnsSinceMeal } from './hunger';
import { hasLane, isEmpty, LANES, none, read, setLane, VECTOR, without, write } from './lanes';
import {
  ANT_CALENDAR,
  ANTS,
  BEETLE_CALENDAR,
  BEETLES,
  CURVE_BYTES,
  CURVES,
  ENDED_LANES,
  GAME_BYTES,
  GAMES,
  NEXT_BOARD,
  STATE,
  STOPPED_LIST,
} from './memory';

export { listCounts } from './census';
export { stopAfter } from './games';
export { COUNT_LIST, CURVES, END_OF_MEMORY, GAMES, NEXT_BOARD, STATE, STOPPED_LIST } from './memory';

/** Turns played since `setUp`. Lanes started at different readings, so each is at its own turn. */
let clock: i32 = 0;
let lastTurn: i32 = 0;
let stopsWhenDecided: bool = false;
let antPeriod: i32 = 1;
let beetlePeriod: i32 = 1;

export function setUp(rowCount: i32, columnCount: i32, turns: i32, untilDecided: bool): void {
  // No game has been longer than the clock ran.
  memory.fill(CURVES, 0, (min(clock, lastTurn) + 1) * CURVE_BYTES);
  memory.fill(GAMES, 0, LANES * GAME_BYTES);
  clock = 0;
  lastTurn = turns;
  stopsWhenDecided = untilDecided;
  setUpGrid(rowCount, columnCount);
  setUpCensuses(turns);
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

/** Puts the first `creatures` of NEXT_BOARD in an idle lane, which plays once `stopAfter` gives it a turn. */
export function startGame(lane: i32, creatures: i32): void {
  clearEndedGames();
  let beetles = 0;
  for (let index = 0; index < creatures; index++) {
    const creature = load<i32>(NEXT_BOARD + 4 * index);
    const cell = cellOf(creature >> SQUARE_SHIFT);
    const isBeetle = ((creature >> SPECIES_SHIFT) & 1) !== 0;
    setLane((isBeetle ? BEETLES : ANTS) + cell, lane, true);
    if (isBeetle) feed(cell, lane, clock);
    beetles += isBeetle as i32;
  }
  openGame(lane, creatures - beetles, beetles);
  markCalendars(lane, clock, true);
}

/** Plays a turn in every lane. Returns how many games stopped, and lists their lanes in STOPPED_LIST. */
export function playTurn(): i32 {
  clearEndedGames();
  clock++;
  moveBeetles();
  moveAnts();
  starveBeetles(clock);
  breed(ANTS, BEETLES, read(ANT_CALENDAR, (clock % antPeriod) * VECTOR));
  breed(BEETLES, ANTS, read(BEETLE_CALENDAR, (clock % beetlePeriod) * VECTOR));
  takeCensus();

  let stopped = 0;
  for (let lane = 0; lane < LANES; lane++) {
    if (stopTurnOf(lane) > 0 && stopsAfterThisTurn(lane)) store<i32>(STOPPED_LIST + 4 * stopped++, lane);
  }
  return stopped;
}

export function endGame(lane: i32): void {
  stopAfter(lane, 0);
  markCalendars(lane, clock - turnOf(lane), false);
  setLane(ENDED_LANES, lane, true);
}

/** Writes a number for each square of a lane's board to STATE, in reading order, as rules.ts defines them. */
export function writeState(lane: i32): void {
  for (let square = 0, squares = rows * columns; square < squares; square++) {
    const cell = cellOf(square);
    const isBeetle = hasLane(BEETLES + cell, lane);
    store<i32>(
      STATE + 4 * square,
      isBeetle ? 2 + turnsSinceMeal(cell, lane, clock) : (hasLane(ANTS + cell, lane) as i32),
    );
  }
}

function stopsAfterThisTurn(lane: i32): bool {
  const turn = turnOf(lane) + 1;
  const isDecided = recordTurn(lane, turn, antsIn(lane), beetlesIn(lane));
  return turn === stopTurnOf(lane) || (isDecided && stopsWhenDecided);
}

/** One pass over the board serves for all the games that ended together. */
function clearEndedGames(): void {
  const lanes = read(ENDED_LANES, 0);
  if (isEmpty(lanes)) return;
  write(ENDED_LANES, 0, none());
  for (let cell = cellAt(0, 0), end = cellAt(0, columns); cell < end; cell += VECTOR) {
    write(ANTS, cell, without(read(ANTS, cell), lanes));
    write(BEETLES, cell, without(read(BEETLES, cell), lanes));
  }
}

function markCalendars(lane: i32, startedAt: i32, isSet: bool): void {
  setLane(ANT_CALENDAR + (startedAt % antPeriod) * VECTOR, lane, isSet);
  setLane(BEETLE_CALENDAR + (startedAt % beetlePeriod) * VECTOR, lane, isSet);
}
