import { describe, expect, test } from 'vitest';
import { loadExperiment } from '../../src/experiment/load.js';
import { tournament } from '../../src/index.js';
import { runLoaded } from '../../src/jobs/run.js';
import { readCheckpoint } from '../../src/store/checkpoint.js';
import { formicary, start, until } from '../support/cli.js';
import { contents, differences, scratch } from '../support/files.js';
import { inFits } from '../support/interrupt.js';

const ANTS = { game: 'ants', runs: 300, turns: 30, board: { population: { ants: 30, beetles: 5 } } };
const ODD_NAME = 'a,"b"\n1,c';
const LEVELS = {
  game: 'darwin',
  runs: 5,
  turns: 20,
  species: { [ODD_NAME]: 'mine.txt' },
  letters: { [ODD_NAME]: 'm' },
  board: { files: ['cases.txt'] },
  inline: {
    'mine.txt': 'infect\nhop\nif_random 0\nleft\ngo 0',
    'cases.txt': '2 2 2 2 m 0 0 e r 1 1 n 1 1 3 3 2 m 0 0 s r 2 2 w 1 1',
  },
};

async function run(settings, options) {
  const { effort } = await runLoaded(await loadExperiment(settings), { workers: 1, ...options });
  return effort;
}

/** Plays `after` with the runs of `before`, and holds it to an unbroken job. Returns how many it reused. */
async function reusedFrom(before, after, onWarning) {
  const path = scratch();
  await run(before, { out: path('old') });
  const old = contents(path('old'));
  const { reused, played } = await run(after, { reuse: path('old'), out: path('new'), onWarning });
  const whole = await run(after, { out: path('whole') });
  expect(differences(path('new'), path('whole'))).toEqual([]);
  expect(reused + played).toBe(whole.played);
  expect(contents(path('old'))).toEqual(old);
  return reused;
}

describe('run --reuse', () => {
  test.each([
    ['more runs', ANTS, { ...ANTS, runs: 1001 }, 300],
    [
      'more values, in another order',
      { ...ANTS, sweep: { turns: [9, 20] } },
      { ...ANTS, sweep: { turns: [20, 100, 9] } },
      600,
    ],
    [
      'a setting that becomes a sweep',
      ANTS,
      { ...ANTS, sweep: { 'board.rows': [9, 10], 'rules.ant_breed_every': [3, 4] } },
      300,
    ],
    ['one scenario of a sweep', { ...ANTS, sweep: { turns: [9, 30] } }, ANTS, 300],
    ['a new job without runs.csv', ANTS, { ...ANTS, runs: 400, output: { runs: false } }, 300],
    [
      'loaded boards, and a name with a line break',
      LEVELS,
      { ...LEVELS, runs: 8, sweep: { turns: [10, 20] } },
      10,
    ],
    ['fewer runs than the first check of a precision', ANTS, { ...ANTS, runs: 900, precision: 0.01 }, 300],
  ])('%s', async (_case, before, after, reused) => {
    expect(await reusedFrom(before, after)).toBe(reused);
  });

  test('a finer precision takes all of the coarser one', async () => {
    const coarse = { ...ANTS, runs: 5000, precision: 0.06, sweep: { 'board.population.beetles': [0, 5] } };
    const { played } = await run(coarse, { out: scratch()() });
    expect(await reusedFrom(coarse, { ...coarse, precision: 0.03 })).toBe(played);
  });

  test.each([
    ['seed', ANTS, { seed: 2 }],
    ['rule', ANTS, { rules: { ant_breed_every: 4 } }],
    ['until', ANTS, { until: 'last_turn' }],
    ['zone', ANTS, { board: { ...ANTS.board, zones: { ants: 'left' } } }],
    ['smaller count', ANTS, { runs: 299 }],
    ['precision that could stop sooner', ANTS, { precision: 0.1 }],
    ['curve spacing', ANTS, { output: { curve_every: 2 } }],
    ['need for rows', { ...ANTS, output: { runs: false } }, { output: { runs: true } }],
    ['species file', LEVELS, { inline: { ...LEVELS.inline, 'mine.txt': 'infect\ngo 0' } }],
    [
      'board file',
      LEVELS,
      { inline: { ...LEVELS.inline, 'cases.txt': LEVELS.inline['cases.txt'].replace('2 2 w', '2 2 n') } },
    ],
    ['jitter', LEVELS, { board: { ...LEVELS.board, jitter: 1 } }],
  ])('takes nothing across a change of %s, and says so', async (_case, before, changes) => {
    const warnings = [];
    expect(await reusedFrom(before, { ...before, ...changes }, (message) => warnings.push(message))).toBe(0);
    expect(warnings).toEqual([expect.stringMatching(/nothing in .* can be reused/)]);
  });

  test('killed and resumed, with the option or without it, it gives the bytes of an unbroken job', {
    tags: 'long',
  }, async () => {
    const sweep = (step) => ({ ...ANTS, runs: 4000, sweep: { turns: { from: 10, to: 40, step } } });
    const path = scratch({ 'e.json': JSON.stringify({ ...sweep(1), runs: 6000 }) });
    await run(sweep(2), { out: path('old') });
    const args = ['run', path('e.json'), '--out', path('new'), '--workers', 1];
    for (const more of [['--reuse', path('old')], [], ['--reuse', path('old')]]) {
      const before = readCheckpoint(path('new'))?.runs ?? 0;
      const { child, ended } = start([...args, ...more, '--engine', 'reference']);
      await until(() => readCheckpoint(path('new'))?.runs > before);
      child.kill('SIGKILL');
      await ended;
    }
    const { stdout } = await formicary([...args, '--reuse', path('old'), '--json']);
    expect(JSON.parse(stdout).runs_reused).toBeGreaterThan(0);
    await run(path('e.json'), { out: path('whole') });
    expect(differences(path('new'), path('whole'))).toEqual([]);
  });
});

