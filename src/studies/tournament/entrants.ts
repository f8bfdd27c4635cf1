import { basename, parse, resolve, sep } from 'node:path';
import type { Game } from '../../games/game.js';
import { findFiles } from '../../input/find-files.js';
import { InputError, type Warn } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readTextFile } from '../../input/read.js';
import { alphabetically, byCodePoint, counted, listed } from '../../input/words.js';

export interface Entrant {
  readonly name: string;
  readonly program: string;
}

interface Entry {
  /** Its possible names, the shortest first. */
  readonly names: readonly string[];
  readonly program: string;
}

/** Reads built-in names, species files, and folders or patterns of them. The order that they come in changes nothing. */
export function readEntrants(
  game: Game,
  given: readonly string[],
  skipBroken: boolean,
  warn: Warn,
): { entrants: Entrant[]; skipped: string[] } {
  const builtIn = new Map(game.builtInSpecies.map(({ name, program = '' }) => [name, program]));
  const inputs = given
    .flatMap((input) => (builtIn.has(input) ? [input] : filesOf(input, builtIn)))
    .sort(byCodePoint);
  if (inputs.length > LIMITS.entrants) {
    throw new InputError(`${inputs.length} species is past the limit of ${LIMITS.entrants}`, {
      hint: 'Play them in groups.',
    });
  }
  const entries: Entry[] = [];
  const faults: string[] = [];
  const skipped: string[] = [];
  for (const input of inputs) {
    try {
      const program =
        builtIn.get(input) ?? game.readProgram?.(readTextFile(input, LIMITS.speciesBytes), warn) ?? '';
      entries.push({ names: builtIn.has(input) ? [input] : namesOf(input), program });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(basename(input));
      faults.push(error.hint ? `${error.message}\n    ${error.hint}` : error.message);
    }
  }
  if (faults.length > 0 && !skipBroken) {
    throw new InputError(
      `${counted(faults.length, 'species', 'species')} cannot play:\n  ${faults.join('\n  ')}`,
      {
        hint: `Mend them, or go on without them with --skip-broken. The built-in species are ${listed([...builtIn.keys()], 'and')}.`,
      },
    );
  }
  for (const fault of faults) warn(`left out ${fault}`);
  if (entries.length < 2) throw new InputError('a tournament needs at least two species');
  return { entrants: named(entries).sort((a, b) => alphabetically(a.name, b.name)), skipped };
}

function filesOf(input: string, builtIn: ReadonlyMap<string, string>): string[] {
  const found = findFiles(input);
  return found.length > 0 ? found.map((file) => (builtIn.has(file) ? `./${file}` : file)) : [input];
}

/** The file's stem, then with more and more of its folders, and last with its extension. */
function namesOf(file: string): string[] {
  const { dir, name, base } = parse(resolve(file));
  const folders = dir.split(sep).filter(Boolean);
  const within = (depth: number, last: string): string =>
    [...folders.slice(folders.length - depth), last].join('/');
  return [
    name,
    within(1, name),
    within(1, base),
    ...folders.slice(1).map((_, index) => within(index + 2, name)),
  ];
}

/** Each takes its shortest name that no different entry could have. The same entry given again is numbered. */
function named(entries: readonly Entry[]): Entrant[] {
  const identityOf = ({ names }: Entry): string => names.join('\0');
  const copies = new Map<string, number>();
  return entries.map((entry) => {
    const others = entries.filter((other) => identityOf(other) !== identityOf(entry));
    const name =
      entry.names.find((candidate) => others.every(({ names }) => !names.includes(candidate))) ??
      entry.names[0];
    const copy = (copies.get(name) ?? 0) + 1;
    copies.set(name, copy);
    return { name: copy > 1 ? `${name}#${copy}` : name, program: entry.program };
  });
}
