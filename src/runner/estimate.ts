import type { Experiment } from '../experiment/experiment.js';
import { isExact, type Scenario, scenarioCount, scenarioOf } from '../experiment/scenario.js';
import { gameNamed } from '../games/index.js';
import { runsForPrecision } from '../stats/precision.js';
import type { Tally } from '../stats/tally.js';
import { RUNS_FILE } from '../store/runs-csv.js';
import { scenarioTexts } from '../store/scenario-files.js';
import { RECORDS_FILE } from '../store/scenario-record.js';
import { chooseEngine, workloadOf } from './engines.js';
import { playBatch } from './play-batch.js';

const SAMPLED_SCENARIOS = 6;
const SECONDS_PER_SAMPLE = 0.1;
/** Enough to see how long games last, without spending longer on the curves than on play. */
const MAX_SAMPLED_TURNS = 2000;

export interface Cost {
  /** On one thread. */
  readonly seconds: number;
  readonly bytes: number;
}

/** Plays a little of a few scenarios, here and now, and scales that up. */
export function estimateCost(experiment: Experiment, engine?: string): Cost {
  const count = scenarioCount(experiment);
  return averageCost(count, (number) => {
    const scenario = scenarioOf(experiment, number);
    const { precision, output } = experiment;
    const mostNeeded = precision === null || isExact(scenario) ? Infinity : runsForPrecision(precision);
    return sampleCost({ ...scenario, runs: Math.min(scenario.runs, mostNeeded) }, output, engine);
  });
}

/** The cost of `count` scenarios, from a few that are spread over them. */
export function averageCost(count: number, costOf: (number: number) => Cost): Cost {
  const costs = spreadOver(count, SAMPLED_SCENARIOS).map(costOf);
  const total = (part: keyof Cost): number =>
    (costs.reduce((sum, cost) => sum + cost[part], 0) * count) / costs.length;
  return { seconds: total('seconds'), bytes: total('bytes') };
}

/** At most `most` of the numbers from 1 to `count`, evenly spaced. */
export function spreadOver(count: number, most: number): number[] {
  const samples = Math.min(count, most);
  return Array.from({ length: samples }, (_, sample) => 1 + Math.floor(((sample + 0.5) * count) / samples));
}

export function sampleCost(scenario: Scenario, output: Experiment['output'], engineName?: string): Cost {
  const workload = workloadOf(scenario, 1);
  const engine = chooseEngine(gameNamed(scenario.game), workload, scenario.runs, engineName);
  const affordableTurns = Math.ceil((SECONDS_PER_SAMPLE * 1e9) / engine.nanosecondsPerTurn(workload));
  const turns = Math.min(scenario.turns, affordableTurns, MAX_SAMPLED_TURNS);
  const runs = Math.min(
    scenario.runs,
    engine.lanes * Math.min(Math.floor(affordableTurns / Math.max(turns, 1)), 256),
  );
  // One run more than is played, so that the batch returns its tally.
  const pilot = { ...scenario, turns, runs: runs + 1 };
  const batch = { scenario: pilot, firstRun: 1, runs, engine: engineName, output };
  // The first time round is slow, while the code is being compiled.
  playBatch(batch);
  const { seconds, texts, tally } = playBatch(batch);
  const { totals, curves, distributions } = tally as Tally;

  // Games that were cut short are taken to last to the end.
  const cutShort = turns < scenario.turns ? (distributions.lengths[turns] ?? 0) : 0;
  const turnsFactor = 1 + (cutShort * (scenario.turns - turns)) / Math.max(totals.turnsSum, 1);
  const curvesFactor = cutShort > 0 ? scenario.turns / Math.max(curves.longest, 1) : 1;
  const boardsFactor = scenario.boards.kind === 'loaded' ? Math.max(scenario.boards.count / runs, 1) : 1;
  const extraDigits = output.runs ? String(scenario.runs).length - String(runs).length : 0;
  const formattingStarted = performance.now();
  const rest = scenarioTexts(pilot, tally as Tally);
  const formatting = (performance.now() - formattingStarted) / 1000;
  const sizeOf = (...names: string[]): number =>
    names.reduce((sum, name) => sum + ((rest[name] ?? texts[name])?.length ?? 0), 0);
  return {
    seconds: (seconds * turnsFactor * scenario.runs) / runs + formatting * curvesFactor,
    bytes:
      (sizeOf(RUNS_FILE) / runs + extraDigits) * scenario.runs +
      sizeOf('survival.csv', 'population.csv') * curvesFactor +
      sizeOf('boards.csv') * boardsFactor +
      sizeOf('summary.csv', RECORDS_FILE),
  };
}
