import { expect, test } from 'vitest';
import { runExperiment, tune } from '../../src/index.js';
import { runsForPrecision } from '../../src/stats/precision.js';
import { formicary } from '../support/cli.js';
import { differences, ROOT, rows, scratch, text } from '../support/files.js';
import { inFits } from '../support/interrupt.js';
import { saidOfTuned } from '../support/wording.js';

const SWEEP = {
  game: 'ants',
  turns: 100,
  board: { population: { ants: 30 } },
  sweep: { 'board.population.beetles': { from: 1, to: 8 }, 'rules.beetle_starve_after': [3, 4, 5] },
};

test('over 2,800 scenarios it lands within 0.015 of the target, on under a tenth of the runs', {
  tags: 'long',
}, async () => {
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
  expect(stdout).toMatch(/^Nothing.*1\.5 points.*\nNearest.*starve.* 3 turns.*\n.*below/);
});

test.each([
  ['ants.win_share', /a target is KEY=VALUE/],
  ['ants.win_share=0.6..0.4', /from low to high/],
  ['ants.win_share=0.4..', /two ends/],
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

test('a mean that the usual runs leave unclear gets more', { tags: 'long' }, async () => {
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

const HUNGRY = { game: 'ants', rules: { beetle_starve_after: 4 } };

test('a scenario that is dropped by rank is taken back before a miss is declared', {
  tags: 'long',
}, async () => {
  const ants = [10, ...Array.from({ length: 35 }, (_, index) => 15 + index)];
  const { reached, candidates } = await tune(
    { ...HUNGRY, board: { population: { beetles: 5 } }, sweep: { 'board.population.ants': ants } },
    { targets: { 'ants.win_share': '48%' }, seed: 2, runs: 30_000, out: scratch()() },
  );
  expect([reached, candidates[0].swept]).toEqual([true, [10]]);
});

test('an even game that is over at once comes after one that is played out', async () => {
  const sweep = { 'board.population.ants': [1, 30], 'board.population.beetles': [6, 10] };
  const { candidates } = await tune(
    { ...HUNGRY, board: {}, sweep },
    { targets: { 'ants.win_share': 0.5 }, tolerance: 0.025, out: scratch()() },
  );
  expect(candidates.slice(0, 2)).toMatchObject([
    { swept: [30, 10], verdict: 'reaches' },
    { swept: [1, 6], verdict: 'reaches', games: { median_turns: 4 } },
  ]);
});

test('where few games or none are decided, it points to lead_rate and more turns', async () => {
  const sentencesFor = async (settings, target) =>
    saidOfTuned(
      await tune(
        { ...SWEEP, ...settings },
        { targets: { 'ants.win_share': target }, runs: 300, out: scratch()() },
      ),
    );
  const advice = 'allow more turns, or aim at ants.lead_rate';
  const none = await sentencesFor({ turns: 2 }, 0.5);
  expect(none).toContain(advice);
  expect(none).not.toMatch(/--runs|Nothing/);
  const large = { rows: 16, columns: 16, population: { ants: 30 } };
  const few = await sentencesFor({ board: large, sweep: { 'board.population.beetles': [5] } }, '0..1');
  expect(few).toMatch(new RegExp(`% of its games are undecided.*${advice}`));
});

test('a game that is on target but mostly undecided, or over at once, is not recommended', async () => {
  const headlineFor = async (board, targets) => {
    const sweep = { 'board.population.beetles': [6] };
    const options = { targets: { 'ants.win_share': '0..1', ...targets }, runs: 300, out: scratch()() };
    return saidOfTuned(await tune({ ...HUNGRY, turns: 100, board, sweep }, options)).split('\n')[0];
  };
  const large = { rows: 20, columns: 20, population: { ants: 60 } };
  expect(await headlineFor(large)).toMatch(/but most .* undecided/);
  expect(await headlineFor(large, { undecided_rate: '0..1' })).not.toMatch(/but most/);
  expect(await headlineFor({ population: { ants: 1 } })).toMatch(/but most .* turn 10/);
});

test.each([
  ['most', 6, /% of its games are undecided.*repeat/],
  ['all', 12, /every scenario.*undecided.*repeat/],
])('it does not advise more turns where %s games loop', async (_, breeding, advice) => {
  const experiment = {
    game: 'ants',
    turns: 500,
    board: { population: { ants: 40, beetles: 3 } },
    rules: { ant_breed_every: 2, beetle_starve_after: 3 },
    sweep: { 'rules.beetle_breed_every': [breeding] },
  };
  const options = { targets: { 'ants.win_share': '0..1' }, runs: 300, out: scratch()() };
  const sentences = saidOfTuned(await tune(experiment, options));
  expect(sentences).toMatch(advice);
  expect(sentences).not.toContain('allow more turns');
});

test("a user's game is tuned by its own measure and a formula, and its winner has stored frames", async () => {
  const path = scratch({
    'g.ts': `import { defineGame } from 'formicary';
export default defineGame({
  species: ['x', 'y'], rules: { stop: 0.5 }, defaults: { turns: 50, rows: 3, columns: 3 },
  playTurn(world) { if (world.chance(world.rules.stop)) world.end(); },
  measures: { lasted: (world) => world.turn },
});`,
    'e.yaml':
      'game: ./g.ts\nboard: { population: { x: 1, y: 1 } }\nmeasures: { quick: turns_played == 1 }\nsweep: { rules.stop: [0.05, 0.1, 0.25, 0.5, 0.9] }',
  });
  const targets = { lasted: 'max', quick: '20..60%' };
  const { reached, candidates, watch } = await tune(path('e.yaml'), {
    targets,
    runs: 2000,
    out: path('out'),
  });
  expect([reached, candidates[0].swept, watch.seed]).toEqual([true, [0.25], '1-confirm']);
  expect(text(path('out/films.jsonl'))).toContain(`{"scenario":3,"run":${watch.games[0].run},`);
  const measures = await (await runExperiment(path('out/tuned.yaml'), { out: path('again') })).measures();
  expect(measures.find(({ measure }) => measure === 'lasted').mean).toBe(candidates[0].estimates[0].value);
});

test('of a sample it says only that the sample has nothing, and tuned.yaml is one scenario', async () => {
  const path = scratch();
  const sweep = {
    'board.population.ants': { from: 5, to: 60 },
    'board.population.beetles': { from: 3, to: 10 },
  };
  const tuned = await tune(
    { ...SWEEP, turns: 50, sample: 24, sweep },
    { targets: { turns_mean: 200 }, runs: 200, out: path('out') },
  );
  expect(saidOfTuned(tuned)).toMatch(/^Nothing in the sample.*not sampled may/s);
  const [ants, , more] = await (
    await runExperiment(path('out/tuned.yaml'), { out: path('again') })
  ).summary();
  expect([ants.turns_mean, more]).toEqual([tuned.candidates[0].estimates[0].value, undefined]);
});
