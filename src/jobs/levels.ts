import { type ExperimentInput, type LoadOptions, loadExperiment } from '../experiment/load.js';
import type { Campaign } from '../studies/levels/campaign.js';
import type { LevelsSettings } from '../studies/levels/goal.js';
import { levelsStudy } from '../studies/levels/levels.js';
import type { PlayOptions } from './options.js';
import { answerOf, type Studied } from './perform.js';

export interface LevelsOptions extends Omit<LoadOptions, 'runs'>, PlayOptions, LevelsSettings {}

/** Searches the boards that an experiment generates for levels whose value steps evenly from one to the next. */
export async function levels(input: ExperimentInput, options: LevelsOptions): Promise<Studied<Campaign>> {
  const loaded = await loadExperiment(input, { ...options, runs: undefined }, 'levels');
  return answerOf(levelsStudy(loaded, options), options);
}
