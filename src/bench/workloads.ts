import { type ExperimentInput, loadExperiment } from '../experiment/load.js';
import { boardCount, type Scenario, scenarioCount, scenarioOf } from '../experiment/scenario.js';
import { describeSize } from '../games/board.js';
import type { Engine } from '../games/game.js';
import { GAMES, gameNamed } from '../games/index.js';
import type { Warn } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { grouped } from '../input/words.js';
import { workloadOf } from '../runner/engines.js';
import { spreadOver } from '../runner/estimate.js';

/** The most that the slowest engine should spend on a user's scenario, for its checksum. */
const CHECK_NANOSECONDS = 3e8;
const SAMPLED_SCENARIOS = 4;

export interface Benchmark {
  readonly name: string;
  /** It has no end of runs, so that each engine can play as many as fill its time. */
  readonly scenario: Scenario;
  /** The checksum covers this many, which every engine plays. */
  readonly checkedRuns: number;
  readonly engines: readonly Engine[];
}

export function fixedBenchmarks(): Benchmark[] {
  return GAMES.flatMap((game) =>
    game.benchmarks.map(({ name, turns, checkedRuns, ...board }) => ({
      name: `${game.name} ${describeSize(board)} ${name}`,
      scenario: scenarioOf(
        loadExperiment({ game: game.name, runs: LIMITS.runs, turns, board }).experiment,
        1,
      ),
      checkedRuns,
      engines: game.engines,
    })),
  );
}

/** A few of an experiment's scenarios, cut down to what the slowest engine can play in a moment. */
export function benchmarksOf(input: ExperimentInput, onWarning?: Warn): Benchmark[] {
  const { experiment } = loadExperiment(input, { onWarning });
  return spreadOver(scenarioCount(experiment), SAMPLED_SCENARIOS).map((number) => {
    const scenario = scenarioOf(experiment, number);
    const workloads = Array.from({ length: boardCount(scenario) }, (_, index) =>
      workloadOf(scenario, index + 1),
    );
    const fitting = gameNamed(scenario.game).engines.filter(
      (engine) => !workloads.some((workload) => engine.objection?.(workload)),
    );
    const turnsInTime = (engine: Engine): number =>
      CHECK_NANOSECONDS /
      workloads.reduce((most, workload) => Math.max(most, engine.nanosecondsPerTurn(workload)), 0);
    const engines = fitting.filter((engine, index) => index === 0 || turnsInTime(engine) >= 1);
    const affordableTurns = Math.ceil(Math.min(...engines.map(turnsInTime)));
    const turns = Math.min(scenario.turns, affordableTurns);
    return {
      name: `scenario ${number}${turns < scenario.turns ? `, first ${grouped(turns)} turns` : ''}`,
      scenario: { ...scenario, turns, runs: LIMITS.runs },
      checkedRuns: Math.min(Math.floor(affordableTurns / Math.max(turns, 1)), 256),
      engines,
    };
  });
}
