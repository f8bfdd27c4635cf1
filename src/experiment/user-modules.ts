import { type Code, isCode } from '../games/game.js';
import { InputError } from '../input/input-error.js';
import { quoted } from '../input/words.js';
import type { ExperimentSpec } from './spec.js';

type WithCode = Pick<ExperimentSpec, 'game' | 'species'> & Partial<Pick<ExperimentSpec, 'sweep'>>;

/** An experiment or a scenario with each of its modules changed. */
export function mapCode<Spec extends WithCode>(spec: Spec, change: (code: Code) => Code): Spec {
  const { game, species, sweep } = spec;
  return {
    ...spec,
    game: typeof game === 'string' ? game : { ...game, code: change(game.code) },
    species: species.map((entry) => (entry.code ? { ...entry, code: change(entry.code) } : entry)),
    sweep: sweep?.map((axis) => ({
      ...axis,
      programs: axis.programs?.map((held) => (isCode(held) ? change(held) : held)),
    })),
  };
}

export function codeIn(spec: WithCode): Code[] {
  const found: Code[] = [];
  mapCode(spec, (code) => found[found.push(code) - 1]);
  return found;
}

/** Keeps each module's file name and digest, and drops the code itself. */
export function withoutBundles<Spec extends WithCode>(spec: Spec): Spec {
  return mapCode(spec, ({ bundle, ...code }) => code);
}

/** A module that may not run, if there is one. */
export function withheldCodeIn(spec: WithCode): Code | undefined {
  return codeIn(spec).find(({ bundle }) => bundle === undefined);
}

export function checkCodeIsAllowed(spec: WithCode, folder: string): void {
  const withheld = withheldCodeIn(spec);
  if (!withheld) return;
  throw new InputError(`playing this takes the code of ${quoted(withheld.file)}, which the folder holds`, {
    file: folder,
    hint: 'Add --allow-code if you trust whoever wrote it. Code can do all that you can on this machine.',
  });
}
