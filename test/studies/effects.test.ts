import { expect, test } from 'vitest';
import { scenariosOf } from '../../src/experiment/experiment.js';
import { Results, runExperiment } from '../../src/index.js';
import { FOLDS } from '../../src/stats/folds.js';
import { WIN_RATE } from '../../src/stats/measures.js';
import { effectsOf } from '../../src/studies/run/effects.js';
import { formicary } from '../support/cli.js';
import { shareOf } from '../support/drawn.js';
import { drawsFrom } from '../support/draws.js';
import { differences, ROOT, rows, scratch, text } from '../support/files.js';
import { experimentFor } from '../support/scenarios.js';

const ANTS = { game: 'ants', turns: 60, board: { population: { ants: 30, beetles: 5 } } };
const ISHIGAMI = `import { defineGame } from 'formicary';
export default defineGame({
  species: ['dots'],
  rules: { x: 0.5, y: 0.5, z: 0.5, idle: 0.5 },
  playTurn() {},
  measures: {
    height: ({ rules: { x, y, z } }) => Math.sin(x) + 7 * Math.sin(y) ** 2 + 0.1 * z ** 4 * Math.sin(x),
  },
});`;

test("Ishigami's function, as a user's game, has its published indices, and an idle key has none", {
  tags: 'long',
}, async () => {
  const range = { from: -Math.PI, to: Math.PI };
  const sweep = Object.fromEntries(['x', 'y', 'z', 'idle'].map((rule) => [`rules.${rule}`, range]));
  const board = { rows: 1, columns: 1, population: { dots: 1 } };
  const path = scratch({
    'game.ts': ISHIGAMI,
    'e.json': JSON.stringify({ game: 'game.ts', runs: 2, turns: 0, board, sample: 2000, sweep }),
  });
  const { stdout } = await formicary(['run', path('e.json'), '--out', path('out'), '--workers', '1']);
  const found = rows(path('out/effects.csv')).filter(({ measure }) => measure === 'height');
  const published = { alone: [0.3139, 0.4424, 0, 0], total: [0.5576, 0.4424, 0.2437, 0] };
  for (const [index, truths] of Object.entries(published)) {
    for (const [key, truth] of truths.entries()) {
      const [value, low, high] = ['', '_low', '_high'].map((end) => Number(found[key][index + end]));
      expect(Math.abs(value - truth)).toBeLessThan(0.06);
      expect(low <= truth && truth <= high).toBe(true);
    }
  }
  expect(Number(found[3].total_high)).toBeLessThan(0.01);
  expect(stdout).toMatch(/height +rules\.x/);
  const page = text(path('out/report.html'));
  expect(page).toContain('the effect of “x” depends on “z”');
  expect(page).toContain('height against Idle');
});

test('effects are the same bytes on any workers and after reuse, and say why they are unknown', async () => {
  const path = scratch();
  const sampled = {
    ...ANTS,
    runs: 9,
    sample: 40,
    sweep: { turns: [1, 100], 'rules.beetle_starve_after': { from: 2, to: 60 } },
  };
  const results = await runExperiment(sampled, { out: path('one'), workers: 1 });
  await runExperiment({ ...sampled, runs: 4, sample: 20 }, { out: path('less'), workers: 1 });
  await runExperiment(sampled, { out: path('reused'), workers: 2, reuse: path('less') });
  expect(differences(path('one'), path('reused'))).toEqual([]);
  const of = (name) => results.effects().effects.find(({ measure }) => measure === name);
  expect(of('ants.win_share')).toMatchObject({
    total: { value: null },
    reason: expect.stringMatching(/unknown in scenarios/),
  });
  expect(of('undecided_rate').total.value).toBeGreaterThan(0.5);
});

