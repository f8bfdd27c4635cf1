// A tournament's runs.csv. A duel is a game of two entrants, listed in their own order whichever side each plays.
import { levelOf } from '../experiment/boards/loaded-levels.js';
import type { Scenario } from '../experiment/scenario.js';
import { firstSeatIn } from '../experiment/seating.js';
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

/** How some duels ended. `finals` and `winners` go by entrant. */
export type Duels = Pick<Outcomes, 'runs' | 'coinSeeds' | 'turnsPlayed' | 'finals' | 'winners'>;

export function duelColumns({ entrants, levels }: Scenario): string[] {
  return [...DUEL_COLUMNS, ...(entrants ? ['species_side'] : []), ...(levels ? ['level'] : [])];
}

/** A duel of players goes to the game's winner, and one of species to the side with more creatures at the end. */
export function duelsOf({ entrants }: Scenario, firstRun: number, outcomes: Outcomes): Duels {
  const { finals, winners } = outcomes;
  if (!entrants) return { ...outcomes, winners: winners.map((_, slot) => leaderOf(outcomes, slot)) };
  const swap = (side: number, slot: number): number => side ^ firstSeatIn(firstRun + slot);
  return {
    ...outcomes,
    finals: finals.map((_, index) => finals[swap(index, index >> 1)]),
    winners: winners.map((side, slot) => (side === NOBODY ? NOBODY : swap(side, slot))),
  };
}

/** The first entrant's points, as a digit for each game. */
export function pointsOf({ winners }: Duels): string {
  let digits = '';
  for (const winner of winners) {
    digits += winner === NOBODY ? POINTS_PER_WIN / 2 : winner === 0 ? POINTS_PER_WIN : 0;
  }
  return digits;
}

export function duelRows(scenario: Scenario, firstRun: number, duels: Duels): Uint8Array {
  const { number, game, species, entrants, levels } = scenario;
  const sides = species.map(({ name }) => name);
  const names = entrants ?? sides;
  const pair = encodeCells(...names);
  const sideCells = sides.map((name) => encodeCells(name));
  const [empty, ...nameCells] = ['', ...names].map((name) => encodeCells(name));
  const rows = new RowWriter();
  for (let slot = 0; slot < duels.runs; slot++) {
    const run = firstRun + slot;
    rows.wholeNumber(number);
    rows.wholeNumber(run);
    rows.wholeNumber(Math.ceil(run / GAMES_PER_BOARD));
    if (game.hasCoins) rows.wholeNumber(duels.coinSeeds[slot]);
    else rows.text(empty);
    rows.wholeNumber(duels.turnsPlayed[slot]);
    rows.text(pair);
    rows.wholeNumber(duels.finals[2 * slot]);
    rows.wholeNumber(duels.finals[2 * slot + 1]);
    rows.text(nameCells[duels.winners[slot]] ?? empty);
    if (entrants) rows.text(sideCells[firstSeatIn(run)]);
    if (levels) rows.text(encodeCells(levelOf(levels, run).name));
    rows.endRow();
  }
  return rows.bytes();
}

/** The inverse of `duelRows`. */
export const DUEL_READER: RowReader = {
  species: 2,
  runColumn: DUEL_COLUMNS.indexOf('run'),
  read([, , , coinSeed, turns, first, second, own, opponent, winner], duels, slot) {
    duels.coinSeeds[slot] = Number(coinSeed);
    duels.turnsPlayed[slot] = Number(turns);
    duels.finals[2 * slot] = Number(own);
    duels.finals[2 * slot + 1] = Number(opponent);
    duels.winners[slot] = [first, second].indexOf(winner);
  },
};
