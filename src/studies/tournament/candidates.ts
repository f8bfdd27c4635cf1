// From the arguments of a command to named entrants, whether they are species or players.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, parse, resolve, sep } from 'node:path';
import { findFiles } from '../../input/find-files.js';
import { InputError, type Warn } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { alphabetically, byCodePoint, counted } from '../../input/words.js';
import { findManifest, MANIFEST_FILE } from '../../store/manifest.js';

export interface Names {
  /** Those that it could play under, the shortest first. */
  readonly names: readonly string[];
  /** The same for a list of broken files, where the extension is kept. */
  readonly fileNames: readonly string[];
}

/** A would-be entrant, with what was read of it or why it cannot play. */
export interface Candidate<Read> extends Names {
  readonly read: Read | InputError;
}

export interface Admission {
  readonly nouns: readonly [one: string, several: string];
  /** Ends the hint, if some cannot play. */
  readonly advice: string;
  readonly skipBroken: boolean;
  readonly warn: Warn;
}

/** Names those that can play, in alphabetical order. The others are all refused at once, or else `skipped`. */
export function admit<Read extends object>(
  candidates: readonly Candidate<Read>[],
  { nouns, advice, skipBroken, warn }: Admission,
): { admitted: (Read & { name: string })[]; skipped: string[] } {
  const fileNames = distinctNames(candidates.map(({ fileNames }) => fileNames));
  const skipped = fileNames.filter((_, index) => candidates[index].read instanceof InputError);
  const faults = candidates.flatMap(({ read }) =>
    read instanceof InputError ? (read.hint ? `${read.message}\n    ${read.hint}` : read.message) : [],
  );
  if (faults.length > 0 && !skipBroken) {
    throw new InputError(`${counted(faults.length, ...nouns)} cannot play:\n  ${faults.join('\n  ')}`, {
      hint: `Fix them, or leave them out with --skip-broken. ${advice}`,
    });
  }
  for (const fault of faults) warn(`left out ${fault}`);
  const sound = candidates.filter(({ read }) => !(read instanceof InputError));
  const admitted = distinctNames(sound.map(({ names }) => names))
    .map((name, index) => ({ name, ...(sound[index].read as Read) }))
    .sort((a, b) => alphabetically(a.name, b.name));
  return { admitted, skipped };
}

/** For a `catch`: only the user's own mistakes make an entrant broken. */
export function asFault(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}

export function checkCount(count: number, plural: string): void {
  if (count <= LIMITS.entrants) return;
  throw new InputError(`${count} ${plural} is past the limit of ${LIMITS.entrants}`, {
    hint: 'Play them in groups.',
  });
}

/** In an order that does not depend on that of the paths. */
export function inOrder(paths: readonly string[]): string[] {
  return [...new Set(paths)].sort(byCodePoint);
}

export function named(name: string): Names {
  return { names: [name], fileNames: [name] };
}

/** What matches nothing is kept, so that reading it reports it. */
export function filesOf(input: string): string[] {
  const found = findFiles(input);
  if (found.length === 0) return [input];
  return existsSync(input) ? withoutResults(found, input) : found;
}

/** Results may be written inside a folder of entrants, and must not take part when the same command is run again. */
function withoutResults(files: readonly string[], folder: string): string[] {
  const results = files
    .filter((file) => basename(file) === MANIFEST_FILE)
    .map((file) => dirname(file))
    .filter((inner) => resolve(inner) !== resolve(folder) && findManifest(inner));
  return files.filter((file) => !results.some((inner) => file.startsWith(inner + sep)));
}

/** One path for each file: its own, in preference to one through a link. */
export function withoutRepeats(paths: readonly string[]): string[] {
  const byFile = new Map<string, string>();
  for (const path of paths) {
    const { id, isLink } = identify(path);
    const earlier = byFile.get(id);
    if (earlier === undefined || (!isLink && identify(earlier).isLink)) byFile.set(id, path);
  }
  return [...byFile.values()];
}

export function identify(path: string): { id: string; isLink: boolean } {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    const real = realpathSync(path);
    // Some network drives give every file the number 0.
    return { id: ino === 0n ? real : `${dev}:${ino}`, isLink: real !== resolve(path) };
  } catch {
    return { id: resolve(path), isLink: false };
  }
}

/** A file's own name, and then that with more and more of its folders. */
export function namesOf(file: string): Names {
  const { dir, name, base } = parse(resolve(file));
  const folders = dir.split(sep).filter(Boolean);
  const withFolders = (last: string): string[] =>
    folders.map((_, index) => [...folders.slice(-index - 1), last].join('/'));
  const [stems, bases] = [withFolders(name), withFolders(base)];
  return {
    names: [name, ...stems.slice(0, 1), bases[0] ?? base, ...stems.slice(1), ...bases.slice(1)],
    fileNames: [base, ...bases],
  };
}

/** From each list, the first name that no other list has. Where there is none, equal names are numbered. */
function distinctNames(choices: readonly (readonly string[])[]): string[] {
  const counts = new Map<string, number>();
  for (const name of choices.flatMap((names) => [...new Set(names)]))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  const taken = new Set<string>();
  return choices.map((names) => {
    const wanted = names.find((name) => counts.get(name) === 1) ?? names[0];
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted}#${copy}`;
    taken.add(name);
    return name;
  });
}
