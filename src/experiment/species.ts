import { isAbsolute, join } from 'node:path';
import type { Game, SpeciesEntry } from '../games/game.js';
import { portablePath } from '../input/find-files.js';
import { InputError, type Warn } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { readTextFile } from '../input/read.js';
import { alphabetically, quoted } from '../input/words.js';
import type { Axis } from './experiment.js';
import { splitKey } from './scenario.js';
import { type ExperimentSettings, suggestion } from './schema.js';
import type { KeyPath, Source } from './source.js';
import { sweptNames } from './sweep.js';

/** What every step from settings to an experiment needs. */
export interface Context {
  readonly source: Source;
  readonly settings: ExperimentSettings;
  readonly game: Game;
  readonly warn: Warn;
}

const SPARE_LETTERS = 'abcdefghijklmnopqrstuvwxyz0123456789';

/** Every species that the experiment could use, built in or its own, in alphabetical order. */
export function availableSpecies(context: Context, sweep: readonly Axis[]): SpeciesEntry[] {
  const { source, settings, game } = context;
  const own = [...new Set([...Object.keys(settings.species ?? {}), ...sweptNames(sweep, 'species')])];
  if (own.length > LIMITS.species) {
    throw source.error(
      ['species'],
      `${own.length} species is past the limit of ${LIMITS.species}`,
      'Use fewer.',
    );
  }
  const programs = new Map(game.builtInSpecies.map(({ name, program }) => [name, program]));
  for (const name of own) programs.set(name, undefined);
  for (const [name, path] of Object.entries(settings.species ?? {})) {
    programs.set(name, readProgram(context, portablePath(path), ['species', name]));
  }
  const names = [...programs.keys()].sort(alphabetically);
  const letters = assignLetters(context, names);
  return names.map((name) => ({ name, letter: letters.get(name) ?? '', program: programs.get(name) }));
}

/** Reads the files of any axis that sweeps a species. */
export function withPrograms(context: Context, axis: Axis): Axis {
  if (splitKey(axis.key).section !== 'species') return axis;
  const programs = axis.values.map((path, index) =>
    readProgram(context, String(path), ['sweep', axis.key, index]),
  );
  return { ...axis, programs };
}

export function checkSpeciesName(
  source: Source,
  path: KeyPath,
  name: string,
  known: readonly string[],
): void {
  if (known.includes(name)) return;
  throw source.error(path, `${quoted(name)} is not a species here; ${suggestion(name, known)}`);
}

/** The letters that a species would like, the best first. */
export function lettersFor(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, '') + SPARE_LETTERS;
}

export function pathFrom({ directory }: Source, path: string): string {
  return isAbsolute(path) ? path : join(directory, path);
}

function readProgram({ source, game, warn }: Context, path: string, at: KeyPath): string {
  try {
    return game.readProgram?.(readTextFile(pathFrom(source, path), LIMITS.speciesBytes), warn) ?? '';
  } catch (error) {
    // A file that cannot be opened has no line to point to, but the experiment has.
    throw error instanceof InputError && !error.place.line
      ? source.error(at, error.message, error.hint)
      : error;
  }
}

/** Chosen letters come first, then the built-in ones, and the rest take the first free letter of their name. */
function assignLetters({ source, settings, game }: Context, names: readonly string[]): Map<string, string> {
  const letters = new Map<string, string>();
  const taken = new Set<string>();
  const claim = (name: string, candidates: string): boolean => {
    const letter = [...candidates].find((candidate) => !taken.has(candidate.toLowerCase()));
    if (letters.has(name) || letter === undefined) return false;
    letters.set(name, letter);
    taken.add(letter.toLowerCase());
    return true;
  };
  for (const [name, letter] of Object.entries(settings.letters ?? {})) {
    checkSpeciesName(source, ['letters', name], name, names);
    if (!claim(name, letter)) {
      throw source.error(['letters', name], `two species have the letter ${letter}`, 'Give each its own.');
    }
  }
  for (const { name, letter } of game.builtInSpecies) claim(name, letter);
  for (const name of names) claim(name, lettersFor(name));
  return letters;
}
