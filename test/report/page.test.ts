import { renameSync, rmSync, statSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { levels, runExperiment, tournament, tune } from '../../src/index.js';
import { formicary } from '../support/cli.js';
import { rows, scratch, text } from '../support/files.js';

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

test('a heat map does not shade a share of wins where most games are undecided', async () => {
  const path = scratch();
  const sweep = { turns: [30, 40, 300], 'board.rows': [9, 10] };
  await runExperiment({ ...ANTS, runs: 40, sweep }, { out: path() });
  const { document } = parseHTML(text(path('report.html')));
  const shades = rows(path(), 'summary.csv')
    .filter(({ species, win_share }) => species === 'ants' && win_share && Number(win_share) !== 0.5)
    .map(({ scenario, undecided_rate }) => ({
      isDecided: undecided_rate <= 0.5,
      isShaded: document
        .querySelector(`#overview a[href="#scenario-${scenario}"]`)
        .outerHTML.includes('fill-opacity="0.'),
    }));
  expect(new Set(shades.map(({ isDecided }) => isDecided)).size).toBe(2);
  for (const { isDecided, isShaded } of shades) expect(isShaded).toBe(isDecided);
  expect(document.querySelector('#overview figcaption').textContent).toMatch(
    /A grey cell cannot be judged.* In \d of the cells, fewer than 30 games are decided/,
  );
});

test('a logarithmic axis labels each swept value', async () => {
  const path = scratch();
  await runExperiment({ ...ANTS, runs: 2, sweep: { turns: [5, 10, 30, 1000] } }, { out: path() });
  const { document } = parseHTML(text(path('report.html')));
  const labels = document.querySelectorAll('#overview .for-wide [aria-label="x-axis tick label"] text');
  expect([...labels].map(({ textContent }) => textContent)).toEqual(['5', '10', '30', '1000']);
});

test('the chart of effects has one row for a key, with its total and what it does alone', async () => {
  const path = scratch();
  const sweep = { 'rules.beetle_starve_after': [4, 7], 'board.rows': [9, 10] };
  await runExperiment({ ...ANTS, sweep }, { out: path() });
  const { document } = parseHTML(text(path('report.html')));
  const chart = document.querySelector('svg[aria-label="Share of the variation"]');
  const counts = ['[aria-label=text] text', 'circle'].map((part) => chart.querySelectorAll(part).length);
  expect(counts).toEqual([2, 4]);
});

test("the studies' pages answer in words, and a tournament's says when it holds the programs", async () => {
  const path = scratch();
  const answerOf = (name) => parseHTML(text(path(name, 'report.html'))).document.querySelector('.answer');
  const options = (name) => ({ out: path(name), workers: 1 });
  const targets = { 'ants.win_share': 0.3, turns_mean: 50 };
  const sweep = { 'rules.beetle_starve_after': [5] };
  await tune({ ...ANTS, sweep }, { targets, tolerance: 0.3, runs: 500, ...options('tune') });
  expect(answerOf('tune').textContent).toMatch(
    /starve.* 5 turns.*share of wins for ants .* 30 points .*length of a game .* 15 turns/,
  );
  await levels(ANTS, {
    by: 'turns_mean',
    from: 40,
    to: 60,
    count: 2,
    tolerance: 20,
    generations: 1,
    ...options('levels'),
  });
  expect(answerOf('levels').textContent).toMatch(/length of a game from 40\b.* 60\b.* 20 turns/);
  await tournament(['food', 'trap'], { runs: 1, turns: 5, withPrograms: true, ...options('class') });
  expect(answerOf('class').nextElementSibling.textContent).toMatch(
    /forward this page: it holds the entrants' programs/,
  );
});

test('a page whose scenarios have many measures shows fewer of them, to stay under 3 MB', {
  tags: 'long',
}, async () => {
  const path = scratch();
  const measures = Object.fromEntries(
    Array.from({ length: 50 }, (_, index) => [`ratio_${index}`, `ants_final / ${index}.7`]),
  );
  const sweep = { 'rules.beetle_starve_after': { from: 1, to: 500 } };
  await runExperiment({ ...ANTS, runs: 3, turns: 5, measures, sweep }, { out: path() });
  expect(statSync(path('report.html')).size).toBeLessThan(3e6);
  expect(text(path('report.html')).match(/shows (\d+) of the 500 scenarios/)?.[1]).toBe('250');
});

test('a page of 6,000 scenarios stays under 3 MB, and says what it leaves out', {
  tags: 'long',
}, async () => {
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
