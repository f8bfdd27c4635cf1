import { randomUUID } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import { watchRun } from '../experiment/boards/dealer.js';
import { chooseEngine } from '../experiment/engines.js';
import { type Experiment, scenarioOf } from '../experiment/experiment.js';
import {
  hasPlayers,
  isExact,
  resolveScenario,
  type Scenario,
  specForRuns,
  withRandomPlayers,
  withShortSearches,
  workloadOf,
} from '../experiment/scenario.js';
import type { Output, ScenarioSpec } from '../experiment/spec.js';
import { codeIn } from '../experiment/user-modules.js';
import { inCodeProcess } from '../games/code/code-process.js';
import { ModuleSupervisor } from '../games/code/supervisor.js';
import { TURNS_MEAN } from '../stats/measures.js';
import { runsForPrecision } from '../stats/precision.js';
import type { TallyWithCurves } from '../stats/tally.js';
import { countOf } from '../stats/totals.js';
import { RUNS_FILE } from '../store/runs-csv.js';
import { scenarioTexts } from '../store/scenario-files.js';
import { CURVES_FILE, RECORDS_FILE } from '../store/scenario-record.js';
import { batchOf, type EngineOptions } from './batch.js';
import { playAlone } from './pool.js';

const SAMPLED_SCENARIOS = 6;
const SECONDS_PER_SAMPLE = 0.1;
/** Enough to see how long games last, without spending longer on the curves than on play. */
const MAX_SAMPLED_TURNS = 2000;
/** Players are timed for this long, with shorter searches. */
const [THINKING_MILLISECONDS, MOST_TIMED_RUNS, MOST_SAMPLED_PLAYOUTS] = [600, 32, 50];

export interface Cost {
  /** On one thread. */
  readonly seconds: number;
  readonly bytes: number;
}

/** Plays a little of a few scenarios, here and now, and scales that up. */
export function estimateCost(experiment: Experiment, options: EngineOptions): Promise<Cost> {
  return averageCost(experiment.design.count, (number) => {
    const scenario = scenarioOf(experiment, number);
    const { precision, output } = experiment;
    const mostNeeded = precision === null || isExact(scenario) ? Infinity : runsForPrecision(precision);
    return sampleCost({ ...scenario, runs: Math.min(scenario.runs, mostNeeded) }, output, options);
  });
}

/** The cost of `count` scenarios, from a few that are spread over them. */
export async function averageCost(count: number, costOf: (number: number) => Promise<Cost>): Promise<Cost> {
  const costs: Cost[] = [];
  for (const number of spreadOver(count, SAMPLED_SCENARIOS)) costs.push(await costOf(number));
  const total = (part: keyof Cost): number =>
    (costs.reduce((sum, cost) => sum + cost[part], 0) * count) / costs.length;
  return { seconds: total('seconds'), bytes: total('bytes') };
}

/** At most `most` of the numbers from 1 to `count`, evenly spaced. */
export function spreadOver(count: number, most: number): number[] {
  const samples = Math.min(count, most);
  return Array.from({ length: samples }, (_, sample) => 1 + Math.floor(((sample + 0.5) * count) / samples));
}

export async function sampleCost(scenario: Scenario, output: Output, options: EngineOptions): Promise<Cost> {
  const { meanTurns, ...cost } = await costOfPlay(withRandomPlayers(scenario), output, options);
  if (!hasPlayers(scenario)) return cost;
  const shortened = withShortSearches(scenario, MOST_SAMPLED_PLAYOUTS);
  const spec = specForRuns(shortened.scenario, { firstRun: 1, runs: MOST_TIMED_RUNS });
  const limits = { codes: codeIn(spec), turnSeconds: options.turnSeconds };
  const seconds = await inCodeProcess(secondsOfThinking, { spec, meanTurns }, limits);
  return { ...cost, seconds: cost.seconds + seconds * shortened.factor * scenario.runs };
}

/** A task of the code process. It times a few runs' players, or if even one is slow, its first turns. */
export function secondsOfThinking({ spec, meanTurns }: { spec: ScenarioSpec; meanTurns: number }): number {
  const scenario = resolveScenario(spec);
  const supervisor = new ModuleSupervisor();
  const end = performance.now() + THINKING_MILLISECONDS;
  const laps: number[] = [];
  for (let run = 1; run <= MOST_TIMED_RUNS && performance.now() < end; run++) {
    const started = performance.now();
    const played = supervisor.run(() => {
      const watched = watchRun(scenario, run, { supervisor });
      while (!watched.isOver && (watched.turn === 0 || performance.now() < end)) watched.advance();
      return watched;
    });
    const seconds = (performance.now() - started) / 1000;
    if (played.isOver) laps.push(seconds);
    else if (laps.length === 0) return (seconds * Math.max(meanTurns, played.turn)) / played.turn;
  }
  // The first are slow, while the code is being compiled.
  const warm = laps.slice(laps.length >> 1);
  return warm.reduce((sum, lap) => sum + lap) / warm.length;
}

async function costOfPlay(
  scenario: Scenario,
  output: Output,
  options: EngineOptions,
): Promise<Cost & { meanTurns: number }> {
  const workload = workloadOf(scenario, 1);
  const engine = chooseEngine(scenario.game, workload, scenario.runs, options.engine);
  const affordableTurns = Math.ceil((SECONDS_PER_SAMPLE * 1e9) / engine.nanosecondsPerTurn(workload));
  const turns = Math.min(scenario.turns, affordableTurns, MAX_SAMPLED_TURNS);
  const runs = Math.min(
    scenario.runs,
    engine.lanes * Math.min(Math.floor(affordableTurns / Math.max(turns, 1)), 256),
  );
  const pilot = { ...scenario, turns };
  const collect = { is: 'files', ...output } as const;
  const batch = { ...batchOf({ scenario: pilot, firstRun: 1, runs, collect }, options), task: randomUUID() };
  // The first time round is slow, while the code is being compiled.
  await playAlone(batch);
  const { seconds, texts, tally } = await playAlone(batch);
  const { totals, curves, distributions } = tally as TallyWithCurves;

  // Games that were cut short are taken to last to the end.
  const cutShort = turns < scenario.turns ? (distributions.lengths[turns] ?? 0) : 0;
  const turnsFactor = 1 + (cutShort * (scenario.turns - turns)) / Math.max(countOf(totals, TURNS_MEAN), 1);
  const curvesFactor = cutShort > 0 ? scenario.turns / Math.max(curves.longest, 1) : 1;
  const boardsFactor = Math.max(scenario.boards.pass / runs, 1);
  const extraDigits = output.runs ? String(scenario.runs).length - String(runs).length : 0;
  const formattingStarted = performance.now();
  const rest = scenarioTexts(pilot, tally as TallyWithCurves);
  const formatting = (performance.now() - formattingStarted) / 1000;
  const sizeOf = (...names: string[]): number =>
    names.reduce((sum, name) => sum + ((rest[name] ?? texts[name])?.length ?? 0), 0);
  return {
    meanTurns: (countOf(totals, TURNS_MEAN) * turnsFactor) / runs,
    seconds: (seconds * turnsFactor * scenario.runs) / runs + formatting * curvesFactor,
    bytes:
      (sizeOf(RUNS_FILE) / runs + extraDigits) * scenario.runs +
      sizeOf('survival.csv', 'population.csv', 'series.csv', CURVES_FILE) * curvesFactor +
      sizeOf('boards.csv', 'board_measures.csv', 'maps.csv', RECORDS_FILE) * boardsFactor +
      sizeOf('summary.csv', 'measures.csv'),
  };
}
