import { linkSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { darwin } from '../../src/games/darwin/index.js';
import { readEntrants } from '../../src/studies/tournament/entrants.js';
import { scratch } from '../support/files.js';

const HOPPER = '0: hop\n1: go 0\n';
const SPINNER = '0: right\n1: go 0\n';
const read = (given, skipBroken = false) => readEntrants(darwin, given, skipBroken, () => {});
const names = (given) => read(given).entrants.map(({ name }) => name);

test('a file is entered once and under its own name, however it is reached', () => {
  const path = scratch({ 'class/m.txt': HOPPER, 'class/n.txt': HOPPER });
  symlinkSync('m.txt', path('class/a-link.txt'));
  symlinkSync('class', path('also'));
  linkSync(path('class/n.txt'), path('class/z.txt'));
  const given = [path('class'), path('class/m.txt'), `${path()}/class/../class/m.txt`, path('also/*.txt')];
  expect(names(given)).toEqual(['m', 'n']);
  expect(names(given.toReversed())).toEqual(['m', 'n']);
});

test('results inside a folder of species do not take part, unless they are named', () => {
  const path = scratch({
    'ann.txt': HOPPER,
    'results/bred/manifest.json': '{ "product": "formicary", "format_version": 2, "files": [] }',
    'results/bred/best.txt': HOPPER,
    'results/bred/runs.csv.partial': 'scenario',
    'results/bred-by-hand/ben.txt': HOPPER,
  });
  expect(names([path()])).toEqual(['ann', 'ben']);
  expect(names([path('ann.txt'), path('results/*/best.txt')])).toEqual(['ann', 'best']);
});

test('a built-in species can play itself', () => {
  expect(names(['rover', 'rover'])).toEqual(['rover', 'rover#2']);
});

test('skipped files are told apart from each other and from those that play, and all count as read', () => {
  const files = { 'a/x.txt': 'hop', 'b/x.txt': 'hop', 'b/y.txt': 'hop', 'b/z.txt': 'hop', 'c/z.txt': HOPPER };
  const path = scratch(files);
  expect(read([path(), 'trap'], true)).toMatchObject({
    entrants: [{ name: 'trap' }, { name: 'z' }],
    skipped: ['a/x.txt', 'b/x.txt', 'y.txt', 'b/z.txt'],
    files: Object.keys(files).map((name) => path(name)),
  });
});

test('species given as text play beside files, in any order', () => {
  const path = scratch({ 'class/ann.txt': HOPPER });
  const texts = [
    { name: 'ann', text: 'right\ngo 0' },
    { name: 'zoe', text: SPINNER },
    { name: 'zoe', text: HOPPER },
  ];
  const expected = {
    entrants: [
      { name: 'ann', program: SPINNER },
      { name: 'class/ann', program: HOPPER },
      { name: 'zoe', program: HOPPER },
      { name: 'zoe#2', program: SPINNER },
    ],
    skipped: [],
    files: [path('class/ann.txt')],
    listings: ['ann', 'class/ann', 'zoe', 'zoe#2'].map((species) => expect.objectContaining({ species })),
  };
  expect(read([path('class'), ...texts])).toEqual(expected);
  expect(read([...texts.toReversed(), path('class')])).toEqual(expected);
});

test.each([
  [{ name: 'ann', text: '0: hop' }, /ann, line 1: the program runs past its end/],
  [{ name: 'ann', text: `${HOPPER}#${'x'.repeat(1e6)}` }, /ann: is larger than the limit of 1 MB/],
  [{ text: HOPPER }, /needs a `name` and a `text`/],
])('a text is checked as a file is %#', (entry, message) => {
  expect(() => read([entry, 'trap', 'food'])).toThrow(message);
});
