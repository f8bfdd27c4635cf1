import { posix } from 'node:path';
import picomatch from 'picomatch';
import { portablePath } from '../input/find-files.js';
import { fileOfLevel } from './boards/loaded-levels.js';
import type { LoadedBoard } from './spec.js';

/**
 * The indexes of the boards that an `expect` key's `@LEVEL` stands for: the one with that name, or else those that
 * it matches. As in .gitignore, a pattern without a slash is matched against a file's own name, in whatever folder.
 */
export function boardsMatching(level: string, boards: readonly LoadedBoard[]): number[] {
  const pattern = posix.normalize(portablePath(level));
  const named = boards.findIndex(({ name }) => name === pattern);
  if (named >= 0) return [named];
  const matches = picomatch(pattern.replaceAll(/[()]/g, '[$&]'), {
    basename: !pattern.includes('/'),
    nocase: true,
    dot: true,
    nonegate: true,
  });
  // `*.txt` must not pass over a file's later boards.
  return boards.flatMap(({ name }, index) => (matches(name) || matches(fileOfLevel(name)) ? index : []));
}
