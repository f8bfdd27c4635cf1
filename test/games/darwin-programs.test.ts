import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeProgram } from '../../src/games/darwin/instructions.js';
import { programsOf } from '../../src/games/darwin/programs.js';
import { readSpecies } from '../../src/games/darwin/species-file.js';
import { anyProgram } from '../support/arbitraries.js';

function outcomeOf(read) {
  try {
    return read();
  } catch (error) {
    return error.message;
  }
}

function expectReadAsFile(text) {
  const setup = { species: [{ name: 'a', letter: 'a', program: text }], rules: {} };
  expect(outcomeOf(() => programsOf(setup)[0])).toEqual(outcomeOf(() => readSpecies({ name: 'a', text })));
}

test('an engine reads or refuses a clean program just as a species file is', () => {
  fc.assert(fc.property(anyProgram.map(writeProgram), expectReadAsFile), { numRuns: 500 });
});

test.each([
  ['no text', ''],
  ['no last line end', '0: hop\n1: go 0'],
  ['lines from 1', '1: hop\n2: left\n3: go 1\n'],
  ['a skipped number', '0: hop\n2: go 0\n'],
  ['a number after infect', '0: infect 1\n1: go 0\n'],
  ['a jump without a number', '0: hop\n1: go\n'],
  [
    'too many lines',
    writeProgram([...new Array(1000).fill({ operation: 'hop' }), { operation: 'go', target: 0 }]),
  ],
])('and so a nearly clean one, with %s', (_, text) => expectReadAsFile(text));