test('one run cannot show its own noise, but an exact scenario has none', async () => {
  const sweep = { turns: [1, 50], 'rules.beetle_starve_after': [2, 9] };
  const lengthIn = async (settings) =>
    (await runExperiment({ ...settings, sweep }, { out: scratch()('out'), workers: 1 }))
      .effects()
      .effects.find(({ measure }) => measure === 'turns_mean');
  expect((await lengthIn({ ...ANTS, runs: 1 })).reason).toMatch(/two runs/);
  const { total } = await lengthIn({
    game: 'ants',
    board: { files: 'a' },
    inline: { a: 'a.........\n..........\n.........B\n' },
  });
  expect(total.low).toBeGreaterThan(0);
  expect(total.low).toBe(total.high);
});

test('scenarios that were played in format 1 give the reason instead of indices', async () => {
  const resultAt = await Results.open(`${ROOT}/test/fixtures/format-1/sweep`).index();
  const records = [(await resultAt(1)).record, (await resultAt(2)).record];
  const experiment = await experimentFor({ ...ANTS, sweep: { turns: [1, 2], 'board.rows': [9] } });
  const { effects } = await effectsOf(experiment, records);
  expect(effects[0]).toMatchObject({ total: { value: null }, reason: expect.stringMatching(/--overwrite/) });
});

/** What is found of the first species' win rate, if `chanceOf(swept)` is its truth. `luck` is shared by a run's scenarios. */
async function findingsOn(name, keys, chanceOf, luck) {
  const { random } = drawsFrom(name);
  const sweep = Object.fromEntries(
    ['turns', 'board.rows', 'board.columns', 'rules.ant_breed_every']
      .slice(0, keys)
      .map((key) => [key, [9, 10, 11]]),
  );
  const loaded = await experimentFor({ ...ANTS, sweep });
  const experiment = { ...loaded, measures: [WIN_RATE], species: loaded.species.slice(0, 1) };
  const points = Array.from(scenariosOf(loaded), ({ swept }) => swept.map((value) => value - 10));
  return async () => {
    const draws = Array.from({ length: FOLDS }, () => Array.from({ length: 5 }, random));
    const tallies = points.map((point) => {
      const wins = draws.map(
        (shared) => shared.filter((draw) => (random() < luck ? draw : random()) < chanceOf(point)).length,
      );
      const sums = { win_rate: [{ size: 5 * FOLDS, sum: wins.reduce((sum, count) => sum + count) }] };
      return { totals: { runs: 5 * FOLDS, sums }, folds: wins.map((count) => [5, count]) };
    });
    return (await effectsOf(experiment, tallies)).effect_findings[0];
  };
}

test.each([
  ['two equal keys', 2, ([a, b]) => 0.5 + 0.2 * (a + b), 0],
  ['four equal keys, with shared luck', 4, (point) => 0.5 + 0.1 * point.reduce((a, b) => a + b), 0.5],
  ['no key does anything', 3, () => 0.3, 0.5],
])(
  'no key is said to matter most, or to interact: %s',
  { tags: 'long' },
  async (name, keys, chanceOf, luck) => {
    const find = await findingsOn(name, keys, chanceOf, luck);
    const findings = [];
    for (let trial = 0; trial < 400; trial++) findings.push(await find());
    const share = (claim, isMade) => {
      const each = findings.values();
      return shareOf(`${claim}: ${name}`, findings.length, () => isMade(each.next().value));
    };
    expect(await share('matters most', (found) => found?.top_keys.length === 1)).toBeLessThanOrEqual(0.05);
    expect(await share('interaction', (found) => Boolean(found?.interaction))).toBeLessThanOrEqual(0.05);
  },
);

test('a key that explains ten times as much as the next is found', { tags: 'long' }, async () => {
  const find = await findingsOn('ten times', 3, ([a, b]) => 0.5 + 0.3 * a + 0.095 * b, 0.5);
  expect(
    await shareOf('matters most: found', 100, async () => (await find()).top_keys.join() === 'turns'),
  ).toBeGreaterThan(0.95);
});
