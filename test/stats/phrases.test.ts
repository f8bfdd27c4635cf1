import { expect, test } from 'vitest';
import { describeLengths, withInterval } from '../../src/stats/phrases.js';

test.each([
  [3.7e-6, '0.0% (0.0000–0.0004)'],
  [3.8e-9, '0.0% (0.0000000–0.0000004)'],
])('an interval from 0 to %f does not look like certainty', (high, words) => {
  expect(withInterval('rate', { value: 0, low: 0, high })).toBe(words);
});

test('one game is not spoken of as every game', () => {
  expect([{ 26: 1 }, { 26: 2 }].map(describeLengths)).toEqual([
    'The one game lasts 26 turns.',
    'Every game lasts 26 turns.',
  ]);
});
