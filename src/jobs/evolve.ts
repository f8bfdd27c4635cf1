import { PROGRAMMED_GAME } from '../games/index.js';
import type { PageOptions } from '../report/write-report.js';
import { type EvolveSettings, readBrief } from '../studies/evolve/brief.js';
import { type Evolved, evolveStudy } from '../studies/evolve/evolve.js';
import type { EntrantInput } from '../studies/tournament/entrants.js';
import { type PlayOptions, warnerOf } from './options.js';
import { answerOf, type Studied } from './perform.js';

export interface EvolveOptions extends PlayOptions, PageOptions, EvolveSettings {}

/** Breeds a species against these. Each is a built-in name, a species file, a folder of them, or a text. */
export async function evolve(
  against: readonly EntrantInput[],
  options: EvolveOptions = {},
): Promise<Studied<Evolved>> {
  const { brief, ...sources } = readBrief(PROGRAMMED_GAME, against, options, warnerOf(options));
  return answerOf(evolveStudy(PROGRAMMED_GAME, brief, sources), options);
}
