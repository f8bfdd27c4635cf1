import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { unreadable } from './read.js';

/** Is told of each file and pattern just before it is looked at, whether or not there is anything there. */
export interface ReadListener {
  file(path: string): void;
  pattern(pattern: string, directory: string): void;
}

/** What file managers leave in a folder. */
export function isClutter(name: string): boolean {
  return /^(\.DS_Store|\.gitkeep|Thumbs\.db|desktop\.ini)$/i.test(name);
}

/** So that an experiment written on Windows gives the same results elsewhere. */
export function portablePath(path: string): string {
  return path.replaceAll('\\', '/');
}

/**
 * The files that a path, a folder or a pattern stands for, in no particular order, with the pattern's own prefix.
 * A path that exists is taken literally, so the brackets in `levels [old]/*.txt` are not a pattern.
 */
export function findFiles(pattern: string, directory = '.'): string[] {
  const parts = portablePath(pattern).split('/');
  const prefixOf = (length: number): string => parts.slice(0, length).join('/') || (length > 0 ? '/' : '.');
  let literal = parts.length;
  if (kindOf(resolve(directory, prefixOf(literal))) === 'file') return [prefixOf(literal)];
  while (literal > 0 && kindOf(resolve(directory, prefixOf(literal))) !== 'folder') literal--;

  // Round brackets are how Windows names a copy, far more often than they are a group.
  const rest = parts.slice(literal).join('/').replaceAll(/[()]/g, '[$&]') || '**';
  if (!isDynamicPattern(rest)) return [];
  return matchFiles(rest, resolve(directory, prefixOf(literal))).map((name) => join(prefixOf(literal), name));
}

function matchFiles(pattern: string, root: string): string[] {
  // tinyglobby would skip a folder that it cannot read, without a word.
  const failures: Error[] = [];
  const list = (folder: string): FolderEntry[] => {
    try {
      return entriesOf(resolve(folder), root);
    } catch (error) {
      if (kindOf(folder)) failures.push(unreadable(folder, error));
      return [];
    }
  };
  const fs = { readdirSync: list as unknown as typeof readdirSync };
  const found = globSync(pattern, { cwd: root, caseSensitiveMatch: false, fs });
  if (failures.length > 0) throw failures[0];
  return found;
}

type FolderEntry = Pick<Dirent, 'name' | 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

/** What a search sees of a folder: no clutter or backups, and each link as the file or folder that it leads to. */
function entriesOf(folder: string, root: string): FolderEntry[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry): FolderEntry[] => {
    const { name } = entry;
    if (isClutter(name) || isBackup(name)) return [];
    if (!entry.isSymbolicLink()) return [entry];
    const path = join(folder, name);
    // A broken link counts as a file, so that reading it reports it.
    const isFolder = kindOf(path) === 'folder';
    if (isFolder && leadsBack(path, root)) return [];
    return [{ name, isFile: () => !isFolder, isDirectory: () => isFolder, isSymbolicLink: () => false }];
  });
}

/** Editors' backups (`a.txt~`, `#a.txt#`) and Word's lock files (`~$a.txt`). */
function isBackup(name: string): boolean {
  return /~$|^#.*#$|^~\$/.test(name);
}

/** Whether following the link would bring the search back to a folder that it is already inside. */
function leadsBack(link: string, root: string): boolean {
  const target = join(realpathSync(link), sep);
  for (let folder = dirname(link); ; folder = dirname(folder)) {
    if (join(realpathSync(folder), sep).startsWith(target)) return true;
    if (folder.length <= root.length) return false;
  }
}

function kindOf(path: string): 'folder' | 'file' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

/** Turns a path from an experiment's `directory` into one from a results `folder`. Both must exist. */
export function pathsFrom(folder: string, directory: string): (path: string) => string {
  const way = portablePath(relative(realpathSync(folder), realpathSync(directory))) || '.';
  return (path) => (isAbsolute(path) ? path : `${way}/${path}`);
}
