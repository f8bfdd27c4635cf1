import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadExperiment } from '../../src/experiment/load.js';
import { bench, checkExpectations, compare, playExperiment, runExperiment, tune } from '../../src/index.js';
import { readCheckpoint } from '../../src/store/checkpoint.js';
import { formicary, start, until } from '../support/cli.js';
import { differences, ROOT, rows, scratch, text } from '../support/files.js';
import { EXPERIMENT, project, run } from '../support/projects.js';
import { REDIS_SERVER, startRedis, startWorker } from '../support/redis.js';

const WOLVES = {
  game: `${ROOT}/experiments/games/wolves.ts`,
  runs: 60,
  turns: 30,
  board: { population: { sheep: 60, wolves: 40 } },
  sweep: { 'rules.wolf_breed': { from: 0.1, to: 0.3, step: 0.1 } },
};
const ANTS = { game: 'ants', runs: 200, turns: 60, board: { population: { ants: 30, beetles: 5 } } };

describe("a user's game", () => {
  test('stands for an experiment that only names it', async () => {
    const game = `${ROOT}/experiments/games/four-in-a-row.ts`;
    const [alone, named] = [
      await playExperiment(game, { runs: 20 }),
      await playExperiment({ game, runs: 20 }),
    ];
    expect(alone.summary).toHaveLength(2);
    expect(alone).toEqual(named);
  });

  test('gives the same bytes on 1 and 3 workers, and after a kill', { tags: 'long' }, async () => {
    const path = scratch({ 'e.json': JSON.stringify({ ...WOLVES, runs: 1500, turns: 100 }) });
    await runExperiment(path('e.json'), { workers: 1, out: path('one') });
    const args = ['run', path('e.json'), '--out', path('three'), '--workers', 3];
    const { child, ended } = start(args);
    await until(() => readCheckpoint(path('three'))?.runs > 0);
    child.kill('SIGKILL');
    await ended;
    expect((await formicary(args)).code).toBe(0);
    expect(differences(path('one'), path('three'))).toEqual([]);
    expect(new Set(rows(path('one/runs.csv')).map((row) => row['rules.wolf_breed']))).toEqual(
      new Set(['0.1', '0.2', '0.3']),
    );
  });

  test('has its boolean and text rules swept, and its measures in runs.csv and measures.csv', async () => {
    const more = `measures: { hard: (w) => w.rules.isHard, third: (w) => (w.rules.mood === 'calm' ? null : -w.count('reds') / 3) },`;
    const sweep =
      'sweep: { rules.isHard: [false, true], rules.mood: [calm, =wild] }\nexpect: { hard: { max: 20% } }';
    const path = project({ more }, EXPERIMENT + sweep);
    const results = await runExperiment(path('e.yaml'), { out: path('out') });
    const last = rows(path('out/runs.csv')).filter(({ scenario }) => scenario === '4');
    expect(last[0]).toMatchObject({ 'rules.isHard': 'true', 'rules.mood': "'=wild", hard: '1' });
    expect(last.map(({ third }) => Number(third))).toEqual(
      last.map((row) => Number((0 - row.reds_final / 3).toFixed(6))),
    );
    const measures = rows(path('out/measures.csv'));
    expect(measures[1]).toMatchObject({ measure: 'hard', runs: '40', mean: '0.000000', high: '0.087622' });
    expect(measures[2]).toMatchObject({ measure: 'third', runs: '0', mean: '', min: '' });
    expect(measures.at(-1).mean).toBe(
      (last.reduce((sum, { third }) => sum + Number(third), 0) / 40).toFixed(6),
    );
    expect((await checkExpectations(results)).unmet.map(({ scenario }) => scenario)).toEqual([3, 4]);
  });

  test('has a rate that is seldom known told from a mean', async () => {
    const more = 'measures: { rare: (world) => (world.chance(0.01) ? true : null), never: () => null },';
    const { experiment } = await loadExperiment(project({ more })('e.yaml'));
    expect(experiment.game.measures.map(({ kind }) => kind)).toEqual(['rate', 'mean']);
  });

  test('may add all its creatures itself, and then needs no board', async () => {
    const parts = { more: "setup: (world) => void world.add('reds', 0)," };
    const { summary } = await playExperiment(project(parts, 'game: game.ts\nruns: 2')('e.yaml'), {
      workers: 1,
    });
    expect(summary.find(({ species }) => species === 'reds').win_rate.value).toBe(1);
  });

  test('is another experiment once a file that it imports is edited', async () => {
    const path = project({
      top: "import { BONUS } from './tuning';",
      turn: "if (BONUS) world.add('reds', 0);",
    });
    writeFileSync(path('tuning.ts'), 'export const BONUS = 0;');
    await runExperiment(path('e.yaml'), { out: path('out') });
    writeFileSync(path('tuning.ts'), 'export const BONUS = 1;');
    await expect(runExperiment(path('e.yaml'), { out: path('out') })).rejects.toThrow(/another experiment/);
  });

  test('can be tuned, into a tuned.yaml that runs, and benchmarked', { tags: 'long' }, async () => {
    const path = project({}, `${EXPERIMENT}sweep: { rules.risk: [0, 0.5] }`);
    const targets = { 'reds.survival_rate': 1 };
    expect(await tune(path('e.yaml'), { targets, tolerance: 0.1, out: path('deep/t') })).toMatchObject({
      reached: true,
    });
    const [, reds] = await (await runExperiment(path('deep/t/tuned.yaml'), { out: path('again') })).summary();
    expect(reds.final_mean.value).toBe(3);
    const { measurements } = await bench({ experiment: { ...WOLVES, sweep: undefined }, workers: 1 });
    expect(measurements).toMatchObject([{ engine: 'own', ratio_to_reference: 1 }]);
  });

  test('of Ants, with its options off, gives the runs.csv of the built-in game', {
    tags: 'long',
  }, async () => {
    const path = scratch();
    await runExperiment(ANTS, { out: path('built-in') });
    await runExperiment({ ...ANTS, game: `${ROOT}/experiments/games/ants.ts` }, { out: path('own') });
    expect(text(path('own/runs.csv'))).toBe(text(path('built-in/runs.csv')));
  });
});

