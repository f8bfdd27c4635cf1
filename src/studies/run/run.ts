import { plannedRuns, scenarioOf, scenariosOf, specOfExperiment } from '../../experiment/experiment.js';
import type { LoadedExperiment } from '../../experiment/load.js';
import { hasEffects } from '../../experiment/sweep-design.js';
import { codeIn } from '../../experiment/user-modules.js';
import { storeFrames } from '../../runner/capture-frames.js';
import { estimateCost } from '../../runner/estimate.js';
import type { Study, Task } from '../../runner/study.js';
import { effectsTexts } from '../../store/effects-files.js';
import { headersOf, leastBytes } from '../../store/scenario-files.js';
import { checkSeriesAndMaps } from '../../store/series-and-maps-size.js';
import { effectsOf } from './effects.js';
import { gamesToStore } from './games-to-watch.js';
import { awaitedLevels, stoppingFor } from './precision.js';
import type { RunReuse } from './reuse.js';

/** Plays every scenario once, into the files of `run`. */
export function runStudy(
  { name, experiment, expectations, headline, inputs, speciesFiles, listings }: LoadedExperiment,
  reuse?: RunReuse,
): Study<void> {
  const awaited = awaitedLevels(experiment, expectations);
  const mostBytes = checkSeriesAndMaps(experiment);
  function task(index: number): Task<'files'> {
    const scenario = scenarioOf(experiment, index + 1);
    return {
      scenario,
      firstRun: 1,
      runs: scenario.runs,
      collect: { is: 'files', ...experiment.output },
      stopping: stoppingFor(experiment, scenario, awaited),
      stored: (done) => (done === 0 ? reuse?.storedFor(scenario) : undefined),
    };
  }
  return {
    job: {
      kind: 'run',
      name,
      experiment: specOfExperiment(experiment),
      study: awaited.length > 0 ? { awaited_levels: awaited } : undefined,
      expect: expectations,
      headline,
      speciesFiles,
      listings,
      headers: headersOf(experiment),
      inputs: reuse ? [...inputs, reuse.folder] : inputs,
      leastBytes: leastBytes(experiment),
      sizeByPlay:
        mostBytes > 0
          ? { mostBytes, sample: async (options) => (await estimateCost(experiment, options)).bytes }
          : undefined,
    },
    scenarios: () => scenariosOf(experiment),
    async run(runner) {
      const records = await runner.play({
        count: experiment.design.count,
        task,
        runs: plannedRuns(experiment),
      });
      if (hasEffects(experiment.design)) runner.write(effectsTexts(await effectsOf(experiment, records)));
      if (codeIn(specOfExperiment(experiment)).length === 0) return;
      const { games, budget } = await gamesToStore(experiment, headline, records);
      await storeFrames(runner, games, budget);
    },
  };
}
