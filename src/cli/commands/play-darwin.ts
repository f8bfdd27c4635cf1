import type { SpeciesEntry } from '../../games/game.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readStandardInput, readTextFile } from '../../input/read.js';
import { quoted } from '../../input/words.js';
import { type Command, wholeOption } from '../command.js';
import { note, printAll, warn } from '../output.js';

const MAX_SEED = 2 ** 32 - 1;

export const playDarwin: Command = (parser) =>
  parser.command(
    'darwin [file]',
    'Darwin; reads the cases from the file or from standard input',
    (options) =>
      options.positional('file', { describe: 'A file of cases', type: 'string' }).options({
        seed: wholeOption('--seed', "srand's argument [default: 0]", 0, MAX_SEED),
        species: {
          describe: 'LETTER=FILE: a species of your own; may be repeated',
          type: 'string',
          array: true,
          nargs: 1,
        },
      }),
    async (args) => {
      // Imported here so that `play ants` does not wait for them.
      const [{ darwin }, { readCases }, { darwinFrames }] = await Promise.all([
        import('../../games/darwin/index.js'),
        import('../../games/darwin/case-file.js'),
        import('../../games/darwin/frames.js'),
      ]);
      const added = (args.species ?? []).map((argument): SpeciesEntry => {
        const { letter, path } = splitSpecies(argument);
        return {
          name: path,
          letter,
          program: darwin.readProgram?.(readTextFile(path, LIMITS.speciesBytes), warn),
        };
      });
      const species = withoutClashes(darwin.builtInSpecies, added);
      if (!args.file && process.stdin.isTTY) note('Type the cases, then Ctrl-D.');
      const file = args.file
        ? readTextFile(args.file, LIMITS.boardBytes)
        : await readStandardInput(LIMITS.boardBytes);
      await printAll(darwinFrames(readCases(file, species, warn), species, args.seed ?? 0));
    },
  );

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
