import { codeIn } from '../../experiment/code.js';
import { hasEffects } from '../../experiment/design.js';
import {
  type Experiment,
  plannedRuns,
  scenarioOf,
  scenariosOf,
  specOfExperiment,
} from '../../experiment/experiment.js';
import type { LoadedExperiment } from '../../experiment/load.js';
import { storeFrames } from '../../runner/capture-frames.js';
import type { Study, Task } from '../../runner/study.js';
import { effectsTexts } from '../../store/effects-files.js';
import { headersOf, leastBytes } from '../../store/scenario-files.js';
import { effectsOf } from './effects.js';
import { gamesToStore } from './notable-games.js';
import { awaitedLevels, stoppingFor } from './precision.js';
import type { RunReuse } from './reuse.js';

/** Plays every scenario once, into the files of `run`. */
export function runStudy(
  { name, experiment, expectations, inputs, speciesFiles, listings }: LoadedExperiment,
  reuse?: RunReuse,
): Study<void> {
  const awaited = awaitedLevels(experiment, expectations);
  return {
    job: {
      kind: 'run',
      name,
      experiment: specOfExperiment(experiment),
      study: awaited.length > 0 ? { awaited_levels: awaited } : undefined,
      expect: expectations,
      speciesFiles,
      listings,
      headers: headersOf(experiment),
      inputs: reuse ? [...inputs, reuse.folder] : inputs,
      leastBytes: leastBytes(experiment),
    },
    scenarios: () => scenariosOf(experiment),
    async run(runner) {
      const task = (index: number): Task<'files'> => taskFor(experiment, index + 1, awaited, reuse);
      const records = await runner.play({
        count: experiment.design.count,
        task,
        runs: plannedRuns(experiment),
      });
      if (hasEffects(experiment.design)) runner.write(effectsTexts(await effectsOf(experiment, records)));
      if (codeIn(specOfExperiment(experiment)).length > 0)
        await storeFrames(runner, await gamesToStore(experiment, records));
    },
  };
}

function taskFor(
  experiment: Experiment,
  number: number,
  awaited: readonly string[],
  reuse: RunReuse | undefined,
): Task<'files'> {
  const scenario = scenarioOf(experiment, number);
  return {
    scenario,
    firstRun: 1,
    runs: scenario.runs,
    collect: { is: 'files', ...experiment.output },
    stopping: stoppingFor(experiment, scenario, awaited),
    stored: (done) => (done === 0 ? reuse?.storedFor(scenario) : undefined),
  };
}
