import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { wrapped } from '../../src/cli/screen.js';
import { shortTable, table } from '../../src/cli/table.js';
import { SPREADSHEET_ROWS, tooLongForSpreadsheets } from '../../src/store/spreadsheet-limit.js';
import { scratch } from '../support/files.js';
import { withColumns } from '../support/terminal.js';

const widest = (text) => Math.max(...text.split('\n').map((line) => stringWidth(line)));

test('columns line up whatever the width of a letter', () => {
  const rows = [
    ['name', 'wins'],
    ['王小明', 12],
    ['Zoe\u0308', 3],
  ];
  expect(table(rows).split('\n')).toEqual(['name    wins', '王小明    12', 'Zoe\u0308        3']);
});

test('a narrow terminal gets wrapped headings first, and then further tables', () => {
  const rows = [
    ['scenario', 'rules.beetle_starve', 'wins: ants'],
    [1, 3, '82% (81–83)'],
  ];
  expect(withColumns(36, () => table(rows)).split('\n')).toEqual([
    '          rules.beetle_',
    'scenario         starve   wins: ants',
    '       1              3  82% (81–83)',
  ]);
  const parts = withColumns(29, () => table(rows)).split('\n\n');
  expect(parts.map((part) => part.split('\n').at(-1).trim().split(/ {2,}/))).toEqual([
    ['1', '3'],
    ['1', '82% (81–83)'],
  ]);
});

test('any table fits 80 columns, and loses no word', () => {
  const word = fc.stringMatching(/^[a-z王]{1,12}$/u);
  const cell = fc.array(word, { minLength: 1, maxLength: 12 }).map((words) => words.join(' '));
  const tables = fc
    .integer({ min: 1, max: 9 })
    .chain((length) => fc.array(fc.array(cell, { minLength: length, maxLength: length }), { minLength: 2 }));
  fc.assert(
    fc.property(tables, (cells) => {
      const rows = cells.map((row, index) => [index, ...row]);
      const text = withColumns(80, () => table(rows));
      expect(widest(text)).toBeLessThanOrEqual(80);
      expect(text.match(/[^\s\d]+/g).sort()).toEqual(cells.flat().join(' ').split(' ').sort());
    }),
    { numRuns: 15, seed: 1 },
  );
});

test('a long table is cut in a terminal, and whole in a pipe', () => {
  const rows = [['rank'], ...Array.from({ length: 400 }, (_, index) => [index + 1])];
  const lines = (columns) => withColumns(columns, () => shortTable(rows, 'in all.csv', 10)).split('\n');
  expect(lines(80).slice(10)).toEqual(['  10', 'and 390 more, in all.csv']);
  expect(lines(undefined)).toHaveLength(401);
});

test('wrapping keeps an indent, and never breaks a command', () => {
  expect(wrapped('  one two three\n\nfour', 10)).toBe('  one two\n  three\n\nfour');
  expect(wrapped("To play it: formicary run 'my own/tuned.yaml' --runs 10", 20).split('\n')).toEqual([
    'To play it:',
    "formicary run 'my own/tuned.yaml' --runs 10",
  ]);
  expect(wrapped('See `formicary run --help` for more.', 12)).toBe('See\n`formicary run --help`\nfor more.');
});

test('a CSV file is too long for a spreadsheet from one row past its limit', () => {
  const path = scratch();
  writeFileSync(path('fits.csv'), '1\n'.repeat(SPREADSHEET_ROWS));
  writeFileSync(path('long.csv'), '1\n'.repeat(SPREADSHEET_ROWS + 1));
  writeFileSync(path('long.jsonl'), '1\n'.repeat(SPREADSHEET_ROWS + 1));
  expect(tooLongForSpreadsheets(path())).toEqual(['long.csv']);
});
