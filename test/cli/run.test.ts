import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formicary } from '../support/cli.js';
import { differences, ROOT, scratch } from '../support/files.js';

const EXPERIMENT = 'game: ants\nruns: 200\nturns: 50\nboard: { population: { ants: 30, beetles: 5 } }\n';

test('run prints who wins and where the files are, and the second time plays nothing', async () => {
  const path = scratch({ 'trial.yaml': EXPERIMENT });
  const first = await formicary(['run', 'trial.yaml'], { cwd: path() });
  const [, folder] = /Results are in (results.trial-[0-9a-f]{10})\n/.exec(first.stdout);
  expect(first.stdout).toMatch(/^beetles +\d+\.\d% \(\d+\.\d–\d+\.\d\)/m);
  expect(first.stderr).toMatch(/Played 200 runs .* on the simd engine/);

  const written = statSync(path(folder, 'runs.csv')).mtimeMs;
  const second = await formicary(['run', 'trial.yaml', '--workers', 1, '--engine', 'typed'], { cwd: path() });
  expect(second).toMatchObject({
    code: 0,
    stdout: first.stdout,
    stderr: expect.stringMatching(/nothing was played/),
  });
  expect(statSync(path(folder, 'runs.csv')).mtimeMs).toBe(written);
});

test('the example in results/ is reproduced byte for byte', async () => {
  const out = scratch()('out');
  await formicary(['run', 'experiments/ants-levels.yaml', '--out', out], { cwd: ROOT });
  // The page is not kept in git, since it is built from the rest.
  expect(differences(out, `${ROOT}/results/example`).filter((name) => name !== 'report.html')).toEqual([]);
});

test('--dry-run writes nothing, and its estimate of the disk space is near the truth', {
  tags: 'long',
}, async () => {
  const path = scratch({ 'e.yaml': `${EXPERIMENT}sweep: { board.rows: [9, 10] }` });
  const args = ['run', path('e.yaml'), '--runs', '5e4', '--out', path('out')];
  const { stdout } = await formicary([...args, '--dry-run']);
  expect(stdout).toMatch(/2 scenarios, 100,000 runs\nEstimated time: [\d.]+ \w+ on/);
  expect(existsSync(path('out'))).toBe(false);

  await formicary(args);
  const bytes = readdirSync(path('out')).reduce((sum, name) => sum + statSync(path('out', name)).size, 0);
  expect((Number(/disk space: ([\d.]+) MB/.exec(stdout)[1]) * 1e6) / bytes).toBeCloseTo(1, 0.3);
});

test('a job that cannot fit on the disk is refused at the start', async () => {
  const path = scratch({ 'e.yaml': `${EXPERIMENT}sweep: { turns: { from: 1, to: 100000 } }` });
  const { code, stderr } = await formicary(['run', path('e.yaml'), '--runs', '1e9', '--out', path('out')]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/would take at least [\d.]+ PB.*\n.*output: \{ runs: false/);
  expect(existsSync(path('out'))).toBe(false);
});

test('list shows each folder with the settings that tell it from the others', { tags: 'long' }, async () => {
  const path = scratch({ 'e.yaml': EXPERIMENT, 'results/notes/todo.txt': '' });
  await formicary(['run', 'e.yaml'], { cwd: path() });
  writeFileSync(path('e.yaml'), `${EXPERIMENT}rules: { ant_breed_every: 2 }`);
  await formicary(['run', 'e.yaml', '--seed', 'b'], { cwd: path() });
  const lines = (await formicary(['list'], { cwd: path() })).stdout.trimEnd().split('\n');
  expect(lines.slice(1)).toEqual([
    expect.stringMatching(
      /^results.e-\w+ +\d{4}-\d\d-\d\d \d\d:\d\d +finished +200 +seed=1 rules.ant_breed_every=3$/,
    ),
    expect.stringMatching(/ finished +200 +seed=b rules.ant_breed_every=2$/),
  ]);
});
