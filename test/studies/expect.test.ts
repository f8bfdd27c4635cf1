import { statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  checkExpectations,
  compare,
  impreciseRates,
  playExperiment,
  runExperiment,
  tune,
} from '../../src/index.js';
import { formicary } from '../support/cli.js';
import { rows, scratch, text } from '../support/files.js';

// Ants win about 20.4% of these.
const ANTS = { game: 'ants', runs: 1000, turns: 100, board: { population: { ants: 30, beetles: 5 } } };

async function gateOf(expectations, changes) {
  return checkExpectations(
    await runExperiment({ ...ANTS, ...changes, expect: expectations }, { out: scratch()('out') }),
  );
}

test('a gate holds only when the whole interval is inside, and changing it plays nothing again', async () => {
  const path = scratch();
  const run = (bounds) => {
    writeFileSync(path('e.json'), JSON.stringify({ ...ANTS, expect: { 'ants.win_rate': bounds } }));
    return formicary(['run', path('e.json'), '--out', path('out')]);
  };
  expect(await run({ min: 0.1, max: 0.3 })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Every expectation holds/),
  });
  const written = statSync(path('out/runs.csv')).mtimeMs;
  expect(await run({ min: 0.45 })).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/expected at least 45%: outside/),
  });
  expect(text(path('out/report.html'))).toContain('expected at least 45%: outside');
  expect(await run({ max: 0.215 })).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/too few runs to say; about [\d,]+ would do/),
  });
  expect(statSync(path('out/runs.csv')).mtimeMs).toBe(written);
});

test('the runs that it asks for are those at which the interval would clear the bound', async () => {
  const { unmet } = await gateOf(
    { 'beetles.survival_rate': { max: 0.001 } },
    { board: { population: { ants: 3 } } },
  );
  // With no survivor, the upper bound is z² / (runs + z²), which is 0.001 at 3,838 runs.
  expect(unmet).toMatchObject([{ verdict: 'too few runs', runsNeeded: 3900 }]);
});

test('a measure that is unknown does not hold', async () => {
  const { unmet } = await gateOf({ 'ants.win_share': { min: 0 } }, { turns: 1 });
  expect(unmet).toMatchObject([{ verdict: 'too few runs', runsNeeded: null }]);
});

test('every scenario is checked', async () => {
  const gate = await gateOf({ 'ants.final_mean': { max: 20 } }, { sweep: { turns: [0, 100] } });
  expect(gate).toMatchObject({ holds: false, checks: 2, unmet: [{ scenario: 1, verdict: 'outside' }] });
});

test('a species that always dies out can meet a limit on its final mean', async () => {
  const noBeetles = { board: { population: { ants: 3 } } };
  expect((await gateOf({ 'beetles.final_mean': { max: 1 } }, noBeetles)).holds).toBe(true);
  expect(
    (await gateOf({ 'beetles.final_mean': { max: 1 } }, { ...noBeetles, runs: 50 })).unmet,
  ).toMatchObject([{ runsNeeded: 390 }]);
});

// A lone beetle wins at once, and so does a lone ant.
const DRAWN = {
  runs: 1,
  board: { files: ['easy/1.txt', 'easy/2.txt', 'hard (old).txt'] },
  inline: { 'easy/1.txt': 'a.\n', 'easy/2.txt': '.a\n', 'hard (old).txt': 'B.\n' },
};

test('@LEVEL is checked on each board that it names or matches', async () => {
  const pinned = { 'ants.win_rate@easy/*': { min: 1 }, 'beetles.win_rate@HARD (old).*': { min: 1 } };
  expect(await gateOf(pinned, DRAWN)).toMatchObject({ holds: true, checks: 3 });
  expect(
    await gateOf({ 'ants.win_rate': { min: 0.5 }, 'ants.win_rate@*': { min: 0.5 } }, DRAWN),
  ).toMatchObject({
    checks: 4,
    unmet: [{ level: 'hard (old).txt', verdict: 'outside', estimate: { value: 0 } }],
  });
});

