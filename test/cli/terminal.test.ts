import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { Results, tournament } from '../../src/index.js';
import { runAnswerOf } from '../../src/studies/run/answer.js';
import { formicary } from '../support/cli.js';
import { ROOT, scratch, text } from '../support/files.js';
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

test('a large tournament takes one screen and is listed within it, and a pipe gets every row', {
  tags: 'long',
}, async () => {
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

test('a large sweep answers first and shows its telling rows, and a pipe gets every row', async () => {
  const sweep = {
    'rules.beetle_starve_after': { from: 2, to: 9 },
    'rules.beetle_breed_every': [6, 7, 8, 9, 10],
  };
  const settings = { game: 'ants', runs: 100, board: { population: { ants: 30, beetles: 5 } }, sweep };
  const path = scratch({ 'e.yaml': JSON.stringify(settings) });
  const args = ['run', 'e.yaml', '--out', 'out'];
  const piped = await formicary(args, { cwd: path() });
  const shown = await formicary(args, { cwd: path(), ...inTerminal(80) });
  const numbersIn = ({ stdout }) => stdout.match(/^ +\d+(?= )/gm).map(Number);
  const { featured } = await runAnswerOf(Results.open(path('out')));
  expect(numbersIn(piped)).toHaveLength(40);
  expect(numbersIn(shown)).toHaveLength(8);
  expect(numbersIn(shown)).toContain(featured);
  expect(shown.stdout).toMatch(/8 most telling of 40.*summary\.csv/);
  expect(shown.stdout.split('\n').length).toBeLessThan(30);
  expect(tooWide(shown)).toEqual([]);
  const onPage = parseHTML(text(path('out/report.html'))).document.querySelectorAll('.answer p');
  expect(piped.stdout.trim().split('\n\n')[0].split('\n')).toEqual(
    [...onPage].map((each) => each.textContent),
  );
});
