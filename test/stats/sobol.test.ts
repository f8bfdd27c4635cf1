import { expect, test } from 'vitest';
import { drawSample } from '../../src/experiment/sweep-sample.js';
import { FOLDS, noiseIn } from '../../src/stats/folds.js';
import { Indices } from '../../src/stats/sobol.js';
import { gridEstimator, sampleEstimator } from '../../src/stats/variance-components.js';
import { shareOf } from '../support/drawn.js';
import { drawsFrom } from '../support/draws.js';

const TRIALS = 400;
const LEVELS = [-1, 0, 1];
const GRID = LEVELS.flatMap((a) =>
  LEVELS.flatMap((b) => LEVELS.flatMap((c) => LEVELS.map((d) => [a, b, c, d]))),
);
const GRID_ESTIMATOR = gridEstimator([3, 3, 3, 3]);

/** `playRun()` draws what the scenarios of one run share, and gives the function that plays each of them. */
function indicesOf(estimator, points, runs, playRun) {
  const folds = points.map(() => Array.from({ length: Math.min(runs, FOLDS) }, () => [0, 0]));
  for (let run = 0; run < runs; run++) {
    const play = playRun();
    for (const [at, point] of points.entries()) {
      folds[at][run % FOLDS][0]++;
      folds[at][run % FOLDS][1] += play(point);
    }
  }
  const errors = folds.map((own) => noiseIn(own, 0));
  return new Indices(estimator, {
    means: Float64Array.from(folds, (own) => own.reduce((total, [, sum]) => total + sum, 0) / runs),
    noise: errors[0].map((_, fold) => Float64Array.from(errors, (own) => own[fold])),
  });
}

const covers = ({ low, high }, truth) => low <= truth && truth <= high;

// Each key's variance is 2/3, so the three terms have 8/3, 2/3 and 4/9, of 34/9 in all. The last two keys do nothing.
const surface = ([a, b]) => 2 * a + b + a * b;
const TRUTHS = [
  [{ is: 'alone', factor: 0 }, 24 / 34],
  [{ is: 'total', factor: 1 }, 10 / 34],
  [{ is: 'pair', factors: [0, 1] }, 4 / 34],
  [{ is: 'total', factor: 2 }, 0],
];

test("a grid's indices are exact without noise", () => {
  const indices = new Indices(GRID_ESTIMATOR, { means: Float64Array.from(GRID, surface), noise: [] });
  for (const [part, truth] of TRUTHS) {
    const value = Number(truth.toFixed(6));
    expect(indices.shareOf(part)).toEqual({ value, low: value, high: value });
  }
});

test.each([
  ['each scenario has its own luck, 2 runs', 2, 0, 1],
  ['each scenario has its own luck, 12 runs', 12, 0, 4],
  ['scenarios share their luck, 40 runs', 40, 2, 2],
])("a grid's intervals cover: %s", { tags: 'long' }, async (name, runs, shared, own) => {
  const { normal } = drawsFrom(name);
  const trials = Array.from({ length: TRIALS }, () =>
    indicesOf(GRID_ESTIMATOR, GRID, runs, () => {
      const slopes = GRID[0].map(() => shared * normal());
      return (point) =>
        surface(point) + own * normal() + point.reduce((sum, x, key) => sum + x * slopes[key], 0);
    }),
  );
  const checks = trials
    .flatMap((indices) => TRUTHS.map(([part, truth]) => covers(indices.shareOf(part), truth)))
    .values();
  expect(await shareOf(`grid: ${name}`, TRIALS * TRUTHS.length, () => checks.next().value)).toBeGreaterThan(
    0.94,
  );
});

// Ishigami and Homma's function, with a = 7 and b = 0.1. Its indices are known in closed form.
const ishigami = ([x, y, z]) => Math.sin(x) + 7 * Math.sin(y) ** 2 + 0.1 * z ** 4 * Math.sin(x);
const ISHIGAMI = { alone: [0.3139, 0.4424, 0], total: [0.5576, 0.4424, 0.2437] };

test.each([100, 500])(
  "a sample of %i scenarios covers the indices of Ishigami's function, under noise",
  { tags: 'long' },
  async (size) => {
    const { normal } = drawsFrom(`ishigami ${size}`);
    const factors = ['x', 'y', 'z'].map((key) => [
      { key, values: [], range: { from: -Math.PI, to: Math.PI } },
    ]);
    const checks = Array.from({ length: 100 }, (_, seed) => {
      const { count, blocks, choicesOf } = drawSample(factors, size, String(seed));
      const points = Array.from({ length: count }, (_, at) => choicesOf(at + 1).map(({ value }) => value));
      const indices = indicesOf(
        sampleEstimator(blocks),
        points,
        2,
        () => (point) => ishigami(point) + 2 * normal(),
      );
      return Object.entries(ISHIGAMI).flatMap(([is, truths]) =>
        truths.map((truth, factor) => covers(indices.shareOf({ is, factor }), truth)),
      );
    }).flat();
    const each = checks.values();
    expect(await shareOf(`sample of ${size}`, checks.length, () => each.next().value)).toBeGreaterThan(0.94);
  },
);
