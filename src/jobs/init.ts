import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { codeOf, InputError, messageOf } from '../input/input-error.js';

export const STARTER_GAME = 'game.ts';
export const STARTER_EXPERIMENT = 'experiment.yaml';

/** Where the package keeps each file. */
const SOURCES = {
  [STARTER_GAME]: '#assets/starter/game.ts',
  [STARTER_EXPERIMENT]: '#assets/starter/experiment.yaml',
  'tsconfig.json': '#assets/starter/tsconfig.json',
  'formicary.d.ts': '#assets/starter/formicary.d.ts',
  'experiment.schema.json': 'formicary/experiment.schema.json',
};

/** Writes a game to start from, and what an editor needs. A file that is there already is `kept`. */
export function init(folder: string): { written: string[]; kept: string[] } {
  const { resolve } = createRequire(import.meta.url);
  const [written, kept]: string[][] = [[], []];
  try {
    mkdirSync(folder, { recursive: true });
    for (const [name, source] of Object.entries(SOURCES)) {
      (writeNew(join(folder, name), readFileSync(resolve(source))) ? written : kept).push(name);
    }
  } catch (error) {
    const problem = codeOf(error) === 'EEXIST' ? 'is a file' : `cannot be written (${messageOf(error)})`;
    throw new InputError(problem, { file: folder, hint: 'Name another folder.' });
  }
  return { written, kept };
}

function writeNew(path: string, contents: Buffer): boolean {
  try {
    writeFileSync(path, contents, { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}
