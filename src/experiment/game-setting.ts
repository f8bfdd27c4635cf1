import { describeOwnGame } from '../games/code/checks.js';
import { type CodeOptions, inCodeProcess } from '../games/code/code-process.js';
import type { Game, GameSpec, OwnMeasure } from '../games/game.js';
import { MODULE_PATH } from '../games/game.js';
import { resolveGame } from '../games/index.js';
import { portablePath } from '../input/find-files.js';
import { likelyMeant } from '../input/spelling.js';
import { quoted } from '../input/words.js';
import type { ExperimentFiles } from './context.js';
import { isSection } from './settings/by-key.js';
import type { Source } from './settings/raw-settings.js';
import { gameSchema } from './settings/schema.js';

/** The game comes first, since it decides what else is allowed. A module that the experiment names is run. */
export async function readGame(source: Source, files: ExperimentFiles, options: CodeOptions): Promise<Game> {
  const { data } = source;
  if (!isSection(data)) {
    throw source.error(
      [],
      'an experiment must be a set of settings, starting with a line such as `game: ants`',
    );
  }
  const misspelt = data.game === undefined && Object.keys(data).find((key) => likelyMeant(key, ['game']));
  if (misspelt)
    throw source.error([misspelt], `${quoted(misspelt)} is an unknown key; did you mean \`game\`?`);
  const name = source.check(gameSchema, data.game, ['game']);
  if (!MODULE_PATH.test(name)) return resolveGame(name);
  return files.namedAt(['game'], async () => {
    const code = await files.bundle(portablePath(name).replace(/^\.\//, ''));
    return resolveGame({
      code,
      description: await inCodeProcess(describeOwnGame, code, { ...options, codes: [code] }),
    });
  });
}

export function withMeasures(spec: GameSpec, measures: readonly OwnMeasure[]): GameSpec {
  return typeof spec === 'string' ? spec : { ...spec, description: { ...spec.description, measures } };
}
