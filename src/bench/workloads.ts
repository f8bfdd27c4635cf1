import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { scenarioOf } from '../experiment/experiment.js';
import { type ExperimentInput, loadExperiment } from '../experiment/load.js';
import { type Scenario, workloadOf } from '../experiment/scenario.js';
import { describeSize } from '../games/board.js';
import type { BenchmarkBoards, Engine } from '../games/game.js';
import { BUILT_IN_GAMES } from '../games/index.js';
import type { Warn } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { grouped } from '../input/words.js';
import { spreadOver } from '../runner/estimate.js';

/** The most that the slowest engine should spend on a user's scenario, for its checksum. */
const CHECK_NANOSECONDS = 3e8;
const SAMPLED_SCENARIOS = 4;

interface FixedWorkload extends BenchmarkBoards {
  /** The players, where they are not the game's own. */
  readonly species?: Readonly<Record<string, string>>;
}

/** Examples that come with the package stand for users' own games. By their files. */
const USERS_GAMES: Readonly<Record<string, FixedWorkload>> = {
  'experiments/games/wolves.ts': {
    name: 'own game',
    rows: 25,
    columns: 25,
    population: { sheep: 60, wolves: 40 },
    turns: 100,
    checkedRuns: 64,
  },
  'experiments/games/four-in-a-row.ts': {
    name: 'mcts:200',
    rows: 6,
    columns: 7,
    population: { red: 0 },
    species: { red: 'mcts:200', yellow: 'mcts:200' },
    turns: 42,
    checkedRuns: 8,
  },
};

export interface Benchmark {
  readonly name: string;
  /** It has no end of runs, so that each engine can play as many as fill its time. */
  readonly scenario: Scenario;
  /** The checksum covers this many, which every engine plays. */
  readonly checkedRuns: number;
  readonly engines: readonly Engine[];
}

export function fixedBenchmarks(): Promise<Benchmark[]> {
  const packageFolder = dirname(createRequire(import.meta.url).resolve('#package'));
  return Promise.all([
    ...BUILT_IN_GAMES.flatMap(({ name, benchmarks }) =>
      benchmarks.map((boards) => fixedBenchmark(name, boards)),
    ),
    ...Object.entries(USERS_GAMES).map(([file, workload]) =>
      fixedBenchmark(join(packageFolder, file), workload),
    ),
  ]);
}

async function fixedBenchmark(
  game: string,
  { name, turns, checkedRuns, species, ...board }: FixedWorkload,
): Promise<Benchmark> {
  const { experiment } = await loadExperiment({ game, runs: LIMITS.runs, turns, board, species });
  return {
    name: `${experiment.game.name} ${describeSize(board)} ${name}`,
    scenario: scenarioOf(experiment, 1),
    checkedRuns,
    engines: experiment.game.engines,
  };
}

/** A few of an experiment's scenarios, cut down to what the slowest engine can play in a moment. */
export async function benchmarksOf(input: ExperimentInput, onWarning?: Warn): Promise<Benchmark[]> {
  const { experiment } = await loadExperiment(input, { onWarning });
  return spreadOver(experiment.design.count, SAMPLED_SCENARIOS).map((number) => {
    const scenario = scenarioOf(experiment, number);
    const workloads = Array.from({ length: scenario.boards.pass }, (_, index) =>
      workloadOf(scenario, index + 1),
    );
    const fitting = scenario.game.engines.filter(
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
