// Darwin's species, as the entrants of a tournament or the opponents of `evolve`.
import { type Listing, listingOf } from '../../experiment/program-listing.js';
import { MODULE_PATH, type ProgrammedGame } from '../../games/game.js';
import { InputError, type Warn } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readTextFile, withinLimit } from '../../input/read.js';
import type { TextFile } from '../../input/text-file.js';
import { byCodePoint, listed } from '../../input/words.js';
import {
  admit,
  asFault,
  checkCount,
  filesOf,
  inOrder,
  named,
  namesOf,
  withoutRepeats,
} from './candidates.js';

export interface NamedProgram {
  readonly name: string;
  readonly program: string;
}

/** A built-in name, a file, a folder or pattern of them, or a species given as text. */
export type EntrantInput = string | TextFile;

export interface Entrants {
  readonly entrants: NamedProgram[];
  /** The broken species that were left out. */
  readonly skipped: string[];
  /** The path of every file that was read, broken ones too. */
  readonly files: string[];
  /** Of those that are not built in. */
  readonly listings: Listing[];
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
  const programs = new Map(game.builtInSpecies.map(({ name, program = '' }) => [name, program]));
  const words = given.filter((input) => typeof input === 'string');
  const texts = given.filter((input) => typeof input !== 'string');
  if (
    texts.some((input) => !input?.name || typeof input.name !== 'string' || typeof input.text !== 'string')
  ) {
    throw new InputError('a species given as text needs a `name` and a `text`');
  }
  const builtIn = words.filter((word) => programs.has(word));
  const files = inOrder(words.filter((word) => !programs.has(word)).flatMap(filesOf));
  const paths = withoutRepeats(files);
  checkCount(builtIn.length + paths.length + texts.length, 'species');

  function read(open: () => TextFile): ReadProgram | InputError {
    try {
      const file = open();
      return { program: game.readProgram(file, warn), file };
    } catch (error) {
      return asFault(error);
    }
  }
  const advice = files.some((path) => MODULE_PATH.test(path) || /^(random|greedy|mcts:\d+)$/.test(path))
    ? 'Players of your own game need `tournament --game EXPERIMENT`.'
    : `The built-in species are ${listed([...programs.keys()], 'and')}.`;
  const { admitted, skipped } = admit<ReadProgram>(
    [
      ...builtIn.map((name) => ({ ...named(name), read: { program: programs.get(name) ?? '' } })),
      ...paths.map((path) => ({
        ...namesOf(path),
        read: read(() => readTextFile(path, LIMITS.speciesBytes)),
      })),
      ...texts
        .sort((a, b) => byCodePoint(a.name, b.name) || byCodePoint(a.text, b.text))
        .map((file) => ({ ...named(file.name), read: read(() => withinLimit(file, LIMITS.speciesBytes)) })),
    ],
    { nouns: ['species', 'species'], advice, skipBroken, warn },
  );
  const entrants = admitted.map(({ name, program }) => ({ name, program }));
  const listings = admitted.flatMap((entry) => (entry.file ? listingOf(game, entry, entry.file) : []));
  return { entrants, skipped, files, listings };
}
