import type { Scenario } from '../../experiment/scenario.js';
import { lettersFor } from '../../experiment/species.js';
import type { Size } from '../../games/board.js';
import { leaderOf, NOBODY, type Outcomes } from '../../stats/outcomes.js';
import type { Cell } from '../../store/csv.js';
import type { Entrant } from './entrants.js';

export const GAME_COLUMNS = [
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

export interface Conditions extends Size {
  /** Creatures a side. */
  readonly population: number;
  readonly turns: number;
  /** Boards a pair. */
  readonly runs: number;
  readonly seed: string;
}

/** All that decides a tournament's results. */
export interface Schedule extends Conditions {
  readonly game: string;
  /** In alphabetical order. */
  readonly entrants: readonly Entrant[];
  /** The files that could not be read, which the results name. */
  readonly skipped: readonly string[];
}

/** Every two entrants, by their indexes. A pairing's scenario number is its place here, from 1. */
export function pairsOf({ entrants }: Schedule): [number, number][] {
  return entrants.flatMap((_, first) =>
    entrants.slice(first + 1).map((_, later): [number, number] => [first, first + 1 + later]),
  );
}

export function pairingScenario(schedule: Schedule, pair: readonly number[], number: number): Scenario {
  const { game, seed, turns, rows, columns, population, runs, entrants } = schedule;
  const [first, second] = pair.map((index) => entrants[index]);
  const [letter] = lettersFor(first.name);
  const [otherLetter] = lettersFor(second.name).replaceAll(letter, '');
  return {
    number,
    swept: [],
    game,
    seed,
    runs: GAMES_PER_BOARD * runs,
    turns,
    until: 'decided',
    rules: {},
    species: [
      { ...first, letter },
      { ...second, letter: otherLetter },
    ],
    boards: { kind: 'generated', rows, columns, population: [population, population], isMirrored: true },
  };
}

/** The first of the pair's points from one game, which goes to the side with more creatures at the end. */
export function pointsOf(outcomes: Outcomes, slot: number): number {
  const leader = leaderOf(outcomes, slot);
  return leader === NOBODY ? POINTS_PER_WIN / 2 : leader === 0 ? POINTS_PER_WIN : 0;
}

export function gameCells(
  { number, species }: Scenario,
  run: number,
  outcomes: Outcomes,
  slot: number,
): Cell[] {
  return [
    number,
    run,
    Math.ceil(run / GAMES_PER_BOARD),
    outcomes.coinSeeds[slot],
    outcomes.turnsPlayed[slot],
    ...species.map(({ name }) => name),
    ...outcomes.finals.subarray(2 * slot, 2 * slot + 2),
    species[leaderOf(outcomes, slot)]?.name ?? null,
  ];
}