describe('tournament --reuse', () => {
  const LEAGUE = { turns: 40, runs: 10, workers: 1 };

  test.each([
    ['a late entrant', ['food', 'hopper', 'rover', 'trap'], {}, 60, 60],
    ['more boards', ['food', 'rover', 'trap'], { runs: 15 }, 60, 30],
    ['fewer boards', ['food', 'rover', 'trap'], { runs: 4 }, 24, 0],
    ['a changed program', [{ name: 'food', text: 'right\ngo 0' }, 'rover', 'trap'], {}, 20, 40],
    ['another seed', ['food', 'rover', 'trap'], { seed: 2 }, 0, 60],
    ['other turns', ['food', 'rover', 'trap'], { turns: 41 }, 0, 60],
  ])('%s', async (_case, entrants, changes, runs_reused, runs_played) => {
    const path = scratch();
    await tournament(['food', 'rover', 'trap'], { ...LEAGUE, out: path('old') });
    const options = { ...LEAGUE, ...changes };
    const estimates = [];
    const onEstimate = ({ games }) => estimates.push(games);
    const result = await tournament(entrants, {
      ...options,
      onEstimate,
      reuse: path('old'),
      out: path('new'),
    });
    await tournament(entrants, { ...options, out: path('whole') });
    expect({ ...result, estimates }).toMatchObject({ runs_reused, runs_played, estimates: [runs_played] });
    expect(differences(path('new'), path('whole'))).toEqual([]);
  });

  test('stopped again and again', async () => {
    const path = scratch();
    const entrants = ['food', 'hopper', 'rover', 'trap'];
    await tournament(entrants.slice(1), { ...LEAGUE, out: path('old') });
    const options = { ...LEAGUE, runs: 20 };
    await inFits(
      (more) => tournament(entrants, { ...options, ...more, reuse: path('old'), out: path('new') }),
      6,
    );
    await tournament(entrants, { ...options, out: path('whole') });
    expect(differences(path('new'), path('whole'))).toEqual([]);
  });
});
