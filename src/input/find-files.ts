import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';

/** So that an experiment written on Windows gives the same results elsewhere. */
export function portablePath(path: string): string {
  return path.replaceAll('\\', '/');
}

/**
 * The files that a path, a folder or a pattern stands for, in no particular order, with the pattern's own prefix.
 * Whatever exists is meant as it stands, so the brackets in `levels (old)/*.txt` are not taken for a pattern.
 */
export function findFiles(pattern: string, directory = '.'): string[] {
  const parts = portablePath(pattern).split('/');
  const prefixOf = (length: number): string => parts.slice(0, length).join('/') || (length > 0 ? '/' : '.');
  const kindOf = (length: number): 'folder' | 'file' | undefined => {
    try {
      return statSync(resolve(directory, prefixOf(length))).isDirectory() ? 'folder' : 'file';
    } catch {
      return undefined;
    }
  };
  if (kindOf(parts.length) === 'file') return [prefixOf(parts.length)];
  let literal = parts.length;
  while (literal > 0 && kindOf(literal) !== 'folder') literal--;
  const rest = parts.slice(literal).join('/') || '**';
  const found = isDynamicPattern(rest) ? globSync(rest, { cwd: resolve(directory, prefixOf(literal)) }) : [];
  return found.map((name) => join(prefixOf(literal), name));
}
