import { expect, test } from 'vitest';
import { tournament } from '../../src/index.js';
import { formicary } from '../support/cli.js';
import { ROOT, scratch } from '../support/files.js';
import { inTerminal } from '../support/terminal.js';

const tooWide = ({ stdout, stderr }) => `${stdout}\n${stderr}`.split('\n').filter((line) => line.length > 80);

test.each([
  [['tournament', '--help'], /--skip-broken/],
  [['run', `${ROOT}/experiments/ants-course.yaml`, '--set', 'bogus=1'], /bogus.*`sweep`/s],
])('help and errors fit 80 columns: %s', async (args, expected) => {
  const output = await formicary(args, inTerminal(80));
  expect(output.stdout + output.stderr).toMatch(expected);
  expect(tooWide(output)).toEqual([]);
});

test('a large tournament takes one screen and is listed within it, and a pipe gets every row', async () => {
  const names = Array.from({ length: 16 }, (_, index) => `student${index}`);
  const path = scratch(Object.fromEntries(names.map((name) => [`class/${name}.txt`, 'hop\ngo 0'])));
  const out = `results/${'a-long-name-'.repeat(4)}`;
  await tournament([path('class')], { runs: 1, turns: 1, out: path(out) });
  const args = ['tournament', 'class', '--runs', 1, '--turns', 1, '--out', out];
  const shown = await formicary(args, { cwd: path(), ...inTerminal(80) });
  const piped = await formicary(args, { cwd: path() });
  const listed = await formicary(['list'], { cwd: path(), ...inTerminal(80) });
  expect([...tooWide(shown), ...tooWide(listed)]).toEqual([]);
  expect(shown.stdout.split('\n').length).toBeLessThan(28);
  expect(shown.stdout).toMatch(/4 more.*standings\.csv/);
  expect(piped.stdout.match(/^ +1 +student/gm)).toHaveLength(16);
  expect(listed.stdout).toMatch(new RegExp(`${out}\\n.*finished.*240`));
});
