import { describe, expect, test } from 'vitest';
import { readAntsBoard, writeAntsBoard } from '../../src/games/ants/board-file.js';
import { BUILT_IN_SPECIES } from '../../src/games/darwin/built-in-species.js';
import { readCases } from '../../src/games/darwin/case-file.js';
import { writeCase } from '../../src/games/darwin/course-format.js';

describe('an Ants board', () => {
  const read = (text) => writeAntsBoard(readAntsBoard({ name: 'x.txt', text }, { rows: 3, columns: 4 }));

  test.each([
    ['with spaces takes the given size, and its leading blank lines are rows', '\n aB', '....\n.aB.\n....\n'],
    ['with no-break spaces', '\u00a0a\u00a0B', '.a.B\n....\n....\n'],
    ['with dots has the size it shows, whatever surrounds it', '\na.\n.B \t\n\n', 'a.\n.B\n'],
    ['with old Mac line ends', 'a.\r.B\r', 'a.\n.B\n'],
    ['of blank lines has no creatures', '\n', '....\n....\n....\n'],
  ])('%s', (_form, text, clean) => {
    expect(read(text)).toBe(clean);
  });

  test.each([
    ['', /line 1: is empty/],
    ['a..\n.B', /line 2: this row has 2 squares and the first has 3/],
    ['a.\n\n.B', /line 2: this row has 0 squares/],
    ['a . B', /line 1, column 2: a space in a board drawn with dots/],
    ['\n\n\n a', /line 4, column 2: `a` is outside 3×4/],
    ['a🐜', /line 1, column 2: `🐜` is neither/],
    ['.'.repeat(2001), /1×2001 is past the limit/],
  ])('refuses %#', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe('a Darwin case', () => {
  const read = (text) => readCases({ name: 'x.txt', text }, BUILT_IN_SPECIES, () => {});

  test('may stand on one line, and a later creature replaces an earlier one', () => {
    const [{ board, turns }] = read('1 2 2 3 f 1 1 n h 0 0 East r 1 1 w 5 1');
    expect(writeCase(board, BUILT_IN_SPECIES, turns)).toBe('1\n\n2 2\n2\nh 0 0 e\nr 1 1 w\n5 1\n');
  });

  test.each([
    ['', /line 1: the file ends where the number of cases should be/],
    ['2\n2 2\n0\n1 1', /line 4: the file announces 2 cases and ends after 1/],
    ['1\n2 2\n1\nf 0 0 n\nf 0 1 n\n1 1', /line 5: 1 creature was announced and more are given/],
    ['1\n2 2\n1\nz 0 0 n\n1 1', /line 4: `z` is not a species' letter/],
    ['1\n2 2\n1\nf 0 0 up\n1 1', /line 4: `up` is not a facing/],
    ['1\n2 2\n1\nf -1 0 n\n1 1', /line 4: `-1` stands where a row should be/],
    ['1\n0 2\n0\n1 1', /line 2: a board cannot have 0 rows/],
    ['1\n2 2\n0\n100001 1', /line 4: 100001 turns is past the limit/],
  ])('refuses %#', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
