import type { Game, Setup, Workload } from '../games/game.js';
import { resolveGame } from '../games/index.js';
import { mctsName, playoutsOf } from '../games/own/players/names.js';
import { BUILT_IN_MEASURES, type Measure, usersMeasure } from '../stats/measures.js';
import { boardSourceOf } from './boards/choose-source.js';
import { levelIndexOf } from './boards/loaded-levels.js';
import type { BoardSource } from './boards/source.js';
import { formulaMeasures } from './formulas/bounds.js';
import { merged } from './merged.js';
import type { LoadedBoard, ScenarioSpec } from './spec.js';

/** A `ScenarioSpec` with what follows from it worked out once. */
export interface Scenario extends Omit<ScenarioSpec, 'game'>, Omit<Setup, 'turns'> {
  readonly game: Game;
  readonly boards: BoardSource;
  readonly measures: readonly Measure[];
}

export function scenarioFrom(
  spec: Omit<ScenarioSpec, 'game'>,
  game: Game,
  measures: readonly Measure[] = measuresOf(game, spec),
): Scenario {
  const { wrap: wraps, legend } = spec.board;
  return merged(spec, { game, measures, boards: boardSourceOf(spec, game), wraps, legend });
}

export function specOfScenario({ game, boards, measures, wraps, legend, ...spec }: Scenario): ScenarioSpec {
  return merged(spec, { game: game.spec });
}

export function measuresOf(
  game: Game,
  { species, formulas = [] }: Pick<ScenarioSpec, 'species' | 'formulas'>,
): Measure[] {
  const names = species.map(({ name }) => name);
  return [
    ...BUILT_IN_MEASURES,
    ...game.measures.map(usersMeasure),
    ...formulaMeasures(formulas, names, game.measures),
  ];
}

/** Whether playing it runs a user's code. */
export function hasCode({ game, species }: Scenario): boolean {
  return game.code !== undefined || species.some(({ code }) => code);
}

/** Users' code counts as having chance, since we cannot see whether it draws any. */
export function hasChance(scenario: Scenario): boolean {
  const { boards, game, board } = scenario;
  return boards.hasChance || (game.hasCoins && board.coin_seed === undefined) || hasCode(scenario);
}

/** Whether the runs are all there is, not a sample: loaded boards, played without chance. */
export function isExact(scenario: Scenario): boolean {
  return !hasChance(scenario);
}

/** What one run of a scenario asks of an engine. */
export function workloadOf(scenario: Scenario, run: number): Workload {
  const { boards, turns, until } = scenario;
  const { rows, columns, creatures } = boards.shapeOf(run);
  return { setup: scenario, size: { rows, columns }, creatures, turns, until };
}

// A scenario on its way to a worker.

export interface RunRange {
  readonly firstRun: number;
  readonly runs: number;
}

/** Leaves out the boards that these runs do not play, since a spec is copied to its worker. */
export function specForRuns(scenario: Scenario, { firstRun, runs }: RunRange): ScenarioSpec {
  const spec = specOfScenario(scenario);
  const { levels } = spec;
  if (!levels || runs >= levels.count) return spec;
  const byIndex: Record<number, LoadedBoard> = {};
  for (let run = firstRun; run < firstRun + runs; run++) {
    const index = levelIndexOf(levels, run);
    byIndex[index] = levels.byIndex[index];
  }
  return { ...spec, levels: { ...levels, byIndex } };
}

export function resolveScenario(spec: ScenarioSpec): Scenario {
  return scenarioFrom(spec, resolveGame(spec.game));
}

/** Whether any side has a player that does more than choose at random. */
export function hasPlayers({ game, species }: Pick<Scenario, 'game' | 'species'>): boolean {
  return game.code !== undefined && species.some(({ player, code }) => player ?? code);
}

export function withRandomPlayers(scenario: Scenario): Scenario {
  if (!hasPlayers(scenario)) return scenario;
  return { ...scenario, species: scenario.species.map(({ name, letter }) => ({ name, letter })) };
}

/** With its tree searches cut down, all by one `factor`, so that none has more playouts than `most`. */
export function withShortSearches(scenario: Scenario, most: number): { scenario: Scenario; factor: number } {
  const factor = Math.max(1, ...scenario.species.map(({ player }) => (playoutsOf(player) ?? 0) / most));
  const species = scenario.species.map((entry) => {
    const playouts = playoutsOf(entry.player);
    return playouts ? { ...entry, player: mctsName(Math.ceil(playouts / factor)) } : entry;
  });
  return { scenario: { ...scenario, species }, factor };
}
