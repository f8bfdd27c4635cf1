import { realpathSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { portablePath } from '../input/find-files.js';

/** Turns a path from an experiment's `directory` into one from a results `folder`. Both must exist. */
export function pathsFrom(folder: string, directory: string): (path: string) => string {
  const way = portablePath(relative(realpathSync(folder), realpathSync(directory))) || '.';
  return (path) => (isAbsolute(path) ? path : `${way}/${path}`);
}
