import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runExperiment } from '../../src/index.js';
import { formicary } from '../support/cli.js';
import { rows, scratch, text } from '../support/files.js';

const ANTS = {
  game: 'ants',
  runs: 30,
  board: { rows: 6, columns: 9, population: { ants: 12, beetles: 3 } },
  sweep: { 'rules.beetle_starve_after': [3, 4] },
};

/** Follows the instructions that `replay --board` gives. */
async function playAsTold(path, { stdout, stderr }) {
  writeFileSync(path('FILE'), stdout);
  for (const [, file, program] of stderr.matchAll(/ as (\S+):\n((?:\d.*\n)+)/g)) {
    writeFileSync(path(file), program);
  }
  return formicary(/ {2}formicary (.*)/.exec(stderr)[1].split(' '), { cwd: path() });
}

test('an Ants run replays to its row, and its board plays the same as a level', async () => {
  const path = scratch();
  await runExperiment(ANTS, { out: path('out') });
  const row = rows(path('out/runs.csv')).find(({ scenario, run }) => scenario === '2' && run === '17');
  const args = ['replay', path('out'), 17, '--scenario', 2];
  const { stdout } = await formicary(args);
  const last = stdout.split('TURN ').at(-1);
  expect([Number.parseInt(last, 10), last.split('a').length - 1, last.split('B').length - 1].join()).toBe(
    [row.turns_played, row.ants_final, row.beetles_final].join(),
  );
  expect((await playAsTold(path, await formicary([...args, '--board']))).stdout).toBe(stdout);
});

test('a Darwin folder replays after it is moved and its sources are deleted', async () => {
  const path = scratch({
    'source/e.yaml':
      'game: darwin\nruns: 4\nturns: 40\nspecies: { drifter: d.txt }\nboard: { files: case.txt }',
    'source/d.txt': 'if_random 3\nhop\ngo 0\nleft\ninfect\ngo 0',
    'source/case.txt': '1 4 4 3 d 0 0 e r 3 3 n t 1 2 s 1 1',
  });
  await runExperiment(path('source/e.yaml'), { out: path('out') });
  rmSync(path('source'), { recursive: true });
  renameSync(path('out'), path('moved'));
  const row = rows(path('moved/runs.csv'))[2];
  const { code, stdout, stderr } = await formicary(['replay', path('moved'), 3]);
  const board = await formicary(['replay', path('moved'), 3, '--board']);
  expect(code).toBe(0);
  expect(stderr).toBe('Letters: d is drifter, r is rover, t is trap.\n');
  expect(stdout.match(/Turn = \d+/g).at(-1)).toBe(`Turn = ${row.turns_played}`);
  expect(board.stderr).toContain(`--seed ${row.coin_seed}`);
  expect((await playAsTold(path, board)).stdout).toBe(stdout);
});

test('replay names a runs.csv that has been changed, whichever row is asked for', async () => {
  const path = scratch();
  await runExperiment(ANTS, { out: path() });
  writeFileSync(path('runs.csv'), text(path('runs.csv')).replace(/^(1,3,5,.*)$/m, '$19'));
  expect(await formicary(['replay', path(), 1, '--scenario', 1])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/runs.csv: has been changed since it was written\n.*--overwrite/),
  });
});

test.each([
  [[1], /2 scenarios\nChoose one with --scenario/],
  [[1, '--scenario', 3], /there is no scenario 3/],
  [[31, '--scenario', 1], /there is no run 31\n.*1 to 30/],
])('replay %j is refused', async (args, message) => {
  const path = scratch();
  await runExperiment(ANTS, { out: path() });
  expect(await formicary(['replay', path(), ...args])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
