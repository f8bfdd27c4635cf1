import { renameSync, rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runExperiment } from '../../src/index.js';
import { formicary } from '../support/cli.js';
import { scratch, text } from '../support/files.js';

const ANTS = { game: 'ants', runs: 50, turns: 100, board: { population: { ants: 30, beetles: 5 } } };

const withoutScripts = (page) => page.replace(/<script[\s\S]*<\/script>/, '');

test('report builds the same page again from the folder alone, without reading a CSV', async () => {
  const path = scratch();
  await runExperiment({ ...ANTS, sweep: { 'board.rows': [9, 10] } }, { out: path('out') });
  const page = text(path('out/report.html'));
  renameSync(path('out'), path('moved'));
  for (const name of ['report.html', 'runs.csv', 'population.csv']) rmSync(path('moved', name));
  expect(await formicary(['report', path('moved')])).toMatchObject({
    code: 0,
    stdout: `${path('moved/report.html')}\n`,
  });
  expect(text(path('moved/report.html')) === page).toBe(true);
});

test.each([
  ['one run', { runs: 1 }],
  ['0% and 100%', { board: { population: { ants: 3 } } }],
  ['an empty board', { board: { population: { ants: 0 } } }],
  ['no turns', { turns: 0 }],
  ['a sweep that is never decided', { turns: 1, sweep: { 'board.rows': [9, 10], 'board.columns': [9, 10] } }],
  ['a sweep of one value', { sweep: { 'board.rows': [9] } }],
])('the first view of %s has its charts, and no NaN', async (_case, changes) => {
  const path = scratch();
  await runExperiment({ ...ANTS, ...changes }, { out: path() });
  const page = withoutScripts(text(path('report.html')));
  expect(page).toContain('aria-label="How the games stand by turn"');
  expect(page.match(/NaN|undefined|Infinity|null/g)).toBeNull();
});

test('a page whose scenarios have many measures shows fewer of them, to stay under 3 MB', async () => {
  const path = scratch();
  const measures = Object.fromEntries(
    Array.from({ length: 50 }, (_, index) => [`ratio_${index}`, `ants_final / ${index}.7`]),
  );
  const sweep = { 'rules.beetle_starve_after': { from: 1, to: 500 } };
  await runExperiment({ ...ANTS, runs: 3, turns: 5, measures, sweep }, { out: path() });
  expect(statSync(path('report.html')).size).toBeLessThan(3e6);
  expect(text(path('report.html')).match(/shows (\d+) of the 500 scenarios/)?.[1]).toBe('250');
});

test('a page of 6,000 scenarios stays under 3 MB, and says what it leaves out', async () => {
  const path = scratch();
  const sweep = {
    'board.population.ants': { from: 1, to: 60 },
    'board.population.beetles': { from: 1, to: 20 },
    turns: { from: 60, to: 64 },
  };
  await runExperiment({ ...ANTS, runs: 3, sweep }, { out: path() });
  expect(statSync(path('report.html')).size).toBeLessThan(3e6);
  expect(text(path('report.html'))).toMatch(
    /shows 3,000 of the 6,000 scenarios[\s\S]*the first 200 of 6,000 rows/,
  );
});
