import { type ExperimentInput, type LoadOptions, loadExperiment } from '../experiment/load.js';
import { PlayError } from '../experiment/play-error.js';
import type { TuneSettings } from '../studies/tune/plan.js';
import { type Tuned, tuneStudy } from '../studies/tune/tune.js';
import type { PlayOptions } from './options.js';
import { answerOf, type Studied } from './perform.js';

export interface TuneOptions extends Omit<LoadOptions, 'runs'>, PlayOptions, TuneSettings {}

/** Searches an experiment's sweep for the settings nearest the targets. */
export async function tune(input: ExperimentInput, options: TuneOptions): Promise<Studied<Tuned>> {
  const loaded = await loadExperiment(input, { ...options, runs: undefined });
  return PlayError.withHint(loaded.origin, () => answerOf(tuneStudy(loaded, options), options));
}
