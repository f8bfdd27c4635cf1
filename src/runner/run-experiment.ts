import {
  type ExperimentInput,
  type LoadedExperiment,
  type LoadOptions,
  loadExperiment,
} from '../experiment/load.js';
import { scenariosOf } from '../experiment/scenario.js';
import { ensureReport } from '../report/write-report.js';
import { type FolderPlan, planFolder } from '../store/folder-plan.js';
import { Results } from '../store/results.js';
import { headersOf, leastBytes } from '../store/scenario-files.js';
import { checkEngine } from './engines.js';
import { type PlayOptions, playInto } from './player.js';
import { threadCount } from './pool.js';
import { type Position, SweepPlayer } from './sweep-player.js';

export interface RunOptions extends LoadOptions, PlayOptions {}

export interface Run {
  readonly results: Results;
  /** Runs played by this call: fewer than the results hold after a resume, and 0 if the folder was finished. */
  readonly runsPlayed: number;
  readonly engines: readonly string[];
}

/** Plays an experiment into its results folder, going on from where an earlier call stopped. */
export async function runExperiment(input: ExperimentInput, options: RunOptions = {}): Promise<Results> {
  const { results } = await runLoaded(loadExperiment(input, options), options);
  return results;
}

export async function runLoaded(loaded: LoadedExperiment, options: PlayOptions): Promise<Run> {
  const plan = planRun(loaded, options);
  let engines: string[] = [];
  const runsPlayed = await playInto<Position>(plan, options, async (journal, player) => {
    const sweep = new SweepPlayer(loaded.experiment, journal, options);
    await sweep.playOn(player);
    engines = [...sweep.engines].sort();
  });
  await ensureReport(plan.folder);
  return { results: Results.open(plan.folder), runsPlayed, engines };
}

/** Makes every check that can be made without touching the results folder. */
export function planRun(
  { name, experiment, expectations }: LoadedExperiment,
  options: PlayOptions,
): FolderPlan {
  threadCount(options.workers);
  checkEngine(scenariosOf(experiment), options.engine);
  return planFolder(
    {
      kind: 'run',
      name,
      experiment,
      expect: expectations,
      headers: headersOf(experiment),
      leastBytes: leastBytes(experiment),
    },
    options,
  );
}
