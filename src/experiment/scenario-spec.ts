// A scenario on its way to a worker.
import { resolveGame } from '../games/index.js';
import { levelIndexOf } from './boards/loaded.js';
import { type Scenario, scenarioFrom, specOfScenario } from './scenario.js';
import type { LoadedBoard, ScenarioSpec } from './spec.js';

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
