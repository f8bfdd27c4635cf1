import { cpSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runExperiment, writeReport } from '../../src/index.js';
import { spansOf } from '../../src/store/scenario-record.js';
import { ROOT, rows, scratch, text } from '../support/files.js';

const ANTS = { game: 'ants', runs: 60, turns: 300, board: { population: { ants: 30, beetles: 5 } } };
const BREEDING = { ...ANTS, rules: { beetle_starve_after: 3, beetle_breed_every: 12 } };

function courseIn(folder) {
  return JSON.parse(/id="data">(.*?)<\/script>/.exec(text(folder, 'report.html'))[1]).details[1];
}

function expectStandingOfRuns(folder, limit) {
  const { turns, standing } = courseIn(folder);
  const runs = rows(folder, 'runs.csv');
  const byTurn = (holds) => turns.map((turn) => runs.filter((run) => holds(run, turn)).length);
  expect(standing.won).toEqual(
    ['ants', 'beetles'].map((name) => byTurn((run, turn) => run.winner === name && run.turns_played <= turn)),
  );
  expect(standing.running).toEqual(
    byTurn((run, turn) => run.turns_played > turn || (!run.winner && Number(run.turns_played) === limit)),
  );
}

function expectSpansOfPopulation(folder) {
  const { turns, sums } = courseIn(folder);
  const runs = rows(folder, 'runs.csv').length;
  const ants = rows(folder, 'population.csv').filter(({ species }) => species === 'ants');
  turns.forEach((last, span) => {
    const means = ants.slice((turns[span - 1] ?? -1) + 1, last + 1).map(({ mean }) => Number(mean));
    const { mean, least = mean, most = mean } = sums[0];
    expect(least[span] / runs).toBeCloseTo(Math.min(...means), 4);
    expect(most[span] / runs).toBeCloseTo(Math.max(...means), 4);
  });
}

test('a steady cycle is thinned to a steady band, whatever its period', () => {
  for (const period of [2, 3, 8, 12]) {
    const { mean, least, most } = spansOf(
      Array.from({ length: 2001 }, (_, turn) => (turn % period ? 1000 : 2000)),
    );
    expect([new Set(least.slice(60)), new Set(most.slice(60))]).toEqual([new Set([1000]), new Set([2000])]);
    for (const sum of mean.slice(60)) expect(Math.abs(sum - 1000 - 1000 / period)).toBeLessThan(60);
  }
});

test('the charts of games that stop once decided agree with runs.csv and population.csv', async () => {
  const out = scratch()();
  await runExperiment(BREEDING, { out, workers: 1 });
  expect(courseIn(out).turns.at(-1)).toBe(300);
  expectStandingOfRuns(out, 300);
  expectSpansOfPopulation(out);
  expect(text(out, 'report.html')).not.toContain('aria-label="Survival by turn"');
});

test('games that play on have survival curves, and are decided when they would have stopped', async () => {
  const path = scratch();
  await runExperiment(ANTS, { out: path('stop'), workers: 1 });
  await runExperiment({ ...ANTS, until: 'last_turn' }, { out: path('on'), workers: 1 });
  const won = rows(path('stop'), 'runs.csv').filter(({ winner }) => winner === 'beetles');
  const bins = courseIn(path('on')).decided[1];
  expect(bins.reduce((sum, [, , runs]) => sum + runs, 0)).toBe(won.length);
  for (const [from, to, runs] of bins) {
    expect(won.filter(({ turns_played }) => turns_played >= from && turns_played <= to)).toHaveLength(runs);
  }
  expect(text(path('on/report.html'))).toMatch(
    /aria-label="Survival by turn".*aria-label="When games were decided"/s,
  );
});

test('a folder of format 1 gets the same charts, and still has a page without population.csv', async () => {
  const out = scratch()();
  cpSync(`${ROOT}/test/fixtures/format-1-long-games`, out, { recursive: true });
  await writeReport(out);
  expectStandingOfRuns(out, 160);
  expectSpansOfPopulation(out);
  rmSync(`${out}/population.csv`);
  await writeReport(out);
  expect(text(out, 'report.html').split('<script')[0]).toContain(
    'Without population.csv only some turns are drawn',
  );
});