test('@LEVEL asks for runs of its own board', async () => {
  const jittered = { ...DRAWN, runs: 10, board: { ...DRAWN.board, jitter: 1 } };
  const { unmet } = await gateOf({ 'beetles.win_rate@1.txt': { max: 0.001 } }, jittered);
  expect(unmet).toMatchObject([{ level: 'easy/1.txt', verdict: 'too few runs', runsNeeded: 3900 }]);
});

test('a pattern takes every case of a Darwin file, and a name only its own', async () => {
  const darwin = {
    game: 'darwin',
    runs: 1,
    board: { files: 'both.txt' },
    inline: { 'both.txt': '2\n1 2 1 f 0 0 n 1 1\n1 2 1 t 0 0 n 1 1\n' },
  };
  const checksOf = async (level) => (await gateOf({ [`turns_mean@${level}`]: { max: 1 } }, darwin)).checks;
  expect([await checksOf('*.txt'), await checksOf('both.txt'), await checksOf('both.txt#2')]).toEqual([
    2, 1, 1,
  ]);
});

test('@LEVEL that matches no board is refused', async () => {
  await expect(gateOf({ 'turns_mean@easy/3.txt': { max: 1 } }, DRAWN)).rejects.toThrow(
    'matches no board; did you mean `easy/1.txt`?',
  );
  await expect(gateOf({ 'turns_mean@': { max: 1 } }, DRAWN)).rejects.toThrow('matches no board');
  await expect(gateOf({ 'turns_mean@*': { max: 1 } })).rejects.toThrow('these are generated');
});

test('precision waits for a board whose rate is pinned, and such runs are reused only if it still does', async () => {
  const path = scratch();
  const inline = { ...DRAWN.inline, 'easy/2.txt': 'B.a\n...\n' };
  const pooled = { game: 'ants', turns: 1, precision: 0.1, board: { ...DRAWN.board, jitter: 1 }, inline };
  const pinned = { ...pooled, expect: { 'beetles.win_rate@2.txt': { max: 1 } } };
  const run = (settings, out, more) => runExperiment(settings, { out: path(out), workers: 1, ...more });
  const widestMargin = (out) => {
    const row = rows(path(out), 'boards.csv').find(
      ({ board, species }) => board === 'easy/2.txt' && species === 'beetles',
    );
    return Math.max(row.win_rate - row.win_rate_low, row.win_rate_high - row.win_rate);
  };
  await run(pooled, 'pooled');
  await run(pinned, 'pinned', { reuse: path('pooled') });
  expect([widestMargin('pooled') > 0.1, widestMargin('pinned') <= 0.1]).toEqual([true, true]);
  await run(pooled, 'again', { reuse: path('pinned') });
  expect(text(path('again/runs.csv'))).toBe(text(path('pooled/runs.csv')));
  await expect(run(pinned, 'pooled')).rejects.toThrow('another experiment');
  const comparedWith = (side) => compare(path('again'), path(side), { out: path('compared'), workers: 1 });
  await comparedWith('pooled');
  await expect(comparedWith('pinned')).rejects.toThrow('another experiment');
  expect(await impreciseRates(await run({ ...pinned, runs: 50 }, 'capped'))).toContainEqual(
    expect.objectContaining({ level: 'easy/2.txt', measure: 'win_rate', reason: 'cap' }),
  );
});

test('tuned.yaml keeps the pins of its own boards', async () => {
  const experiment = {
    game: 'ants',
    board: {},
    sweep: { 'board.files': ['easy/*.txt', 'hard/*.txt'] },
    expect: { 'ants.win_rate@easy/*': { min: 1 }, 'ants.win_rate@hard/*': { max: 0 } },
  };
  const path = scratch({ 'e.json': JSON.stringify(experiment), 'easy/1.txt': 'a.\n', 'hard/1.txt': 'B.\n' });
  await tune(path('e.json'), { targets: { 'ants.win_rate': 1 }, out: path('out'), workers: 1 });
  const { expectations } = await playExperiment(path('out/tuned.yaml'), { workers: 1 });
  expect(expectations).toMatchObject({ holds: true, checks: 1 });
});
