import { expect, test } from 'vitest';
import {
  beforeAndAfter,
  changeWithInterval,
  describeLengths,
  roundly,
  targetText,
  withInterval,
} from '../../src/wording/numbers.js';

test.each([
  [3.7e-6, '0.0% (0.0000–0.0004)'],
  [3.8e-9, '0.0% (0.0000000–0.0000004)'],
])('an interval from 0 to %f does not look like certainty', (high, words) => {
  expect(withInterval('rate', { value: 0, low: 0, high })).toBe(words);
});

test.each([
  ['mean', [4.651, 4.62, 4.68], '4.65 (4.62–4.68)'],
  ['mean', [0.00304, 0.003, 0.0031], '0.0030 (0.0030–0.0031)'],
  ['mean', [0.02, 0.0048, 1.9], '0.020 (0.0048–1.90)'],
  ['mean', [0, 0, 0.0038], '0 (0–0.0038)'],
  ['mean', [1.23e-7, 1.1e-7, 1.4e-7], '1.2e-7 (1.1e-7 to 1.4e-7)'],
  ['mean', [-0.001, -0.004, 0.002], '-0.0010 (-0.0040 to 0.0020)'],
  ['mean', [5.0031, 5.003, 5.0032], '5.0031 (5.0030–5.0032)'],
  ['rate', [0.2042, 0.2041, 0.2043], '20.42% (20.41–20.43)'],
])('a %s of %j reads %s', (kind, [value, low, high], words) => {
  expect(withInterval(kind, { value, low, high })).toBe(words);
});

test.each([
  ['rate', [0.517, 0.507, 0.526], '52% (51–53%)'],
  ['rate', [0.1287, 0.126, 0.131], '12.9% (12.6–13.1%)'],
  ['rate', [0.996, 0.98, 0.999], '99.6% (98.0–99.9%)'],
  ['rate', [0, 0, 0.00038], '0% (0–0.04%)'],
  ['rate', [1, 0.886, 1], '100% (89–100%)'],
  ['rate', [2 / 3, 2 / 3, 2 / 3], '67%'],
  ['mean', [1257.3, 1150.2, 1364.4], '1,257 (1,150–1,364)'],
  ['mean', [-0.21, -0.4, 0.02], '-0.2 (-0.4 to 0)'],
  ['mean', [7.5, null, null], '7.5'],
  ['mean', [1.23e-7, 1.1e-7, 1.4e-7], '1.2e-7 (1.1e-7 to 1.4e-7)'],
])('in a sentence, a %s of %j reads %s', (kind, [value, low, high], words) => {
  expect(roundly(kind, { value, low, high })).toBe(words);
});

test('a small change, and its two sides, keep their digits', () => {
  expect(changeWithInterval('mean', { value: 3e-7, low: -1e-8, high: 6e-7 })).toBe(
    '+3.0e-7 (-1.0e-8 to +6.0e-7)',
  );
  expect(changeWithInterval('rate', { value: 2e-5, low: 1e-5, high: 0.012 })).toBe('+0.002 (+0.001 to +1.2)');
  expect(beforeAndAfter('mean', 0.9487, 0.9499)).toEqual(['0.949', '0.950']);
});

test('a target is not rounded into another', () => {
  expect([40, 0.125, 0.003, 0].map((value) => targetText('mean', value))).toEqual([
    '40',
    '0.125',
    '0.003',
    '0',
  ]);
  expect([0.5, 0.0001].map((value) => targetText('rate', value))).toEqual(['50%', '0.01%']);
});

test('one game is not spoken of as every game', () => {
  expect([{ 26: 1 }, { 26: 2 }].map(describeLengths)).toEqual([
    'The one game lasts 26 turns.',
    'Every game lasts 26 turns.',
  ]);
});
