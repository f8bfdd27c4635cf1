import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';

/** What editors and file managers leave in a folder. */
export function isClutter(name: string): boolean {
  return /^(\.DS_Store|\.gitkeep|Thumbs\.db|desktop\.ini)$/i.test(name);
}

/** So that an experiment written on Windows gives the same results elsewhere. */
export function portablePath(path: string): string {
  return path.replaceAll('\\', '/');
}

/**
 * The files that a path, a folder or a pattern stands for, in no particular order, with the pattern's own prefix.
 * Whatever exists is meant as it stands, so the brackets in `levels [old]/*.txt` are not taken for a pattern.
 */
export function findFiles(pattern: string, directory = '.'): string[] {
  const parts = portablePath(pattern).split('/');
  const prefixOf = (length: number): string => parts.slice(0, length).join('/') || (length > 0 ? '/' : '.');
  let literal = parts.length;
  if (kindOf(resolve(directory, prefixOf(literal))) === 'file') return [prefixOf(literal)];
  while (literal > 0 && kindOf(resolve(directory, prefixOf(literal))) !== 'folder') literal--;

  const cwd = resolve(directory, prefixOf(literal));
  // Round brackets are how Windows names a copy, far more often than they are a group.
  const rest = parts.slice(literal).join('/').replaceAll(/[()]/g, '[$&]');
  const found = rest === '' ? filesIn(cwd) : isDynamicPattern(rest) ? globSync(rest, { cwd }) : [];
  return found.map((name) => join(prefixOf(literal), name));
}

/** With its subfolders, and without hidden files and backups. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !isClutter(name) && !name.startsWith('.') && !name.endsWith('~'))
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesIn(join(folder, entry.name)).map((name) => join(entry.name, name))
        : [entry.name],
    );
}

function kindOf(path: string): 'folder' | 'file' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}
