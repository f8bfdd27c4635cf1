import { expect, test } from 'vitest';
import { parseSource, readSource } from '../../src/experiment/settings/raw-settings.js';
import { scratch } from '../support/files.js';

const read = (text) => parseSource({ name: 'e.yaml', text }).data;
const repeated = (count, piece) => Array.from({ length: count }, (_, index) => piece(index)).join('');
const readWindows1252 = (text) =>
  readSource(scratch({ 'e.yaml': Buffer.from(text, 'latin1') })('e.yaml')).data;

test.each([
  ['runs: &n 1e3\nseed: *n', { runs: 1000, seed: '1e3' }],
  ['seed: &n 1e3\nruns: *n', { runs: 1000, seed: '1e3' }],
  ['a: &n 12345678901234567890123\nseed: *n', { a: 1.2345678901234568e22, seed: '12345678901234567890123' }],
  ['a: &n 1\nb: &l [*n]\nc: &n 2\nd: *l\ne: *n', { a: 1, b: [1], c: 2, d: [1], e: 2 }],
  ['seed: 0,45', { seed: '0,45' }],
  ['expect: { a: { min: 0.45,max: 1.125 } }', { expect: { a: { min: 0.45, max: 1.125 } } }],
  ['rules: { gain: 1.125 }', { rules: { gain: 1.125 } }],
  ['a: [0,1,2]\nb: [1,2, 3]\nc: 10,000', { a: [0, 1, 2], b: [1, 2, 3], c: '10,000' }],
  ['{"constructor": null, "a": []}', { constructor: null, a: [] }],
  ['', null],
])('reads %j', (text, data) => {
  expect(read(text)).toEqual(data);
});

test.each([
  ['a: 1\nexpect: { a: { min: 0,45 } }', /line 2: `0,45` looks like a number with a decimal comma/],
  ['expect: { a: { min: 45,5%, max: 1 } }', /`45,5%` looks like a number with a decimal comma/],
  ['precision: 0,010', /`0,010` looks like a number with a decimal comma/],
  ['a: [0,1, 0,25]', /`0,1` looks like a number with a decimal comma/],
  ['a: { ants: 1,500 }', /`1,500` looks like part of a number with a thousands separator/],
  ['rules: { gain: 2.000 }', /`2.000` looks like part of a number with a thousands separator/],
  ['a: 1\nb: 2\n"a": 3', /line 3: not valid YAML: Map keys must be unique/],
  ['```yaml\na: 1\n```', /line 1: .*Markdown code fence/],
  ['{\n  // mine\n  "a": 1 }', /line 2: .*\/\/ does not start a comment/],
  ['a: 1\n---\nb: 2', /line 2: .*multiple documents/],
])('refuses %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test.each([
  ['a name', 'species:\n  Zoë: z.txt'],
  ['a seed', 'game: ants\nseed: café'],
  ['a path', 'board:\n  files: ["été/*.txt"]'],
  ['an alias', 'a: &café 1\nb: *cafè'],
  ['an indent', 'board:\n\u00a0\u00a0- ]'],
])('%s that is not UTF-8 is refused by its line', (_what, text) => {
  expect(() => readWindows1252(text)).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(/line 2: .*not valid UTF-8/),
      hint: 'Save the file as UTF-8.',
    }),
  );
});

test('a comment need not be UTF-8', () => {
  expect(readWindows1252('# Zoë\nruns: 5 # café')).toEqual({ runs: 5 });
});

const TOO_LONG = /line \d+: an experiment is limited to 10,000 keys, 110,000 values and 200,000 lines/;
const TOO_DEEP = /line \d+: this is nested past the limit of 20 levels/;

test.each([
  ['many keys', () => repeated(10_001, (index) => `k${index}: 1\n`), TOO_LONG],
  ['many lists', () => `a: [${'[],'.repeat(10_001)}]`, TOO_LONG],
  ['a long list', () => `a: [${'1,'.repeat(400_000)}]`, TOO_LONG],
  ['many lines', () => '\n'.repeat(900_000), TOO_LONG],
  [
    'aliases of aliases',
    () => `a0: &a0 1\n${repeated(18, (n) => `a${n + 1}: &a${n + 1} [*a${n},*a${n}]\n`)}`,
    TOO_LONG,
  ],
  ['aliases of a long text', () => `a: &a ${'x'.repeat(400_000)}\nb: [*a, *a]`, TOO_LONG],
  ['open brackets', () => '['.repeat(900_000), TOO_DEEP],
  ['nested dashes', () => '- '.repeat(400_000), TOO_DEEP],
  ['an alias inside itself', () => 'a: &a [*a]', TOO_DEEP],
])('stops at a limit on %s', (_shape, text, message) => {
  expect(() => read(text())).toThrow(message);
});

test('reads 12,000 aliases, and a list with a value for every scenario', { tags: 'long' }, () => {
  expect(read(`a: &a 7\nb: [${'*a,'.repeat(12_000)}]`).b).toEqual(Array(12_000).fill(7));
  expect(read(`a:\n${repeated(100_000, (index) => `- ${index}\n`)}`).a).toHaveLength(100_000);
});
