import { existsSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Results, runExperiment } from '../../src/index.js';
import { contents, differences, rows, scratch, text } from '../support/files.js';

const ANTS = { game: 'ants', turns: 100, board: { population: { ants: 30, beetles: 5 } } };
const DARWIN = {
  game: 'darwin',
  turns: 60,
  board: { rows: 9, columns: 7, population: { rover: 4, trap: 5, food: 3 } },
};

test.each([
  [
    {
      ...ANTS,
      runs: 300,
      turns: 40,
      sweep: { 'board.columns': [6, 11], 'rules.beetle_starve_after': [2, 5] },
    },
    ['simd', 'typed', 'reference'],
  ],
  [{ ...ANTS, runs: 300, turns: 30, until: 'last_turn' }, ['simd', 'typed', 'reference']],
  [{ ...DARWIN, runs: 400, sweep: { 'board.population.trap': [0, 8] } }, ['wasm', 'typed', 'reference']],
])('the files are the same on 1, 2 and 5 workers and on every engine, %#', async (experiment, engines) => {
  const path = scratch();
  await runExperiment(experiment, { out: path('first'), workers: 1 });
  const others = [{ workers: 2 }, { workers: 5 }, ...engines.map((engine) => ({ engine }))];
  for (const [index, options] of others.entries()) {
    await runExperiment(experiment, { out: path(`${index}`), ...options });
    expect(differences(path('first'), path(`${index}`))).toEqual([]);
  }
});

test.each([ANTS, DARWIN])('the first 100 runs of 10,000 are a run of 100 in $game', async (experiment) => {
  const path = scratch();
  await runExperiment(experiment, { out: path('few'), runs: 100 });
  await runExperiment(experiment, { out: path('many'), runs: 10_000 });
  expect(rows(path('many/runs.csv')).slice(0, 100)).toEqual(rows(path('few/runs.csv')));
});

test('30 ants and 5 beetles give the known answers', async () => {
  const results = await runExperiment({ ...ANTS, runs: 200_000 }, { out: scratch()('out') });
  const [ants, beetles] = await results.summary();
  expect(ants.win_rate.value).toBeCloseTo(0.204, 2);
  expect(beetles.win_rate.value).toBeCloseTo(0.667, 2);
  expect(Math.abs(ants.turns_mean - 50.9)).toBeLessThan(0.3);
});

test('one run that is decided from the start has wide bounds and no deviation', async () => {
  const path = scratch();
  await runExperiment({ game: 'ants', runs: 1, board: { population: { ants: 3 } } }, { out: path() });
  expect(text(path('runs.csv'))).toBe(
    'scenario,run,turns_played,winner,ants_final,ants_peak,beetles_final,beetles_peak\n1,1,0,ants,3,3,0,0\n',
  );
  expect(rows(path('summary.csv'))).toMatchObject([
    {
      win_rate: '1.000000',
      win_rate_low: '0.206549',
      win_rate_high: '1.000000',
      // The run's 3 ants, for the least share of runs that could be like it.
      final_mean_low: '0.619648',
      final_sd: '',
    },
    { win_rate: '0.000000', win_rate_low: '0.000000', win_rate_high: '0.793451', turns_mean: '0.000000' },
  ]);
  expect(text(path('population.csv'))).toBe(
    'scenario,species,turn,mean,sd,min,max,running,mean_running\n' +
      '1,ants,0,3.000000,,3,3,1,3.000000\n1,beetles,0,0.000000,,0,0,1,0.000000\n',
  );
});

test('with no decided run, win_share is unknown', async () => {
  const path = scratch();
  await runExperiment({ ...ANTS, runs: 5, turns: 1 }, { out: path() });
  expect(rows(path('summary.csv'))[0]).toMatchObject({
    win_share: '',
    win_share_low: '',
    undecided_rate: '1.000000',
  });
});

test('swept keys become columns, and the last changes fastest', async () => {
  const path = scratch();
  const sweep = { turns: [0, 1], 'board.population.ants': { from: 9, to: 4, step: -4 } };
  await runExperiment({ ...ANTS, runs: 1, sweep }, { out: path() });
  const starts = text(path('runs.csv'))
    .split('\n')
    .map((line) => line.split(',').slice(0, 5).join());
  expect(starts).toEqual([
    'scenario,turns,board.population.ants,run,turns_played',
    '1,0,9,1,0',
    '2,0,5,1,0',
    '3,1,9,1,1',
    '4,1,5,1,1',
    '',
  ]);
});

test('output thins the curves and leaves out runs.csv, and changes no figure', async () => {
  const path = scratch();
  await runExperiment({ ...ANTS, runs: 500 }, { out: path('full') });
  await runExperiment(
    { ...ANTS, runs: 500, output: { runs: false, curve_every: 30 } },
    { out: path('thin') },
  );
  expect(existsSync(path('thin/runs.csv'))).toBe(false);
  expect(text(path('thin/summary.csv'))).toBe(text(path('full/summary.csv')));
  for (const file of ['population.csv', 'survival.csv']) {
    const kept = rows(path('full', file)).filter(({ turn }) => ['0', '30', '60', '90', '100'].includes(turn));
    expect(rows(path('thin', file))).toEqual(kept);
  }
});

