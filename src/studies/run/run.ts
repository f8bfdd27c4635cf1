import {
  type Experiment,
  plannedRuns,
  scenarioOf,
  scenariosOf,
  specOfExperiment,
} from '../../experiment/experiment.js';
import { headlineFigure, withHeadlineMeasure } from '../../experiment/headline.js';
import type { LoadedExperiment } from '../../experiment/load.js';
import { notableGames } from '../../experiment/notable-games.js';
import type { FigureKey } from '../../experiment/spec.js';
import { hasEffects } from '../../experiment/sweep-design.js';
import { codeIn } from '../../experiment/user-modules.js';
import { type RunToWatch, storeFrames } from '../../runner/capture-frames.js';
import { estimateCost } from '../../runner/estimate.js';
import type { Study, Task } from '../../runner/study.js';
import { effectsTexts } from '../../store/effects-files.js';
import { headersOf, leastBytes } from '../../store/scenario-files.js';
import type { ScenarioRecord } from '../../store/scenario-record.js';
import { checkSeriesAndMaps } from '../../store/series-and-maps-size.js';
import { answerOfRecords } from './answer.js';
import { effectsOf } from './effects.js';
import { awaitedLevels, stoppingFor } from './precision.js';
import type { RunReuse } from './reuse.js';

const MOST_STORED_SCENARIOS = 16;
const MOST_STORED_LEVELS = 60;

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
      if (codeIn(specOfExperiment(experiment)).length > 0)
        await storeFrames(runner, await gamesToStore(experiment, headline, records));
    },
  };
}

/** All the games of the scenario that the page opens on, and then those of evenly spaced others, one of each at a time. */
async function gamesToStore(
  experiment: Experiment,
  headline: FigureKey | undefined,
  records: AsyncIterable<ScenarioRecord>,
): Promise<RunToWatch[]> {
  const { featured } = await answerOfRecords(experiment, headline, records);
  const leading = headlineFigure(withHeadlineMeasure(experiment, headline), headline);
  const spacing = Math.ceil(experiment.design.count / MOST_STORED_SCENARIOS);
  const ranked: { game: RunToWatch; rank: number }[] = [];
  for await (const record of records) {
    const number = record.scenario;
    if (number !== featured && (number - 1) % spacing !== 0) continue;
    const scenario = scenarioOf(experiment, number);
    const levels = Math.min(scenario.levels?.count ?? 0, MOST_STORED_LEVELS);
    const firstRuns = Array.from({ length: levels }, (_, index) => ({ run: index + 1 }));
    for (const [rank, game] of [...notableGames(scenario, record, leading), ...firstRuns].entries())
      ranked.push({
        game: { ...game, scenario, script: record.scripts?.[game.run] },
        rank: number === featured ? -1 : rank,
      });
  }
  return ranked.sort((a, b) => a.rank - b.rank).map(({ game }) => game);
}
