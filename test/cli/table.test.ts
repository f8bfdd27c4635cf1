import { expect, test } from 'vitest';
import { table } from '../../src/cli/table.js';

test('columns line up whatever the width of a letter', () => {
  const rows = [
    ['name', 'wins'],
    ['王小明', 12],
    ['Zoe\u0308', 3],
  ];
  expect(table(rows).split('\n')).toEqual(['name    wins', '王小明    12', 'Zoe\u0308        3']);
});
