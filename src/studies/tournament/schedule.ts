import { type Scenario, scenarioFrom } from '../../experiment/scenario.js';
import { lettersFor, type Size } from '../../games/board.js';
import type { Game, SpeciesEntry } from '../../games/game.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import type { Entrant } from './entrants.js';

/** How two species play each other. */
export interface DuelConditions extends Size {
  /** Creatures a side. */
  readonly population: number;
  readonly turns: number;
  /** Boards a pair. */
  readonly runs: number;
  readonly seed: string;
}

/** All that decides a tournament's results. */
export interface Schedule extends DuelConditions {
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

/** Two species on boards that each plays from both sides. The two must have different names. */
export function duelScenario(
  game: Game,
  conditions: DuelConditions,
  pair: readonly Omit<SpeciesEntry, 'letter'>[],
  number: number,
): Scenario {
  const { seed, turns, rows, columns, population, runs } = conditions;
  const [first, second] = pair;
  const [letter] = lettersFor(first.name);
  const [otherLetter] = lettersFor(second.name).replaceAll(letter, '');
  const spec = {
    number,
    swept: [],
    seed,
    runs: GAMES_PER_BOARD * runs,
    turns,
    until: 'decided',
    rules: game.defaultRules,
    species: [
      { ...first, letter },
      { ...second, letter: otherLetter },
    ],
    board: { rows, columns, population: { [first.name]: population, [second.name]: population } },
    isMirrored: true,
  } as const;
  return scenarioFrom(spec, game);
}

/** Returns a function from a pairing's number to its scenario. */
export function pairingScenarios(game: Game, schedule: Schedule): (number: number) => Scenario {
  const pairs = pairsOf(schedule);
  return (number) =>
    duelScenario(
      game,
      schedule,
      pairs[number - 1].map((index) => schedule.entrants[index]),
      number,
    );
}
