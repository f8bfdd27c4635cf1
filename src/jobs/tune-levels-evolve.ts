import { type ExperimentInput, type LoadOptions, loadExperiment } from '../experiment/load.js';
import { PlayError } from '../experiment/play-error.js';
import { PROGRAMMED_GAME } from '../games/index.js';
import { type Evolved, evolveStudy } from '../studies/evolve/evolve.js';
import { type EvolveSettings, planEvolution } from '../studies/evolve/plan.js';
import type { Campaign } from '../studies/levels/campaign.js';
import type { LevelsSettings } from '../studies/levels/goal.js';
import { levelsStudy } from '../studies/levels/levels.js';
import type { EntrantInput } from '../studies/tournament/entrants.js';
import type { TuneSettings } from '../studies/tune/plan.js';
import { type Tuned, tuneStudy } from '../studies/tune/tune.js';
import type { PlayOptions } from './options.js';
import { warnerOf } from './options.js';
import { answerOf, type Studied } from './perform-study.js';
import type { PageOptions } from './report.js';

export interface TuneOptions extends Omit<LoadOptions, 'runs'>, PlayOptions, TuneSettings {}

/** Searches an experiment's sweep for the settings nearest the targets. */
export async function tune(input: ExperimentInput, options: TuneOptions): Promise<Studied<Tuned>> {
  const loaded = await loadExperiment(input, { ...options, runs: undefined });
  return PlayError.withHint(loaded.origin, () => answerOf(tuneStudy(loaded, options), options));
}

export interface LevelsOptions extends Omit<LoadOptions, 'runs'>, PlayOptions, LevelsSettings {}

/** Searches the boards that an experiment generates for levels whose value steps evenly from one to the next. */
export async function levels(input: ExperimentInput, options: LevelsOptions): Promise<Studied<Campaign>> {
  const loaded = await loadExperiment(input, { ...options, runs: undefined }, 'levels');
  return answerOf(levelsStudy(loaded, options), options);
}

export interface EvolveOptions extends PlayOptions, PageOptions, EvolveSettings {}

/** Breeds a species against these. Each is a built-in name, a species file, a folder of them, or a text. */
export async function evolve(
  against: readonly EntrantInput[],
  options: EvolveOptions = {},
): Promise<Studied<Evolved>> {
  const { plan, ...sources } = planEvolution(PROGRAMMED_GAME, against, options, warnerOf(options));
  return answerOf(evolveStudy(PROGRAMMED_GAME, plan, sources), options);
}