describe('loaded boards', () => {
  test('of Ants are played once each, in code point order, whatever their sizes, and the figures are exact', async () => {
    const path = scratch({
      'e.yaml': 'game: ants\nboard: { files: [levels/*.txt] }',
      'levels/a.txt': 'Ba.',
      'levels/B.txt': 'B.\n.a\n..',
      'levels/é.txt': '  a',
    });
    await runExperiment(path('e.yaml'), { out: path('out') });
    expect(rows(path('out/runs.csv')).map(({ board }) => board)).toEqual([
      'levels/B.txt',
      'levels/a.txt',
      'levels/é.txt',
    ]);
    expect(rows(path('out/boards.csv'))[3]).toMatchObject({
      board: 'levels/a.txt',
      species: 'beetles',
      runs: '1',
      win_rate_low: '1.000000',
    });
    for (const row of rows(path('out/summary.csv'))) {
      expect([row.win_rate_low, row.win_rate_high, row.final_mean_low]).toEqual([
        row.win_rate,
        row.win_rate,
        row.final_mean,
      ]);
    }
  });

  test('of Darwin are played in rounds, with different coins', async () => {
    const path = scratch({
      'e.yaml': 'game: darwin\nruns: 3\nturns: 9\nboard: { files: cases.txt }',
      'cases.txt': '2\n3 3\n2\nr 0 0 n\nt 2 2 n\n1 1\n4 2\n2\nr 0 0 n\nf 3 1 n\n1 1',
    });
    await runExperiment(path('e.yaml'), { out: path('out') });
    const runs = rows(path('out/runs.csv'));
    expect(runs.map(({ board }) => board)).toEqual(new Array(3).fill(['cases.txt', 'cases.txt#2']).flat());
    expect(new Set(runs.map((run) => run.coin_seed)).size).toBe(6);
    expect(rows(path('out/summary.csv')).map(({ species, runs }) => `${species} ${runs}`)).toEqual([
      'food 6',
      'rover 6',
      'trap 6',
    ]);
  });
});

test('a swept species file changes the program', async () => {
  const path = scratch({
    'e.yaml':
      'game: darwin\nruns: 20\nboard: { rows: 4, columns: 4, population: { food: 2, mine: 2 } }\nsweep: { species.mine: [idle.txt, biter.txt] }',
    'idle.txt': 'left\ngo 0',
    'biter.txt': 'infect\nleft\nhop\ngo 0',
  });
  const summary = await (await runExperiment(path('e.yaml'), { out: path('out') })).summary();
  const [idle, biter] = summary.filter(({ species }) => species === 'mine');
  expect(idle).toMatchObject({ settings: { 'species.mine': 'idle.txt' }, final_mean: { value: 2 } });
  expect(biter.final_mean.value).toBeGreaterThan(2);
});

test("users' text stays text in every CSV", async () => {
  const [species, file] = ['=cmd|"a",\nb', '+1, "x".txt'];
  const path = scratch({ [file]: '1 2 2 2 x 0 0 e f 0 1 n 1 1', 'biter.txt': 'infect\ngo 0' });
  const experiment = {
    game: 'darwin',
    species: { [species]: 'biter.txt' },
    letters: { [species]: 'x' },
    board: { files: [file] },
  };
  writeFileSync(path('e.json'), JSON.stringify(experiment));
  await runExperiment(path('e.json'), { out: path('out') });
  expect(rows(path('out/runs.csv'))).toMatchObject([
    { board: `'${file}`, winner: `'${species}`, [`'${species}_final`]: '2' },
  ]);
  expect(rows(path('out/board_measures.csv'))[0].board).toBe(`'${file}`);
  for (const csv of Object.keys(contents(path('out'))).filter((csv) =>
    /^(?!runs|measures|board_measures).*csv$/.test(csv),
  )) {
    expect(rows(path('out', csv))[0].species).toBe(`'${species}`);
  }
});

test('progress is reported, an abort rejects with its reason, and the same call resumes', async () => {
  const path = scratch();
  const experiment = { ...ANTS, runs: 2000 };
  const controller = new AbortController();
  const stop = ({ runsPlayed }) => runsPlayed > 0 && controller.abort(new Error('enough'));
  await expect(
    runExperiment(experiment, { out: path('out'), workers: 2, signal: controller.signal, onProgress: stop }),
  ).rejects.toThrow('enough');
  expect(() => Results.open(path('out'))).toThrow(/unfinished/);

  const progress = [];
  await runExperiment(experiment, {
    out: path('out'),
    overwrite: true,
    onProgress: (step) => progress.push(step),
  });
  expect(progress[0].runsPlayed).toBeGreaterThan(0);
  expect(progress.at(-1)).toEqual({ runsPlayed: 2000, runsPlanned: 2000 });
  await runExperiment(experiment, { out: path('whole') });
  expect(differences(path('out'), path('whole'))).toEqual([]);
});

test.each([
  [
    { ...ANTS, sweep: { 'board.rows': [10, 129] } },
    'simd',
    /cannot play scenario 2: it takes boards up to 128×128, and this one is 129×10/,
  ],
  [DARWIN, 'simd', /Darwin has no `simd` engine/],
])(
  'an engine that cannot play says why, before anything is written, %#',
  async (experiment, engine, message) => {
    const out = scratch()('out');
    await expect(runExperiment(experiment, { out, engine })).rejects.toThrow(message);
    expect(existsSync(out)).toBe(false);
  },
);
