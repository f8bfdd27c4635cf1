import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { quoted } from '../../input/words.js';
import type { CourseProgram } from '../course-program.js';
import type { SpeciesEntry } from '../game.js';
import { BUILT_IN_SPECIES } from './built-in-species.js';
import { readCases } from './case-file.js';
import { darwinFrames } from './frames.js';
import { writeProgram } from './instructions.js';
import { readSpecies } from './species-file.js';

const OPTIONS = {
  seed: { kind: 'whole', describe: "srand's argument [default: 0]", min: 0, max: 2 ** 32 - 1 },
  species: { kind: 'list', describe: 'LETTER=FILE: a species of your own; may be repeated' },
} as const;

export const darwinProgram: CourseProgram<typeof OPTIONS> = {
  describe: 'Darwin; reads the cases from the file or from standard input',
  file: { name: 'file', describe: 'A file of cases' },
  options: OPTIONS,
  async play(file, options, { readFile, readInput, warn }) {
    const added = (options.species ?? []).map((argument): SpeciesEntry => {
      const { letter, path } = splitSpecies(argument);
      const program = writeProgram(readSpecies(readFile(path, LIMITS.speciesBytes), warn));
      return { name: path, letter, program };
    });
    const species = withoutClashes(BUILT_IN_SPECIES, added);
    const cases = file
      ? readFile(file, LIMITS.boardBytes)
      : await readInput('Type the cases, then Ctrl-D.', LIMITS.boardBytes);
    return darwinFrames(readCases(cases, species, warn), species, options.seed ?? 0);
  },
};

function splitSpecies(argument: string): { letter: string; path: string } {
  const [, letter, path] = /^([a-z0-9])=(.+)$/is.exec(argument) ?? [];
  if (letter) return { letter, path };
  throw new InputError(`--species takes LETTER=FILE, not ${quoted(argument)}`, {
    hint: 'For example: --species x=hunter.txt',
  });
}

/** A species of the user's own takes over a built-in one's letter. */
function withoutClashes(builtIn: readonly SpeciesEntry[], added: readonly SpeciesEntry[]): SpeciesEntry[] {
  const letters = added.map(({ letter }) => letter.toLowerCase());
  const repeated = letters.find((letter, index) => letters.indexOf(letter) < index);
  if (repeated) {
    throw new InputError(`two species have the letter ${repeated}`, { hint: 'Give each its own.' });
  }
  return [...builtIn.filter(({ letter }) => !letters.includes(letter)), ...added];
}
