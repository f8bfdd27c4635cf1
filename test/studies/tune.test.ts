import { expect, test } from 'vitest';
import { runExperiment, tune } from '../../src/index.js';
import { runsForPrecision } from '../../src/stats/precision.js';
import { formicary } from '../support/cli.js';
import { differences, ROOT, rows, scratch } from '../support/files.js';
import { inFits } from '../support/interrupt.js';

const SWEEP = {
  game: 'ants',
  turns: 100,
  board: { population: { ants: 30 } },
  sweep: { 'board.population.beetles': { from: 1, to: 8 }, 'rules.beetle_starve_after': [3, 4, 5] },
};

test('over 2,800 scenarios it lands within 0.015 of the target, on under a tenth of the runs', async () => {
  const path = scratch();
  const tuned = await tune(`${ROOT}/experiments/ants-search.yaml`, {
    targets: { 'ants.win_share': 0.5 },
    out: path('out'),
  });
  expect(tuned).toMatchObject({ reached: true, scenarios: 2800 });
  expect(tuned.runs).toBeLessThan((2800 * runsForPrecision(0.01)) / 10);
  const [ants] = await (
    await runExperiment(path('out/tuned.yaml'), { out: path('check'), seed: 'unseen', runs: 100_000 })
  ).summary();
  expect(Math.abs(ants.win_share.value - 0.5)).toBeLessThan(0.015);
});

test('tuned.yaml runs from where it is, with its own species and boards, and gives the confirmed figures', async () => {
  const path = scratch({
    'my (1)/e.yaml':
      'game: darwin\nturns: 30\nboard: { files: "*.case" }\nletters: { mine: m }\nsweep: { species.mine: [idle.txt, biter.txt] }',
    'my (1)/a.case': '1 5 5 3 m 0 0 e r 4 4 n f 0 3 n 1 1',
    'my (1)/idle.txt': 'left\ngo 0',
    'my (1)/biter.txt': 'infect\nhop\nif_random 0\nright\ngo 0',
  });
  await tune(path('my (1)/e.yaml'), { targets: { 'mine.lead_rate': 1 }, runs: 300, out: path('deep/out') });
  await runExperiment(path('deep/out/tuned.yaml'), { out: path('again') });
  const mine = rows(path('again/summary.csv')).find(({ species }) => species === 'mine');
  expect(rows(path('deep/out/candidates.csv'))[0]).toMatchObject({
    'species.mine': 'biter.txt',
    runs: '300',
    'mine.lead_rate': mine.lead_rate,
  });
});

test('the files are the same on any workers, and after being stopped', async () => {
  const path = scratch();
  const options = { targets: { 'ants.win_share': 0.4, 'ants.undecided_rate': 0 }, runs: 5000 };
  await tune(SWEEP, { ...options, workers: 1, out: path('whole') });
  await inFits((more) => tune(SWEEP, { ...options, ...more, workers: 3, out: path('fits') }), 26);
  expect(differences(path('fits'), path('whole'))).toEqual([]);
});

test('a target out of reach gives the nearest, and exit code 3', async () => {
  const path = scratch({ 'e.json': JSON.stringify(SWEEP) });
  const { code, stdout } = await formicary([
    'tune',
    path('e.json'),
    '--target',
    'ants.win_share=0.99',
    '--runs',
    5000,
    '--out',
    path('out'),
  ]);
  expect(code).toBe(3);
  expect(stdout).toMatch(
    /Nothing in the sweep comes within 0.015 of the target. The nearest is .*beetle_starve_after = 3/,
  );
});

test.each([
  ['ants.win_share', /a target is SPECIES.MEASURE=VALUE/],
  ['ant.win_share=0.5', /did you mean `ants`/],
  ['ants.win_share=50', /a fraction from 0 to 1/],
  ['ants.win_share=half', /is not a number/],
])('--target %s is refused', async (target, message) => {
  const path = scratch({ 'e.json': JSON.stringify(SWEEP) });
  expect(await formicary(['tune', 'e.json', '--target', target], { cwd: path() })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

test('with too few runs it does not claim that nothing comes near', async () => {
  const path = scratch({ 'e.json': JSON.stringify(SWEEP) });
  const { code, stdout } = await formicary([
    'tune',
    path('e.json'),
    '--target',
    'ants.win_share=0.3',
    '--runs',
    100,
    '--out',
    path('out'),
  ]);
  expect({ code, stdout }).toEqual({ code: 3, stdout: expect.stringContaining('Too few runs to say') });
});

test('a mean that the usual runs leave unclear gets more', async () => {
  const experiment = { ...SWEEP, turns: 60, sweep: { 'board.population.beetles': [5] } };
  const path = scratch();
  const [ants] = await (await runExperiment(experiment, { out: path('truth'), runs: 200_000 })).summary();
  const { reached, candidates } = await tune(experiment, {
    targets: { 'ants.final_mean': ants.final_mean.value },
    out: path('out'),
  });
  expect(reached).toBe(true);
  expect(candidates[0].runs).toBeGreaterThan(38_415);
});
