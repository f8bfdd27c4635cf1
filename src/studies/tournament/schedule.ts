import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { type Scenario, scenarioFrom, specOfScenario } from '../../experiment/scenario.js';
import { lettersFor, type Size } from '../../games/board.js';
import type { Game, SpeciesEntry } from '../../games/game.js';
import { resolveGame } from '../../games/index.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';

/** A program, a module or a built-in player, under the name that the standings give it. */
export type Entrant = Omit<SpeciesEntry, 'letter'>;

/** How two entrants play each other. */
export interface Conditions {
  readonly turns: number;
  /** Boards a pair. */
  readonly runs: number;
  readonly seed: string;
}

/** Those of species, who play without an experiment. */
export interface DuelConditions extends Conditions, Size {
  /** Creatures a side. */
  readonly population: number;
}

/** All that decides a tournament's results, with the experiment if its entrants are players. For species it has `DuelConditions`. */
export interface Schedule extends Conditions {
  readonly game: string;
  /** In alphabetical order. */
  readonly entrants: readonly Entrant[];
  /** The files that could not be read, which the results name. */
  readonly skipped: readonly string[];
}

/** Makes the scenario in which two entrants play each board from both sides. The two must have different names. */
export type Arena = (pair: readonly Entrant[], number: number) => Scenario;

/** Every two entrants, by their indexes. A pairing's scenario number is its place here, from 1. */
export function pairsOf({ entrants }: Schedule): [number, number][] {
  return entrants.flatMap((_, first) =>
    entrants.slice(first + 1).map((_, later): [number, number] => [first, first + 1 + later]),
  );
}

/** Players take the seats of `venue`, which is their experiment's one scenario. Species have none. */
export function arenaOf(conditions: Conditions & Pick<Schedule, 'game'>, venue?: Scenario): Arena {
  if (venue) return (pair, number) => seatedScenario(venue, conditions.runs, pair, number);
  const game = resolveGame(conditions.game);
  return (pair, number) => duelScenario(game, conditions as Conditions as DuelConditions, pair, number);
}

/** Returns a function from a pairing's number to its scenario. */
export function pairingScenarios(schedule: Schedule, experiment?: Experiment): (number: number) => Scenario {
  const pairs = pairsOf(schedule);
  const arena = arenaOf(schedule, experiment && scenarioOf(experiment, 1));
  return (number) =>
    arena(
      pairs[number - 1].map((index) => schedule.entrants[index]),
      number,
    );
}

/** Two species, whose creatures take each other's places. */
export function duelScenario(
  game: Game,
  conditions: DuelConditions,
  pair: readonly Entrant[],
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

/** Two players, who take each other's seats. */
export function seatedScenario(
  venue: Scenario,
  boards: number,
  pair: readonly Entrant[],
  number: number,
): Scenario {
  const spec = {
    ...specOfScenario(venue),
    number,
    runs: GAMES_PER_BOARD * boards,
    species: venue.species.map(({ name, letter }, side) => ({ ...pair[side], name, letter })),
    levels: venue.levels && { ...venue.levels, inARow: GAMES_PER_BOARD },
    entrants: pair.map(({ name }) => name),
  };
  return scenarioFrom(spec, venue.game, venue.measures);
}

/** With only the code that `bundles` has, by digest. A manifest holds none. */
export function withBundles(schedule: Schedule, bundles: Readonly<Record<string, string>>): Schedule {
  const entrants = schedule.entrants.map(({ code, ...entrant }) =>
    code ? { ...entrant, code: { ...code, bundle: bundles[code.digest] } } : entrant,
  );
  return { ...schedule, entrants };
}
