import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BUILT_IN_SPECIES } from '../../src/games/darwin/built-in-species.js';
import { tournament } from '../../src/index.js';
import { formicary } from '../support/cli.js';
import { differences, rows, scratch, text } from '../support/files.js';
import { inFits } from '../support/interrupt.js';

const ROVER = BUILT_IN_SPECIES[2].program;

test('two copies of one program score exactly the same, and are named apart', async () => {
  const path = scratch({ 'ann/rover.txt': ROVER, 'zoe/rover.txt': ROVER, 'zoe/spinner.txt': 'right\ngo 0' });
  const { standings, pairings } = await tournament([path('zoe'), 'trap', 'rover', path('ann/rover.txt')], {
    runs: 30,
    out: path('out'),
  });
  const copies = standings.filter(({ species }) => species.endsWith('rover'));
  expect(standings.map(({ species }) => species).sort()).toEqual([
    'ann/rover',
    'rover',
    'spinner',
    'trap',
    'zoe/rover',
  ]);
  expect(new Set(copies.map(({ rank, score }) => JSON.stringify([rank, score]))).size).toBe(1);
  expect(copies[0].worst_rank - copies[0].best_rank).toBeGreaterThanOrEqual(2);
  expect(standings.at(-1)).toMatchObject({ species: 'spinner', rank: 5, best_rank: 5 });
  expect(
    pairings.find(({ species, opponent }) => species === 'rover' && opponent === 'zoe/rover').score.value,
  ).toBe(0.5);
});

test("a score is the games' mean, and its interval takes a board's two games as one", async () => {
  const path = scratch();
  await tournament(['rover', 'trap'], { out: path() });
  const games = rows(path('runs.csv'));
  const points = games.map(
    ({ species_final, opponent_final }) => (1 + Math.sign(species_final - opponent_final)) / 2,
  );
  const byBoard = Array.from({ length: 100 }, (_, board) => (points[2 * board] + points[2 * board + 1]) / 2);
  const mean = byBoard.reduce((sum, score) => sum + score) / 100;
  const margin =
    1.984217 * Math.sqrt(byBoard.reduce((sum, score) => sum + (score - mean) ** 2, 0) / 99 / 100);
  const expected = { species: 'rover', score: mean.toFixed(6), score_low: (mean - margin).toFixed(6) };
  expect(rows(path('pairings.csv'))).toMatchObject([expected]);
  expect(rows(path('standings.csv'))).toContainEqual(expect.objectContaining(expected));
});

test('replay plays any game, and a board comes twice with the sides swapped', async () => {
  const path = scratch();
  await tournament(['rover', 'trap', 'food'], { runs: 3, turns: 20, out: path() });
  const replay = (...args) => formicary(['replay', path(), '--scenario', 3, ...args]);
  const [first, second, game] = await Promise.all([replay(5, '--board'), replay(6, '--board'), replay(6)]);
  expect(second.stdout).toBe(first.stdout.replace(/^[rt]/gm, (letter) => (letter === 'r' ? 't' : 'r')));
  const lastFrame = game.stdout.split(/Turn = \d+/).at(-1);
  expect(lastFrame.split('r').length - 1).toBe(Number(rows(path('runs.csv')).at(-1).species_final));
});

test('the files are the same on any workers and engine, in any order, and after being stopped', async () => {
  const path = scratch();
  await tournament(['food', 'hopper', 'rover', 'trap'], { workers: 1, out: path('whole') });
  await inFits((options) =>
    tournament(['trap', 'rover', 'hopper', 'food'], {
      ...options,
      workers: 3,
      engine: 'typed',
      out: path('fits'),
    }),
  );
  expect(differences(path('fits'), path('whole'))).toEqual([]);
});

test('broken files are all listed before play, and --skip-broken goes on without them', async () => {
  const path = scratch({
    'class/a.txt': 'hop\nfly',
    'class/b.txt': ROVER,
    'class/c.txt': 'go 0',
    'class/=d.txt': 'left\ngo 0',
  });
  const args = ['tournament', 'class', 'rovr', '--runs', 5, '--out', 'out'];
  const refused = await formicary(args, { cwd: path() });
  expect(refused).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a.txt, line 2[\s\S]*c.txt, line 1[\s\S]*rovr: there is no such file/),
  });
  expect(existsSync(path('out'))).toBe(false);

  const { code, stdout, stderr } = await formicary([...args, '--skip-broken'], { cwd: path() });
  expect(code).toBe(0);
  expect(stderr).toMatch(/left out class.a.txt[\s\S]*10 games to play. Estimated time/);
  expect(text(path('out/report.html'))).toContain('Left out, as broken: a.txt, c.txt and rovr.');
  expect(stdout).toMatch(/15×15.* 10 creatures.* 500 turns.* 5 boards/);
  expect(rows(path('out/standings.csv')).map(({ species }) => species)).toEqual(['b', "'=d"]);
});
