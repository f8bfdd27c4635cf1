// A tournament's runs.csv. A duel is a game of two species, which goes to the side with more creatures at the end.
import type { Scenario } from '../experiment/scenario.js';
import { leaderOf, NOBODY, type Outcomes } from '../stats/outcomes.js';
import type { RowReader } from './read-runs.js';
import { encodeCells, RowWriter } from './row-writer.js';

export const DUEL_COLUMNS = [
  'scenario',
  'run',
  'board',
  'coin_seed',
  'turns_played',
  'species',
  'opponent',
  'species_final',
  'opponent_final',
  'winner',
];

/** Each board is played twice, with the sides swapped. */
export const GAMES_PER_BOARD = 2;
/** Points are whole, so that a tie can be half a win. */
export const POINTS_PER_WIN = 2;
export const POINTS_PER_BOARD = GAMES_PER_BOARD * POINTS_PER_WIN;

/** The first species' points, as a digit for each game. */
export function pointsOf(outcomes: Outcomes): string {
  let digits = '';
  for (let slot = 0; slot < outcomes.runs; slot++) {
    const leader = leaderOf(outcomes, slot);
    digits += leader === NOBODY ? POINTS_PER_WIN / 2 : leader === 0 ? POINTS_PER_WIN : 0;
  }
  return digits;
}

export function duelRows({ number, species }: Scenario, firstRun: number, outcomes: Outcomes): Uint8Array {
  const names = species.map(({ name }) => name);
  const pair = encodeCells(...names);
  const winnerCells = ['', ...names].map((name) => encodeCells(name));
  const rows = new RowWriter();
  for (let slot = 0; slot < outcomes.runs; slot++) {
    rows.wholeNumber(number);
    rows.wholeNumber(firstRun + slot);
    rows.wholeNumber(Math.ceil((firstRun + slot) / GAMES_PER_BOARD));
    rows.wholeNumber(outcomes.coinSeeds[slot]);
    rows.wholeNumber(outcomes.turnsPlayed[slot]);
    rows.text(pair);
    rows.wholeNumber(outcomes.finals[2 * slot]);
    rows.wholeNumber(outcomes.finals[2 * slot + 1]);
    rows.text(winnerCells[leaderOf(outcomes, slot) + 1]);
    rows.endRow();
  }
  return rows.bytes();
}

/** The inverse of `duelRows`. */
export const DUEL_READER: RowReader = {
  species: 2,
  runColumn: DUEL_COLUMNS.indexOf('run'),
  read([, , , coinSeed, turns, , , own, opponent], outcomes, slot) {
    outcomes.coinSeeds[slot] = Number(coinSeed);
    outcomes.turnsPlayed[slot] = Number(turns);
    outcomes.finals[2 * slot] = Number(own);
    outcomes.finals[2 * slot + 1] = Number(opponent);
  },
};
