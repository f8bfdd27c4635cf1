import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findFiles, portablePath } from '../../src/input/find-files.js';
import { scratch } from '../support/files.js';

const folderWith = (...names) => scratch(Object.fromEntries(names.map((name) => [name, ''])));
const found = (pattern, path) => findFiles(pattern, path()).map(portablePath).sort();

test.each(['lv', 'lv/', 'lv/*', 'lv/**', 'lv/*.txt', 'lv/*.TXT', 'lv/*.txt*', 'lv\\*', 'l?'])(
  '%s leaves out clutter and backups, and ignores letter case',
  (pattern) => {
    const clutter = ['a.txt~', '#a.txt#', '~$a.txt', '.a.txt', 'Thumbs.db', '.git/a.txt', 'old~/a.txt'];
    const path = folderWith(...['a.txt', 'B.TXT', ...clutter].map((name) => `lv/${name}`));
    expect(found(pattern, path)).toEqual(['lv/B.TXT', 'lv/a.txt']);
  },
);

test('a backup or a hidden file can still be asked for', () => {
  const path = folderWith('lv/a.txt~', 'lv/.a.txt');
  expect(found('lv/a.txt~', path)).toEqual(['lv/a.txt~']);
  expect(found('lv/.*', path)).toEqual(['lv/.a.txt']);
});

test.each(['lv', 'lv/**', 'lv/**/*.txt'])('%s follows links, but not round a loop', (pattern) => {
  const path = folderWith('lv/a.txt', 'more/b.txt', 'outside.txt');
  symlinkSync('../more', path('lv/linked'));
  symlinkSync('../outside.txt', path('lv/c.txt'));
  symlinkSync('.', path('lv/self'));
  symlinkSync('..', path('lv/up'));
  symlinkSync('../lv', path('more/back'));
  expect(found(pattern, path)).toEqual(['lv/a.txt', 'lv/c.txt', 'lv/linked/b.txt']);
});

test.each(['lv', 'lv/*.txt'])('%s keeps a broken link, for reading to report', (pattern) => {
  const path = folderWith('lv/a.txt');
  symlinkSync('gone.txt', path('lv/b.txt'));
  expect(found(pattern, path)).toEqual(['lv/a.txt', 'lv/b.txt']);
});
