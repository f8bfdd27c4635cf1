import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, parse, resolve, sep } from 'node:path';
import { type Listing, listingOf } from '../../experiment/program-listing.js';
import type { ProgrammedGame } from '../../games/game.js';
import { findFiles } from '../../input/find-files.js';
import { InputError, type Warn } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readTextFile, withinLimit } from '../../input/read.js';
import type { TextFile } from '../../input/text-file.js';
import { alphabetically, byCodePoint, counted, listed } from '../../input/words.js';
import { findManifest, MANIFEST_FILE } from '../../store/manifest.js';

export interface Entrant {
  readonly name: string;
  readonly program: string;
}

/** A built-in species' name, a species file, a folder or pattern of them, or a species given as text. */
export type EntrantInput = string | TextFile;

export interface Entrants {
  readonly entrants: Entrant[];
  /** The broken species that were left out. */
  readonly skipped: string[];
  /** The path of every file that was read, broken ones too. */
  readonly files: string[];
  /** Of those that are not built in. */
  readonly listings: Listing[];
}

interface UnreadEntrant {
  /** The names that it could play under, the shortest first. */
  readonly names: readonly string[];
  /** The same for a list of broken files, where the extension is kept. */
  readonly fileNames: readonly string[];
  read(): ReadProgram;
}

interface ReadProgram {
  readonly program: string;
  readonly file?: TextFile;
}

/** The order of `given` changes nothing, and a file that it reaches in several ways is entered once. */
export function readEntrants(
  game: ProgrammedGame,
  given: readonly EntrantInput[],
  skipBroken: boolean,
  warn: Warn,
): Entrants {
  const { entries, files } = findEntrants(game, given, warn);
  if (entries.length > LIMITS.entrants) {
    throw new InputError(`${entries.length} species is past the limit of ${LIMITS.entrants}`, {
      hint: 'Play them in groups.',
    });
  }
  const fileNames = distinctNames(entries.map(({ fileNames }) => fileNames));
  const sound: (ReadProgram & Pick<UnreadEntrant, 'names'>)[] = [];
  const faults: string[] = [];
  const skipped: string[] = [];
  for (const [index, { names, read }] of entries.entries()) {
    try {
      sound.push({ names, ...read() });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(fileNames[index]);
      faults.push(error.hint ? `${error.message}\n    ${error.hint}` : error.message);
    }
  }
  if (faults.length > 0 && !skipBroken) {
    const builtIn = game.builtInSpecies.map(({ name }) => name);
    throw new InputError(
      `${counted(faults.length, 'species', 'species')} cannot play:\n  ${faults.join('\n  ')}`,
      {
        hint: `Fix them, or leave them out with --skip-broken. The built-in species are ${listed(builtIn, 'and')}.`,
      },
    );
  }
  for (const fault of faults) warn(`left out ${fault}`);
  const sorted = distinctNames(sound.map(({ names }) => names))
    .map((name, index) => ({ ...sound[index], name }))
    .sort((a, b) => alphabetically(a.name, b.name));
  const entrants = sorted.map(({ name, program }) => ({ name, program }));
  const listings = sorted.flatMap((entry) => (entry.file ? listingOf(game, entry, entry.file) : []));
  return { entrants, skipped, files, listings };
}

function findEntrants(
  game: ProgrammedGame,
  given: readonly EntrantInput[],
  warn: Warn,
): { entries: UnreadEntrant[]; files: string[] } {
  const builtIn = new Map(game.builtInSpecies.map(({ name, program = '' }) => [name, program]));
  const words = given.filter((input) => typeof input === 'string');
  const texts = given.filter((input) => typeof input !== 'string');
  if (
    texts.some((input) => !input?.name || typeof input.name !== 'string' || typeof input.text !== 'string')
  ) {
    throw new InputError('a species given as text needs a `name` and a `text`');
  }
  const files = [...new Set(words.filter((word) => !builtIn.has(word)).flatMap(filesOf))].sort(byCodePoint);

  const fromFile = (file: TextFile): ReadProgram => ({ program: game.readProgram(file, warn), file });
  const named = (name: string, read: () => ReadProgram): UnreadEntrant => ({
    names: [name],
    fileNames: [name],
    read,
  });
  const entries = [
    ...words
      .filter((word) => builtIn.has(word))
      .map((name) => named(name, () => ({ program: builtIn.get(name) ?? '' }))),
    ...withoutRepeats(files).map((path) => ({
      ...namesOf(path),
      read: () => fromFile(readTextFile(path, LIMITS.speciesBytes)),
    })),
    ...texts
      .sort((a, b) => byCodePoint(a.name, b.name) || byCodePoint(a.text, b.text))
      .map((file) => named(file.name, () => fromFile(withinLimit(file, LIMITS.speciesBytes)))),
  ];
  return { entries, files };
}

/** What matches nothing is kept, so that reading it reports it. */
function filesOf(input: string): string[] {
  const found = findFiles(input);
  if (found.length === 0) return [input];
  return existsSync(input) ? withoutResults(found, input) : found;
}

/** Results may be written inside a folder of species, and must not take part when the same command is run again. */
function withoutResults(files: readonly string[], folder: string): string[] {
  const results = files
    .filter((file) => basename(file) === MANIFEST_FILE)
    .map((file) => dirname(file))
    .filter((inner) => resolve(inner) !== resolve(folder) && findManifest(inner));
  return files.filter((file) => !results.some((inner) => file.startsWith(inner + sep)));
}

/** One path for each file: its own, in preference to one through a link. */
function withoutRepeats(paths: readonly string[]): string[] {
  const byFile = new Map<string, string>();
  for (const path of paths) {
    const { id, isLink } = identify(path);
    const earlier = byFile.get(id);
    if (earlier === undefined || (!isLink && identify(earlier).isLink)) byFile.set(id, path);
  }
  return [...byFile.values()];
}

function identify(path: string): { id: string; isLink: boolean } {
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
function namesOf(file: string): Pick<UnreadEntrant, 'names' | 'fileNames'> {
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
