import type { Game, Setup, Workload } from '../games/game.js';
import { resolveGame } from '../games/index.js';
import { BUILT_IN_MEASURES, type Measure, usersMeasure } from '../stats/measures.js';
import { boardSourceOf } from './boards/choose-source.js';
import { levelIndexOf } from './boards/loaded-levels.js';
import type { BoardSource } from './boards/source.js';
import { formulaMeasures } from './formulas/bounds.js';
import type { LoadedBoard, ScenarioSpec } from './spec.js';

/** A `ScenarioSpec` with what follows from it worked out once. */
export interface Scenario extends Omit<ScenarioSpec, 'game'>, Setup {
  readonly game: Game;
  readonly boards: BoardSource;
  readonly measures: readonly Measure[];
}

export function scenarioFrom(
  spec: Omit<ScenarioSpec, 'game'>,
  game: Game,
  measures: readonly Measure[] = measuresOf(game, spec),
): Scenario {
  return { ...spec, game, measures, boards: boardSourceOf(spec, game), wraps: spec.board.wrap };
}

export function specOfScenario({ game, boards, measures, wraps, ...spec }: Scenario): ScenarioSpec {
  return { ...spec, game: game.spec };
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
