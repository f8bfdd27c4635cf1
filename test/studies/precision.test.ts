import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { runExperiment, scenariosAtCap } from '../../src/index.js';
import { wilsonInterval } from '../../src/stats/intervals.js';
import { WIN_RATE } from '../../src/stats/measures.js';
import { isPrecise, isSurelyPrecise, nextCheck } from '../../src/stats/precision.js';
import { formicary } from '../support/cli.js';
import { differences, rows, scratch } from '../support/files.js';

const SWEEP = {
  game: 'ants',
  turns: 100,
  board: { population: { ants: 30 } },
  sweep: { 'board.population.beetles': [0, 1, 5] },
};

const isKnownTo = (precision, wins, runs) =>
  isPrecise({ runs, sums: { win_rate: [{ size: runs, sum: wins }] } }, [WIN_RATE], precision);

test.each([0.02, 0.2, 0.5])(
  'after an early stop, the interval covers a true rate of %f about 95%% of the time',
  (truth) => {
    const random = seedrandom(`stop ${truth}`);
    let covered = 0;
    for (let trial = 0; trial < 2000; trial++) {
      let [wins, runs] = [0, 0];
      do for (const check = nextCheck(runs, 0.02, 1); runs < check; runs++) wins += Number(random() < truth);
      while (!isKnownTo(0.02, wins, runs));
      const { low, high } = wilsonInterval(wins, runs);
      covered += Number(low <= truth && truth <= high);
    }
    expect(Math.abs(covered / 2000 - 0.95)).toBeLessThan(0.025);
  },
);

test('a steady rate stops at most a quarter past the runs that it needs', () => {
  for (const rate of [0, 0.01, 0.1, 0.3, 0.5, 1]) {
    const isEnough = (runs) => isKnownTo(0.01, rate * runs, runs);
    let [needed, stop] = [1, nextCheck(0, 0.01, 1)];
    while (!isEnough(needed)) needed++;
    while (!isEnough(stop)) stop = nextCheck(stop, 0.01, 1);
    expect(stop / needed).toBeLessThanOrEqual(1.25);
  }
});

test('where no more is planned, every possible count is precise', () => {
  for (const precision of [0.5, 0.1, 0.03]) {
    let runs = 1;
    while (!isSurelyPrecise(runs, precision)) runs++;
    expect(Array.from({ length: runs + 1 }, (_, wins) => isKnownTo(precision, wins, runs))).not.toContain(
      false,
    );
  }
});

test('each scenario ends once its rates are known, at the same run on any workers, with the runs of a fixed count', async () => {
  const path = scratch();
  const results = await runExperiment({ ...SWEEP, precision: 0.02 }, { out: path('one'), workers: 1 });
  await runExperiment({ ...SWEEP, precision: 0.02 }, { out: path('five'), workers: 5, engine: 'typed' });
  await runExperiment({ ...SWEEP, runs: 3000 }, { out: path('fixed') });
  expect(differences(path('one'), path('five'))).toEqual([]);

  const summary = await results.summary();
  for (const { value, low, high } of summary.flatMap((row) => [
    row.survival_rate,
    row.win_rate,
    row.lead_rate,
  ])) {
    expect(Math.max(value - low, high - value)).toBeLessThanOrEqual(0.02);
  }
  const runsOf = (scenario) => summary[2 * (scenario - 1)].runs;
  // A rate of 0 takes 189 runs, and this is the first check after that.
  expect(runsOf(1)).toBe(217);
  expect(rows(path('one/runs.csv'))).toEqual(
    rows(path('fixed/runs.csv')).filter(({ scenario, run }) => run <= runsOf(scenario)),
  );
  expect(await scenariosAtCap(results)).toEqual([]);
});

test('run says which scenarios hit the cap', async () => {
  const path = scratch({ 'e.json': JSON.stringify({ ...SWEEP, precision: 0.02, runs: 500 }) });
  expect((await formicary(['run', path('e.json'), '--out', path('out')])).stdout).toContain(
    'before ±0.02 in scenarios 2 and 3.',
  );
});
