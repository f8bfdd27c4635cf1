import { appendFileSync, existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { runExperiment } from '../../src/index.js';
import { readCheckpoint } from '../../src/store/checkpoint.js';
import { formicary, launch, MAIN, start, until } from '../support/cli.js';
import { differences, scratch, text } from '../support/files.js';

const SWEEP = `game: ants
runs: 150000
turns: 100
board: { population: { ants: 30, beetles: 5 } }
sweep: { board.rows: [8, 9, 10], board.columns: [9, 10] }`;
const ONE_LONG_GAME = `game: ants
runs: 1
turns: 100000
until: last_turn
board: { rows: 1000, columns: 1000, population: { ants: 300000, beetles: 50000 } }`;

const SMALL = { game: 'ants', runs: 2000, turns: 30, board: { population: { ants: 30, beetles: 5 } } };

const savedRuns = (folder) => readCheckpoint(folder)?.runs ?? 0;

test('runs killed at seeded moments, on other workers and engines, end with the bytes of an unbroken run', {
  tags: 'long',
}, async () => {
  const path = scratch({ 'e.yaml': SWEEP });
  const args = ['run', path('e.yaml'), '--out', path('out')];
  await runExperiment(path('e.yaml'), { out: path('whole') });

  const random = seedrandom('kills');
  for (const [attempt, signal] of [
    'SIGKILL',
    'SIGKILL',
    'SIGINT',
    'SIGKILL',
    'SIGKILL',
    'SIGTERM',
  ].entries()) {
    const before = savedRuns(path('out'));
    // The slower engine, so that no machine is quick enough to finish before the signal.
    const { child, ended } = start([...args, '--workers', 1 + (attempt % 3), '--engine', 'typed']);
    // The first kill falls while the folder is being made, and the others once there is more to lose.
    await until(() => (attempt === 0 ? existsSync(path('out')) : savedRuns(path('out')) > before));
    await sleep(attempt === 0 ? 0 : 600 * random());
    child.kill(signal);
    expect(await ended).toMatchObject(
      signal === 'SIGKILL' ? { signal } : { code: 130, stderr: expect.stringMatching(/same command again/) },
    );
    expect(readdirSync(path('out')).filter((name) => /\.(csv|html)$/.test(name))).toEqual([]);
  }
  const saved = savedRuns(path('out'));
  const { code, stderr } = await formicary(args);
  expect(code).toBe(0);
  expect(stderr).toContain(`resuming after ${saved.toLocaleString('en')}`);
  expect(differences(path('out'), path('whole'))).toEqual([]);
});

test('a run that is killed ends with the bytes of an unbroken run', async () => {
  const path = scratch({ 'e.yaml': JSON.stringify({ ...SMALL, runs: 50_000 }) });
  // The slowest engine, so that no machine is quick enough to finish before the signal.
  const { child, ended } = start(['run', 'e.yaml', '--out', 'out', '--workers', 1, '--engine', 'reference'], {
    cwd: path(),
  });
  await until(() => savedRuns(path('out')) > 0);
  child.kill('SIGKILL');
  expect(await ended).toMatchObject({ signal: 'SIGKILL' });
  for (const out of ['out', 'whole']) await runExperiment(path('e.yaml'), { out: path(out) });
  expect(differences(path('out'), path('whole'))).toEqual([]);
});

test('Ctrl-C stops in the middle of a game that would last for hours', async () => {
  const path = scratch({ 'e.yaml': ONE_LONG_GAME });
  const { child, ended } = start(['run', path('e.yaml'), '--out', path('out')]);
  await until(() => existsSync(path('out/runs.csv.partial')));
  await sleep(1000);
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
});

test.each([
  ['rows', 60_000, 1000],
  ['page', 1, 30],
])(
  'a failing write of the %s gives its cause, and the same command then finishes',
  async (_, runs, kilobytes) => {
    const path = scratch({ 'e.yaml': JSON.stringify({ ...SMALL, runs }) });
    const args = ['run', path('e.yaml'), '--out', path('out')];
    // A limit on file size makes the system refuse a write part-way, as a full disk does.
    const limited = await launch('bash', [
      '-c',
      `ulimit -f ${kilobytes}; exec "$@"`,
      '-',
      process.execPath,
      MAIN,
      ...args,
    ]).ended;
    expect(limited).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/cannot write \(EFBIG.*\nMake room/),
    });

    expect((await formicary(args)).code).toBe(0);
    await runExperiment(path('e.yaml'), { out: path('whole') });
    expect(differences(path('out'), path('whole'))).toEqual([]);
  },
);

test.each([
  ['a row that was cut in the middle', (path) => appendFileSync(path('runs.csv.partial'), '1,99')],
  [
    'an atomic write that was cut in the middle',
    (path) => writeFileSync(path('checkpoint.json.partial'), '{"ru'),
  ],
  [
    'a file that already has its final name',
    (path) => renameSync(path('runs.csv.partial'), path('runs.csv')),
  ],
  [
    'a damaged checkpoint',
    (path) => writeFileSync(path('checkpoint.json'), text(path('checkpoint.json')).slice(0, 99)),
  ],
])('resuming copes with %s', async (_damage, damage) => {
  const path = scratch();
  const controller = new AbortController();
  const onProgress = ({ runsPlayed }) => runsPlayed > 0 && controller.abort();
  // Two workers share the runs out, so the stop falls within the scenario.
  await expect(
    runExperiment(SMALL, { out: path('out'), workers: 2, signal: controller.signal, onProgress }),
  ).rejects.toThrow(/abort/);
  expect(savedRuns(path('out'))).toBeGreaterThan(0);
  expect(savedRuns(path('out'))).toBeLessThan(SMALL.runs);
  damage((name) => path('out', name));
  await runExperiment(SMALL, { out: path('out') });
  await runExperiment(SMALL, { out: path('whole') });
  expect(differences(path('out'), path('whole'))).toEqual([]);
});

test('a folder in use is refused, even if its process is suspended, and other commands see it as unfinished', {
  tags: 'long',
}, async () => {
  const path = scratch({ 'e.yaml': ONE_LONG_GAME });
  const args = ['run', path('e.yaml'), '--out', path('out')];
  const { child, ended } = start(args);
  await until(() => existsSync(path('out/runs.csv.partial')));
  child.kill('SIGSTOP');
  for (const extra of [[], ['--overwrite']]) {
    expect(await formicary([...args, ...extra])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/in use by another/),
    });
  }
  expect((await formicary(['list', path()])).stdout).toMatch(/ running /);

  child.kill('SIGKILL');
  await ended;
  expect((await formicary(['list', path()])).stdout).toMatch(/ unfinished /);
  expect(await formicary(['replay', path('out'), 1])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/is unfinished/),
  });
});
