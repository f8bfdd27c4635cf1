import { plannedRuns, scenariosOf } from '../experiment/experiment.js';
import type { LoadedExperiment } from '../experiment/load.js';
import { estimateCost } from '../runner/estimate.js';
import { threadCount } from '../runner/pool.js';
import { wouldReplace } from '../store/folder-plan.js';
import { runStudy } from '../studies/run/run.js';
import type { JobOptions, ReuseOptions } from './options.js';
import { planStudy } from './perform-study.js';
import { reuseFor } from './run.js';

/** What `run` would do. The time and the space are estimates. */
export interface Preview {
  readonly folder: string;
  readonly state: 'new' | 'finished' | 'unfinished';
  readonly scenarios: number;
  readonly runs: number;
  readonly runs_reused: number;
  readonly workers: number;
  readonly seconds: number;
  readonly bytes: number;
}

/** Makes every check, and writes nothing. */
export async function previewRun(
  loaded: LoadedExperiment,
  options: JobOptions & ReuseOptions,
): Promise<Preview> {
  const { experiment } = loaded;
  const reuse = await reuseFor(loaded, options);
  const { plan, found } = await planStudy(runStudy(loaded, reuse), options);
  const workers = threadCount(options.workers);
  const { seconds, bytes } = await estimateCost(experiment, options);
  const runs = plannedRuns(experiment);
  let reused = 0;
  for (const scenario of reuse ? scenariosOf(experiment) : [])
    reused += reuse?.storedFor(scenario)?.runs ?? 0;
  const kept = found?.manifest.complete ? 'finished' : 'unfinished';
  return {
    folder: plan.folder,
    state: found && !wouldReplace(plan, found) ? kept : 'new',
    scenarios: experiment.design.count,
    runs,
    runs_reused: reused,
    workers,
    seconds: (seconds * (1 - reused / runs)) / workers,
    bytes,
  };
}
