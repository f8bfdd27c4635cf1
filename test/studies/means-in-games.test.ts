import { describe, expect, test } from 'vitest';
import { estimateIn } from '../../src/experiment/estimates.js';
import { figureNamed } from '../../src/experiment/figure-names.js';
import { playRuns } from '../../src/experiment/play-runs.js';
import { compare, levels, playExperiment, runExperiment, tune } from '../../src/index.js';
import { slotsOf, totalsOf, totalsOfGroups } from '../../src/stats/totals.js';
import { formicary } from '../support/cli.js';
import { shareOf } from '../support/drawn.js';
import { differences, rows, scratch, text } from '../support/files.js';
import { inFits } from '../support/interrupt.js';
import { scenarioFor } from '../support/scenarios.js';
import { saidOfTuned } from '../support/wording.js';

/** Nearly every game is over in a few turns, and about one in 200 lasts ten times as long or more. */
const RARELY_LONG = {
  game: 'ants',
  board: { population: { ants: 3, beetles: 3 } },
  rules: { beetle_starve_after: 3 },
};

const measuresOf = async (experiment) =>
  Object.fromEntries(
    (await playExperiment(experiment, { workers: 1 })).measures.map((row) => [row.measure, row]),
  );

describe('a long game that has not come up', () => {
  test('is allowed for, by every figure whose range is known', { tags: 'long' }, async () => {
    const [trials, size] = [500, 200];
    const measures = { beetles_win_in: 'if winner == "beetles" then decided_turn else 0' };
    const scenario = await scenarioFor({ ...RARELY_LONG, measures });
    const { outcomes } = playRuns(scenario, { firstRun: 1, runs: trials * size });
    const groups = slotsOf({ runs: trials }).map((trial) =>
      slotsOf({ runs: size }).map((run) => trial * size + run),
    );
    const samples = totalsOfGroups(scenario.measures, outcomes, groups);
    const all = totalsOf(scenario.measures, outcomes);
    for (const measure of ['turns_mean', 'final_mean', 'beetles_win_in']) {
      const figure = figureNamed(scenario, { species: 'ants', measure });
      const truth = estimateIn(scenario, all, figure).value;
      const estimates = samples.map((totals) => estimateIn(scenario, totals, figure));
      const covered = await shareOf(`rarely long: ${measure}`, trials, () => {
        const { low, high } = estimates.pop();
        return low <= truth && truth <= high;
      });
      expect(covered).toBeGreaterThan(0.935);
    }
  });

  test('keeps a lucky seed from passing a gate below the true mean of 4.65', async () => {
    const experiment = { ...RARELY_LONG, runs: 200, seed: 127, expect: { turns_mean: { max: 4.4 } } };
    const { expectations } = await playExperiment(experiment, { workers: 1 });
    expect(expectations.unmet).toMatchObject([{ verdict: 'too few runs', estimate: { value: 4.025 } }]);
  });
});

describe("the board's size", () => {
  test("has no part in a user's measure", async () => {
    const path = scratch({
      'game.js': `export default { species: ['a'], playTurn() {}, measures: { hit: (world) => Number(world.chance(0.07)) } };`,
    });
    const measures = { flag: 'if hit > 0 then 1 else 0', left: 'a_final' };
    const on = (side) => ({
      game: path('game.js'),
      runs: 400,
      turns: 1,
      measures,
      board: { rows: side, columns: side, population: { a: 0 } },
    });
    const [small, large] = [await measuresOf(on(2)), await measuresOf(on(64))];
    expect(large).toEqual(small);
    for (const { low, high } of [large.hit, large.flag])
      expect([low > 0.02, high < 0.13]).toEqual([true, true]);
  });

  test("has none in Darwin's populations, which are at most its creatures", async () => {
    const experiment = { game: 'darwin', runs: 200, board: { population: { food: 45, rover: 45 } } };
    const [food, rover] = (await playExperiment(experiment, { workers: 1 })).summary.map(
      (row) => row.final_mean,
    );
    expect(food.high - food.value).toBeLessThan(2);
    expect(rover.high).toBeLessThanOrEqual(90);
  });

  test("bounds a level's ants by that level's own squares", async () => {
    const out = scratch()('out');
    const inline = { small: 'B.\n', large: `B${'.'.repeat(49)}\n` };
    const experiment = { game: 'ants', runs: 100, inline, board: { files: ['small', 'large'], jitter: 1 } };
    const gate = { expect: { 'ants.final_mean@small': { max: 0.1 } } };
    await runExperiment({ ...experiment, ...gate }, { out, workers: 1 });
    const highs = rows(out, 'boards.csv')
      .filter(({ species }) => species === 'ants')
      .map((row) => [row.board, row.final_mean_high]);
    // The squares × z² / (100 + z²).
    expect(Object.fromEntries(highs)).toEqual({ small: '0.073987', large: '1.849675' });
    expect((await playExperiment({ ...experiment, ...gate }, { workers: 1 })).expectations.holds).toBe(true);
  });
});

