import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { playExperiment, runExperiment } from '../../src/index.js';
import { formicary, launch } from '../support/cli.js';
import { differences, ROOT, scratch } from '../support/files.js';

const GAME = 'game: ants\nruns: 200\nturns: 40\nboard:\n  population: { ants: 30, beetles: 5 }\n';

describe('--set', () => {
  test('gives the bytes of a file that says so', async () => {
    const changed = `${GAME.replace('beetles: 5', 'beetles: 7%')}seed: 042\nrules: { beetle_starve_after: 4 }
sweep: { board.rows: [9, 10] }\nexpect: { ants.win_rate: { max: 0.9 } }`;
    const path = scratch({ 'a/e.yaml': GAME, 'b/e.yaml': changed });
    const sets = [
      'rules.beetle_starve_after=3',
      'rules.beetle_starve_after=4',
      'board.population.beetles=7%',
      'seed=042',
      'sweep.board.rows=[9, 10]',
      'expect.ants.win_rate.max=90%',
    ];
    await formicary(['run', 'a/e.yaml', '--out', 'set', ...sets.flatMap((set) => ['--set', set])], {
      cwd: path(),
    });
    await runExperiment(path('b/e.yaml'), { out: path('written') });
    expect(differences(path('set'), path('written'))).toEqual([]);
  });

  test.each([
    ['rules.beetle_starve_afer=4', /--set rules.beetle_starve_afer: .*did you mean `beetle_starve_after`/],
    ['rule.beetle_starve_after=4', /--set rule.beetle_starve_after: .*did you mean `rules`/],
    ['turns=many', /--set turns: `turns` must be a whole number/],
    ['turns', /takes KEY=VALUE/],
    ['board.rows=9', /`board.rows` is swept, so setting it would change nothing/],
    ['__proto__.polluted=1', /`__proto__` cannot be a name/],
  ])('%s is refused', async (set, message) => {
    const path = scratch({ 'e.yaml': `${GAME}sweep: { board.rows: [8, 10] }` });
    expect(await formicary(['run', 'e.yaml', '--set', set], { cwd: path() })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

test('--json prints one object from every command that gives an answer, with its verdict', {
  tags: 'long',
}, async () => {
  const path = scratch({
    'e.yaml': `${GAME}sweep: { turns: [20, 40] }\nexpect: { ants.win_rate: { min: 90% } }`,
  });
  async function answer(command) {
    const { code, stdout } = await formicary([...command.split(' '), '--json'], { cwd: path() });
    return { code, ...JSON.parse(stdout) };
  }
  expect(await answer('run e.yaml --dry-run')).toMatchObject({
    code: 0,
    state: 'new',
    scenarios: 2,
    runs: 400,
  });
  const run = await answer('run e.yaml --out a');
  expect(run).toMatchObject({
    code: 3,
    folder: 'a',
    runs_played: 400,
    runs_reused: 0,
    expectations: { holds: false, checks: 2 },
  });
  expect(run.summary).toEqual((await playExperiment(path('e.yaml'))).summary);
  expect(await answer('run e.yaml --out b --runs 300 --reuse a')).toMatchObject({
    runs_played: 200,
    runs_reused: 400,
  });
  expect(await answer('compare a b')).toMatchObject({ code: 0, a: 'a', findings: 0, changed: 0 });
  expect(await answer('tune e.yaml --target ants.win_rate=99% --tolerance 5% --runs 200')).toMatchObject({
    code: 3,
    reached: false,
  });
  expect((await answer('tournament food rover --runs 5')).standings[0]).toMatchObject({
    species: 'rover',
    rank: 1,
  });
  expect((await answer('list .')).folders.map(({ folder }) => folder)).toEqual(['a', 'b']);
});

test('the library plays boards and species given as text, and leaves no folder', async () => {
  const path = scratch({
    'play.mjs': `import { playExperiment } from '${ROOT}/dist/src/index.js';
const { summary } = await playExperiment({
  game: 'darwin',
  species: { mine: 'mine.txt' },
  board: { files: 'duel.txt' },
  inline: { 'mine.txt': 'infect\\ngo 0', 'duel.txt': '1 1 2 2 m 0 0 e f 0 1 n 1 1' },
});
console.log(summary.map(({ species, final_mean }) => species + final_mean.value).join());`,
  });
  const { stdout } = await launch(process.execPath, ['play.mjs'], { cwd: path(), env: { TMPDIR: path() } })
    .ended;
  expect({ stdout, files: readdirSync(path()) }).toEqual({ stdout: 'food0,mine2\n', files: ['play.mjs'] });
});
