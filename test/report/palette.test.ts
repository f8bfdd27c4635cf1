import fc from 'fast-check';
import { expect, test } from 'vitest';
import { coloursFor } from '../../src/report/palette.js';
import { ROOT, text } from '../support/files.js';

test.each([
  ['ants beetles', 'blue vermilion green'],
  ['red yellow', 'red yellow blue'],
  ['ants blues', 'vermilion blue green'],
  ['BlackKnights team_WHITE', 'black white blue'],
  ['red_ants red', 'blue red green'],
  ['bluebird fred constructor', 'blue vermilion green pink'],
])('%s are drawn in %s, the last of which is no species', (names, colours) => {
  expect(coloursFor(names.split(' '), names.split(' ').length + 1)).toEqual(colours.split(' '));
});

test('up to ten species never share a colour, and the style sheet has each', () => {
  const words =
    'black blue brown cyan gold gray green grey indigo olive orange pink purple red violet white yellow';
  const names = [...words.split(' ').flatMap((word) => [word, `${word}_team`]), ...'abcdefghij'];
  const sheet = text(ROOT, 'src/report/style.css');
  fc.assert(
    fc.property(fc.shuffledSubarray(names, { maxLength: 10 }), (species) => {
      const colours = coloursFor(species, species.length);
      expect(new Set(colours).size).toBe(species.length);
      expect(colours.filter((colour) => !sheet.includes(`--${colour}:`))).toEqual([]);
    }),
  );
});
