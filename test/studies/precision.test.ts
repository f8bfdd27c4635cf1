import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { impreciseRates, runExperiment, scenariosAtCap } from '../../src/index.js';
import { wilsonInterval } from '../../src/stats/intervals.js';
import { WIN_SHARE } from '../../src/stats/measures.js';
import { isPrecise, isSurelyPrecise, isWithin, nextCheck, reachOf } from '../../src/stats/precision.js';
import { formicary } from '../support/cli.js';
import { shareOf } from '../support/drawn.js';
import { drawsFrom } from '../support/draws.js';
import { differences, rows, scratch, text } from '../support/files.js';

const SWEEP = {
  game: 'ants',
  turns: 100,
  board: { population: { ants: 30 } },
  sweep: { 'board.population.beetles': [0, 1, 5] },
};

const isKnownTo = (precision, wins, runs, known = runs) =>
  isPrecise({ runs, sums: { win_share: [{ size: known, sum: wins }] } }, [WIN_SHARE], precision);

test.each([0.02, 0.2, 0.5])(
  'after an early stop, the interval covers a true rate of %f about 95%% of the time',
  { tags: 'long' },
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

test('where no more is planned, every possible count is precise, in however few runs it is known', () => {
  for (const precision of [0.5, 0.2]) {
    let runs = 1;
    while (!isSurelyPrecise(runs, precision)) runs++;
    for (let known = 0; known <= 200; known++) {
      for (let wins = 0; wins <= known; wins++) expect(isKnownTo(precision, wins, runs, known)).toBe(true);
    }
  }
});

test.each([
  [0.5, 0.5],
  [0.05, 0.9],
  [0.012, 0.5],
])(
  'where %f of games are decided, a share of wins of %f is known as well as is claimed',
  { tags: 'long' },
  async (decided, truth) => {
    const { binomial } = drawsFrom(`share ${decided}`);
    const missed = await shareOf(`known to ±0.05, ${decided} decided`, 2000, () => {
      let [wins, known, runs] = [0, 0, 0];
      do {
        const more = nextCheck(runs, 0.05, 1) - runs;
        const ended = binomial(more, decided);
        [wins, known, runs] = [wins + binomial(ended, truth), known + ended, runs + more];
      } while (!isKnownTo(0.05, wins, runs, known));
      return isWithin({ size: known, sum: wins }, 0.05) && Math.abs(wins / known - truth) > 0.05;
    });
    expect(missed).toBeLessThanOrEqual(0.05);
  },
);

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
    row.win_share,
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

test('run says which rates the cap cut short, and where', async () => {
  const path = scratch({ 'e.json': JSON.stringify({ ...SWEEP, precision: 0.02, runs: 500 }) });
  const { stdout } = await formicary(['run', path('e.json'), '--out', path('out')]);
  expect(stdout.replace(/\s+/g, ' ')).toMatch(
    /±0.02 in scenarios 2 and 3: [^.]*share of wins[^.]*. The cap on runs/,
  );
  expect(text(path('out/report.html'))).toContain('in scenarios 2 and 3');
});

test('a share of wins is waited for, unless almost no game is decided', async () => {
  const experiment = { game: 'ants', precision: 0.05, board: { population: { ants: 30, beetles: 5 } } };
  const results = await runExperiment(
    { ...experiment, sweep: { turns: [3, 30] } },
    { out: scratch()('out') },
  );
  const [never, , seldom] = await results.summary();
  expect(never.runs).toBeLessThan(500);
  expect(seldom.undecided_rate.value).toBeGreaterThan(0.5);
  expect(reachOf(seldom.win_share)).toBeLessThanOrEqual(0.05);
  expect(await impreciseRates(results)).toEqual(
    ['ants', 'beetles'].map((species) => ({
      scenario: 1,
      species,
      measure: 'win_share',
      runs: 0,
      reason: 'rarely known',
    })),
  );
  expect(await scenariosAtCap(results)).toEqual([]);
});
