import { expect, test } from 'vitest';
import { narrowTo, scenariosOf } from '../../src/experiment/experiment.js';
import { savedExperiment } from '../../src/experiment/settings/save.js';
import { scrambledHalton } from '../../src/stats/halton.js';
import { scratch } from '../support/files.js';
import { experimentFor } from '../support/scenarios.js';

const ANTS = { game: 'ants', board: { population: { ants: 3, beetles: 3 } } };
const HUGE = {
  'rules.ant_breed_every': { from: 1, to: 1_000_000_000 },
  turns: { from: 10, to: 100_000, step: 10 },
  together: { 'board.rows': [5, 6, 7], 'board.columns': [8, 9, 10] },
};
const GAME = `import { defineGame } from 'formicary';
export default defineGame({ species: ['mice'], rules: { chance: 0.5, size: 2 }, playTurn() {} });`;

const rowsOf = (experiment) => Array.from(scenariosOf(experiment), ({ swept }) => swept);

test('the first points of the sequence fall one to a cell', () => {
  const pointAt = scrambledHalton(3, 'seed');
  const cells = Array.from({ length: 60 }, (_, index) =>
    pointAt(index)
      .map((at, axis) => Math.floor(at * [4, 3, 5][axis]))
      .join(),
  );
  expect(new Set(cells).size).toBe(60);
});

test('a sample of a huge sweep has about that many different scenarios, each one of the sweep', async () => {
  const rows = rowsOf(await experimentFor({ ...ANTS, sample: 500, sweep: HUGE }));
  expect(rows.length).toBeGreaterThan(490);
  expect(rows.length).toBeLessThanOrEqual(500);
  expect(new Set(rows.map(String)).size).toBe(rows.length);
  for (const [breed, turns, height, width] of rows) {
    expect([breed % 1, turns % 10, width - height]).toEqual([0, 0, 3]);
  }
  expect(rows.filter(([breed]) => breed > 5e8).length / rows.length).toBeCloseTo(0.5, 1);
});

test('a larger sample begins with a smaller one, and another seed draws another', async () => {
  const [small, large, other] = await Promise.all(
    [{ sample: 50 }, { sample: 200 }, { sample: 50, seed: 2 }].map(async (more) =>
      rowsOf(await experimentFor({ ...ANTS, sweep: HUGE, ...more })),
    ),
  );
  expect(large.slice(0, small.length)).toEqual(small);
  expect(other[0]).not.toEqual(small[0]);
});

test('a grid that is no larger than the sample is played whole', async () => {
  const { design } = await experimentFor({
    ...ANTS,
    sample: 6,
    sweep: { turns: [1, 2], 'board.rows': [5, 6, 7] },
  });
  expect([design.count, design.blocks]).toEqual([6, undefined]);
});

test('a fraction at an end, or as the default, makes a range continuous, and saving keeps that', async () => {
  const path = scratch({ 'game.ts': GAME });
  const sweep = {
    'rules.chance': { from: 0, to: 1 },
    'rules.size': { from: 1, to: 2.5 },
    turns: { from: 1, to: 3 },
  };
  const experiment = await experimentFor({
    game: path('game.ts'),
    board: { population: { mice: 1 } },
    sample: 200,
    sweep,
  });
  const [chances, sizes, turns] = [0, 1, 2].map((axis) => [
    ...new Set(rowsOf(experiment).map((row) => row[axis])),
  ]);
  expect(turns.sort()).toEqual([1, 2, 3]);
  expect(Math.min(chances.length, sizes.length)).toBeGreaterThan(70);
  expect(sizes.every((size) => size >= 1 && size <= 2.5)).toBe(true);

  const saved = scratch({ 'e.yaml': savedExperiment(experiment, []) })('e.yaml');
  expect(rowsOf(await experimentFor(saved))).toEqual(rowsOf(experiment));
  expect(savedExperiment(narrowTo(experiment, 3), [])).not.toContain('sample');
});

test.each([
  [{ sample: 10 }, /no sweep to sample/],
  [{ sweep: HUGE }, /the limit is 100,000/],
  [{ sample: 10, sweep: { turns: { from: 0.5, to: 9 } } }, /whole number/],
  [{ sample: 10, sweep: { turns: { from: 1, to: 200_000 } } }, /limit of 100,000/],
  [{ sample: 10, sweep: { turns: { from: 1, to: 9000, step: 0.5 } } }, /whole number/],
])('%j is refused', async (settings, message) => {
  await expect(experimentFor({ ...ANTS, ...settings })).rejects.toThrow(message);
});
