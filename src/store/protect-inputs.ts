import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../input/input-error.js';

/** Throws if the job reads the folder that it would write, or one of the files `names` in it, by whatever path or link. */
export function checkInputsAreSafe(
  inputs: readonly string[],
  folder: string,
  names: readonly string[],
): void {
  const real = realPathOf(folder);
  const written = new Set([real, ...names.map((name) => join(real, name))]);
  const input = inputs.find((path) => written.has(realPathOf(path)));
  if (input === undefined) return;
  throw new InputError(`is an input of this command, and writing the results to ${folder} would replace it`, {
    file: input,
    hint: 'Choose another folder with --out.',
  });
}

/** Also for a path that does not exist yet. */
function realPathOf(path: string): string {
  if (existsSync(path)) {
    try {
      return realpathSync.native(path);
    } catch {
      // A pipe, as in `run <(make-experiment)`, is in no folder.
      return path;
    }
  }
  return join(realPathOf(dirname(resolve(path))), basename(resolve(path)));
}
