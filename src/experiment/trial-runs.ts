import { crc32 } from 'node:zlib';
import { type CodeOptions, inCodeProcess } from '../games/code/code-process.js';
import { printFirstLines } from '../games/code/console.js';
import { ModuleSupervisor } from '../games/code/supervisor.js';
import type { OwnMeasure } from '../games/game.js';
import { byCodePoint } from '../input/words.js';
import type { Kind } from '../stats/measures.js';
import { type Experiment, scenarioOf } from './experiment.js';
import { PlayError } from './play-error.js';
import { playRuns } from './play-runs.js';
import {
  hasPlayers,
  type RunRange,
  resolveScenario,
  type Scenario,
  specForRuns,
  withRandomPlayers,
  workloadOf,
} from './scenario.js';
import type { ScenarioSpec } from './spec.js';
import { codeIn } from './user-modules.js';

/** By the engine's own guess, so that what a trial plays never depends on the clock. */
const NANOSECONDS_PER_TRIAL = 1e8;
/** A game that would take longer is cut short. */
const NANOSECONDS_PER_RUN = 2e9;
const [LEAST_RUNS, MOST_RUNS] = [2, 16];
/** For all the trials that look for a measure's kind. */
const [NANOSECONDS_IN_ALL, MOST_TRIALS, MOST_TRIALS_OF_ONE_SCENARIO] = [4e9, 256, 64];

/** A scenario's first few runs, for learning about a user's code before a job starts. */
export interface Trial {
  readonly scenario: Scenario;
  readonly runs: number;
  readonly nanoseconds: number;
  /** Its games end sooner than the real ones, so an error in it may be one that they never meet. */
  readonly isCutShort: boolean;
}

export function trialOf(scenario: Scenario): Trial {
  const perTurn = scenario.game.viewer.nanosecondsPerTurn(workloadOf(scenario, 1));
  const turns = Math.min(scenario.turns, Math.ceil(NANOSECONDS_PER_RUN / perTurn));
  const perRun = perTurn * (turns + 1);
  const affordable = Math.floor(NANOSECONDS_PER_TRIAL / perRun);
  const runs = Math.min(
    Math.max(hasPlayers(scenario) ? 0 : affordable, LEAST_RUNS),
    MOST_RUNS,
    scenario.runs,
  );
  return {
    scenario: { ...scenario, turns },
    runs,
    nanoseconds: runs * perRun,
    isCutShort: turns < scenario.turns,
  };
}

/**
 * Only play can tell a game's rates, which give booleans and no numbers, from its means. Trials go round the
 * scenarios while a measure is unknown, and one that stays so is a mean.
 */
export async function tryMeasures(
  experiment: Experiment,
  options: CodeOptions,
): Promise<readonly OwnMeasure[]> {
  const { measures } = experiment.game;
  if (measures.length === 0) return measures;
  const numbers = inOrderOfSettings(experiment);
  const most = Math.min(MOST_TRIALS, MOST_TRIALS_OF_ONE_SCENARIO * numbers.length);
  const kinds = new Map<string, Kind>();
  for (
    let index = 0, spent = 0;
    index < most && spent < NANOSECONDS_IN_ALL && kinds.size < measures.length;
    index++
  ) {
    const { scenario, runs, nanoseconds, isCutShort } = trialOf(
      withRandomPlayers(scenarioOf(experiment, numbers[index % numbers.length])),
    );
    const range = { firstRun: 1 + Math.floor(index / numbers.length) * runs, runs };
    const spec = specForRuns(scenario, range);
    const found = await inCodeProcess(
      measureKinds,
      { spec, ...range },
      { ...options, codes: codeIn(spec) },
    ).catch((cause) => {
      options.signal?.throwIfAborted();
      if (isCutShort) return {};
      throw PlayError.from(scenario, range, cause);
    });
    for (const [name, kind] of Object.entries<Kind>(found))
      if (kinds.get(name) !== 'mean') kinds.set(name, kind);
    spent += nanoseconds;
  }
  return measures.map(({ name }) => ({ name, kind: kinds.get(name) ?? 'mean' }));
}

/** The scenarios' numbers, shuffled by what they set, so that it makes no difference how the sweep was written. */
function inOrderOfSettings({ design }: Experiment): number[] {
  const ranked = Array.from({ length: design.count }, (_, index) => {
    const settings = design.choicesOf(index + 1).map(({ key, value }) => `${key}=${value}`);
    return { number: index + 1, rank: crc32(settings.sort(byCodePoint).join()) };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ number }) => number);
}

/** A task of the code process. */
export function measureKinds({ spec, ...range }: RunRange & { spec: ScenarioSpec }): Record<string, Kind> {
  const supervisor = new ModuleSupervisor(printFirstLines);
  return playRuns(resolveScenario(spec), { ...range, supervisor, curves: false }).kinds;
}
