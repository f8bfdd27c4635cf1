import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveSource } from '../../src/experiment/load.js';
import { parseSource } from '../../src/experiment/settings/raw-settings.js';
import { readAntsBoard } from '../../src/games/ants/board-file.js';
import { BUILT_IN_SPECIES } from '../../src/games/darwin/built-in-species.js';
import { readCases } from '../../src/games/darwin/case-file.js';
import { writeProgram } from '../../src/games/darwin/instructions.js';
import { readSpecies } from '../../src/games/darwin/species-file.js';
import { InputError } from '../../src/index.js';
import { anyProgram, randomBoard } from '../support/arbitraries.js';
import { ANTS_ENGINES, DARWIN_ENGINES } from '../support/engines.js';
import { INPUTS, text } from '../support/files.js';

const EXPERIMENT = `game: ants
seed: 7
board: { rows: 9, population: { ants: 30, beetles: 5 } }
rules: { ant_breed_every: 3 }
sweep:
  turns: { from: 1, to: 9, step: 2 }
  board.population.beetles: [1, 2]
expect: { ants.win_share: { min: 0.4 } }
output: { runs: true }
`;
const SPLINTERS = [
  '',
  '\n',
  '\n\n',
  '\t',
  ' ',
  '0',
  '1',
  '99999999999999999999',
  '-1',
  '.',
  ':',
  '#',
  '[',
  '{',
  '*a',
  '&a ',
  '!x ',
  '? ',
  '"',
  'null',
  'go',
  'constructor',
  '\0',
];

/** Texts with a few stretches cut out and something else put in their place. */
function mangled(originals) {
  const cut = fc.record({
    at: fc.nat(400),
    length: fc.nat(6),
    insert: fc.oneof(
      { arbitrary: fc.constantFrom(...SPLINTERS), weight: 4 },
      { arbitrary: fc.string({ unit: 'binary', maxLength: 3 }), weight: 1 },
    ),
  });
  return fc.tuple(originals, fc.array(cut, { maxLength: 3 })).map(([original, cuts]) =>
    cuts.reduce((sofar, { at, length, insert }) => {
      const start = at % (sofar.length + 1);
      return sofar.slice(0, start) + insert + sofar.slice(start + length);
    }, original),
  );
}

const samples = (...names) => fc.constantFrom(...names.map((name) => text(INPUTS, name)));

// What a parser accepts is played too, since an engine is where a bad value would crash or hang.
test.each([
  [
    'board',
    samples('ants/clean.txt', 'ants/dotted-other-case.txt'),
    (file) => ANTS_ENGINES.typed(readAntsBoard(file, { rows: 10, columns: 10 }), 3),
  ],
  [
    'case',
    samples('darwin/clean.txt', 'darwin/extra-case.txt'),
    (file) => {
      for (const { board } of readCases(file, BUILT_IN_SPECIES, () => {})) {
        DARWIN_ENGINES.typed(BUILT_IN_SPECIES, { board, coinSeed: 1 }, 3);
      }
    },
  ],
  [
    'species',
    fc.oneof(samples('species/clean.txt', 'species/stanford-from-one.txt'), anyProgram.map(writeProgram)),
    (file) => {
      const program = writeProgram(readSpecies(file));
      const species = ['x', 'y'].map((letter) => ({ name: letter, letter, program }));
      DARWIN_ENGINES.reference(
        species,
        { board: randomBoard({ rows: 4, columns: 4 }, program, 2, 4), coinSeed: 1 },
        12,
      );
    },
  ],
  ['experiment', fc.constant(EXPERIMENT), (file) => resolveSource(parseSource(file))],
])(
  'a mangled %s gives a value or an input error that names the file',
  { tags: 'long' },
  async (_kind, originals, use) => {
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(mangled(originals), async (contents) => {
        try {
          await use({ name: 'mangled.txt', text: contents });
          seen.add('value');
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          expect(error.message).toMatch(/^mangled\.txt/);
          seen.add('error');
        }
      }),
      { numRuns: 5 * fc.readConfigureGlobal().numRuns },
    );
    expect(seen).toEqual(new Set(['value', 'error']));
  },
);