describe('a measure near 1e-7', () => {
  const SMALL = {
    game: 'ants',
    runs: 300,
    turns: 30,
    board: { population: { ants: 8, beetles: 3 } },
    measures: { plain: 'ants_peak', tiny: 'ants_peak * 1e-8' },
  };
  const SWEPT = { ...SMALL, sweep: { 'board.population.ants': [6, 10], 'rules.ant_breed_every': [3, 4] } };
  const expectScaled = (tiny, plain, columns) => {
    for (const column of columns) expect(tiny[column] / 1e-8 / plain[column], column).toBeCloseTo(1, 4);
  };

  test('has the figures and effects of the same measure in larger units, after any stop or reuse', async () => {
    const path = scratch();
    const results = await runExperiment(SWEPT, { out: path('whole'), workers: 1 });
    const [, plain, tiny] = rows(path('whole/measures.csv'));
    expectScaled(tiny, plain, ['mean', 'low', 'high', 'sd', 'min', 'max']);
    const effectsOn = (name) =>
      results
        .effects()
        .effects.filter(({ measure }) => measure === name)
        .map(({ alone, total }) => [alone, total]);
    expect(effectsOn('tiny')).toEqual(effectsOn('plain'));
    expect(text(path('whole/report.html'))).toMatch(/\de-7<br><small>\d\.\de-7 to /);

    await inFits(
      (stop) => runExperiment(SWEPT, { ...stop, out: path('fits'), workers: 2, engine: 'typed' }),
      2,
    );
    await runExperiment(SWEPT, { runs: 77, out: path('few'), workers: 1 });
    await runExperiment(SWEPT, { reuse: path('few'), out: path('reused'), workers: 1 });
    expect([differences(path('fits'), path('whole')), differences(path('reused'), path('whole'))]).toEqual([
      [],
      [],
    ]);
  });

  test('is compared as that one is, from runs.csv or played again', async () => {
    const path = scratch();
    await runExperiment(SMALL, { out: path('a'), workers: 1 });
    const b = { ...SMALL, rules: { ant_breed_every: 4 } };
    await runExperiment(b, { out: path('b'), workers: 1 });
    await runExperiment({ ...b, output: { runs: false } }, { out: path('rowless'), workers: 1 });
    await compare(path('a'), path('rowless'), { out: path('played'), workers: 1 });
    const { stdout } = await formicary(['compare', path('a'), path('b'), '--out', path('read')]);
    const [plain, tiny] = rows(path('read/comparison.csv')).slice(-2);
    expectScaled(tiny, plain, ['a', 'b', 'difference', 'difference_low', 'difference_high']);
    expect(stdout).toMatch(/^tiny +\d\.\de-7 +\d\.\de-7 +-\d\.\de-7 \(/m);
    expect(text(path('played/comparison.csv'))).toBe(text(path('read/comparison.csv')));
  });

  test('can be a target', async () => {
    const path = scratch();
    const tuned = await tune(SWEPT, { targets: { tiny: 1e-9 }, runs: 300, out: path('tuned'), workers: 1 });
    expect(tuned.reached).toBe(false);
    expect(saidOfTuned(tuned)).toMatch(/1\.5e-11 of 1(\.0)?e-9/);
    const goal = { by: 'tiny', from: 2e-7, to: 6e-7, count: 3, tolerance: 1e-7, generations: 1 };
    expect((await levels(SMALL, { ...goal, out: path('levels'), workers: 1 })).tolerance).toBe(1e-7);
    expect(rows(path('levels/levels.csv')).map(({ target }) => target)).toEqual(['2e-7', '4e-7', '6e-7']);
  });
});