test('an ant that changes nothing plays as the built-in one, and compare pairs the two', async () => {
  const path = scratch({
    'same.ts': "import { Ant } from 'formicary';\nexport default class extends Ant {}",
  });
  await runExperiment(ANTS, { out: path('a') });
  await runExperiment({ ...ANTS, species: { ants: path('same.ts') } }, { out: path('b') });
  expect(text(path('b/runs.csv'))).toBe(text(path('a/runs.csv')));
  expect(await compare(path('a'), path('b'), { out: path('out') })).toMatchObject({
    sameBoards: 200,
    changed: 0,
  });
});

describe('a bug', () => {
  test.each([
    ['a syntax error', { turn: 'let = = 1;' }, /game.ts, line 7/],
    ['a missing import', { top: "import './lost';" }, /game.ts, line 2.*cannot find `.\/lost`/],
    ['a bad definition', { more: 'layer: {},' }, /did you mean `layers`/i],
    [
      'state kept between runs',
      { top: 'let games = 0;', turn: "if (++games < 4) world.add('reds', 0);" },
      /differently.*\n.*outside the functions/,
    ],
    [
      'state from the first run',
      {
        top: 'let first;',
        turn: "first ??= world.below(9); for (let n = first; n--; ) world.add('reds', 0);",
      },
      /differently/,
    ],
    [
      'a file that is read',
      { top: "import fs from 'fs'; fs.readFileSync('e.yaml');" },
      /line 2.*import the file/,
    ],
  ])('that is %s exits with 2 before any play', async (_bug, parts, message) => {
    const path = project(parts);
    expect(await run(path)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
    expect(existsSync(path('out'))).toBe(false);
  });

  test.each([
    ['in a trial', 1],
    ['on a worker', 0.002],
  ])('that throws %s is placed, and the command that is given repeats it', async (_where, chance) => {
    const turn = `if (world.rules.isHard && world.turn === 3 && world.chance(${chance})) world.count('greens');`;
    const path = project({ turn }, `${EXPERIMENT}sweep: { rules.isHard: [false, true] }`);
    const { code, stderr } = await run(path, '--runs', 3000, '--seed', 'moss', '--set', 'rules.risk=0');
    const [problem, hint] = stderr.trim().split('\n');
    expect({ code, problem }).toEqual({
      code: 1,
      problem: expect.stringMatching(/scenario 2, run \d+: game.ts, line 7: in turn 3: .*greens/),
    });
    const again = await formicary(hint.replace('To repeat it: formicary ', '').split(' '), { cwd: path() });
    expect(again).toMatchObject({ code: 1, stderr: `${problem}\n` });
  });

  test.each([
    [
      'a turn that does not end',
      'while (world.turn === 2 && world.chance(1));',
      /run 1: .*turn 2 did not end within 1 s/,
    ],
    ['a call to exit', 'process.exit();', /run 1: game.ts, line 7: in turn 1: process.exit cannot/],
    ['the clock', 'performance.now();', /run 1: game.ts, line 7: in turn 1: performance.now cannot/],
    [
      'a loop in an async helper',
      '(async () => { await 0; for (;;); })();',
      /run 1: game.ts, line 7: .*cannot be async/,
    ],
    ['endless growth', "for (;;) world.add('reds', 0);", /run 1: game.ts, line 7: .*1,000,000/],
  ])('that is %s stops the job, naming the run', async (_bug, turn, message) => {
    const seconds = message.source.includes('within') ? 1 : 100;
    expect(await run(project({ turn }), '--turn-seconds', seconds)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
  });

  test.each([
    ['a game', EXPERIMENT],
    ['an ant', 'game: ants\nspecies: { ants: game.ts }\nboard: { population: { ants: 1 } }'],
  ])('that hangs the top-level code of %s is given only the time allowed', async (_what, experiment) => {
    const path = project({ top: 'for (;;);' }, experiment);
    await expect(loadExperiment(path('e.yaml'), { turnSeconds: 0.05 })).rejects.toThrow('within 0.05 s');
  });

  test('in an async function that nothing waits for is reported without a stack trace', async () => {
    const { code, stderr } = await run(project({ turn: "(async () => world.count('greens'))();" }));
    expect(code).toBe(1);
    expect(stderr).toMatch(/^formicary: .*line 7: in turn 1: .*cannot be async.*\nTo repeat it.*\n$/);
  });

  test('that hangs a worker still lets Ctrl-C through', async () => {
    // Too rare for the trial, so that it comes up in play.
    const path = project({ turn: "if (world.chance(0.001)) { console.log('stuck'); for (;;); }" });
    const { child, output, ended } = start(['run', 'e.yaml', '--runs', 5000, '--turn-seconds', 600], {
      cwd: path(),
    });
    await until(() => output.stderr.includes('stuck'));
    child.kill('SIGINT');
    expect((await ended).code).toBe(130);
  });

  test('that logs every turn neither floods the terminal nor spoils --json', async () => {
    const { stdout, stderr } = await run(
      project({ turn: "console.log('turn');" }),
      '--json',
      '--runs',
      1000,
      '--workers',
      1,
    );
    expect(JSON.parse(stdout).runs_played).toBe(1000);
    expect(stderr.split('\n').length).toBeLessThan(50);
  });
});

describe('code runs only when the user asks', () => {
  /** The module prints whenever it is loaded. */
  const SECRET = 'secret-of-the-module';
  async function telltaleFolder(experiment = EXPERIMENT) {
    const path = project({ top: `console.log('${SECRET}');` }, experiment);
    await formicary(['run', path('e.yaml'), '--out', path('written')]);
    renameSync(path('written'), path('out'));
    return path;
  }

  test('not from a folder, whose figures can be listed, compared and drawn all the same', {
    tags: 'long',
  }, async () => {
    const path = await telltaleFolder();
    rmSync(path('game.ts'));
    const commands = [
      ['list', '.'],
      ['report', 'out'],
      ['compare', 'out', 'out', '--out', 'compared', '--json'],
      ['replay', 'out', 1],
    ];
    const [listed, reported, compared, replayed] = await Promise.all(
      commands.map((args) => formicary(args, { cwd: path() })),
    );
    expect(listed.stdout).toContain('finished');
    expect(text(path('out/report.html'))).not.toContain(SECRET);
    expect(JSON.parse(compared.stdout)).toMatchObject({ sameBoards: 40 });
    expect(replayed).toMatchObject({ code: 2, stderr: expect.stringMatching(/--allow-code/) });
    expect(JSON.stringify([listed, reported, compared, replayed])).not.toContain(SECRET);
    expect(await formicary(['replay', path('out'), 1, '--allow-code'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^TURN 0/),
      stderr: expect.stringContaining(SECRET),
    });
  });

  test('not to pair a folder that has no runs.csv', { tags: 'long' }, async () => {
    const path = await telltaleFolder(`${EXPERIMENT}output: { runs: false }`);
    await formicary(['run', path('e.yaml'), '--set', 'turns=4', '--out', path('shorter')]);
    const compared = (...args) => formicary(['compare', 'out', 'shorter', ...args], { cwd: path() });
    const { stdout, stderr } = await compared();
    expect(stdout).toContain('unpaired, since a side has no runs.csv');
    expect(stderr).not.toContain(SECRET);
    const countsOf = async (...args) => JSON.parse((await compared('--json', ...args)).stdout);
    expect(await countsOf()).toMatchObject({ pairedRows: 0, sameBoards: 0 });
    const allowed = await countsOf('--allow-code');
    expect(allowed.rowCount).toBeGreaterThan(0);
    expect(allowed).toMatchObject({ pairedRows: allowed.rowCount, sameBoards: 40 });
  });

  test.skipIf(!REDIS_SERVER)(
    'not on a worker, until one allows it, and then with the local bytes',
    { tags: 'long' },
    async () => {
      const path = await telltaleFolder();
      const server = await startRedis();
      const wary = await startWorker(server);
      const job = start(['run', path('e.yaml'), '--out', path('queued'), '--queue', server.url]);
      await until(() => job.output.stderr.includes('waiting for `formicary worker --allow-code`'));
      await startWorker(server, { args: ['--allow-code'], cwd: scratch()() });
      expect((await job.ended).code).toBe(0);
      expect(differences(path('queued'), path('out'))).toEqual([]);
      wary.child.kill('SIGTERM');
      expect((await wary.ended).stderr).toMatch(/Played 0 batches/);
    },
  );
});
