// The folders in the fixtures were written by release 0.1.0, from the experiments beside them.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  compare,
  listResults,
  Results,
  runExperiment,
  tournament,
  tune,
  writeReport,
} from '../../src/index.js';
import { formicary } from '../support/cli.js';
import { contents, differences, ROOT, rows, scratch, text } from '../support/files.js';

const FIXTURES = `${ROOT}/test/fixtures/format-1`;
const FINISHED = ['cases', 'compare', 'levels', 'precision', 'rowless', 'sweep', 'tournament', 'tune'];
const LEAGUE = { rows: 5, columns: 5, population: 2, turns: 20, runs: 10 };

const JOBS = {
  sweep: (path, options) => runExperiment(path('experiments/sweep.yaml'), options),
  cases: (path, options) => runExperiment(path('experiments/cases.yaml'), options),
  precision: (path, options) => runExperiment(path('experiments/precision.yaml'), options),
  tournament: (_, options) => tournament(['food', 'rover', 'trap'], { ...LEAGUE, ...options }),
  compare: (path, options) => compare(path('sweep'), path('rowless'), options),
  tune: (path, options) =>
    tune(path('experiments/sweep.yaml'), { targets: { 'ants.win_share': 0.5 }, runs: 60, ...options }),
};

function copies() {
  const path = scratch();
  cpSync(FIXTURES, path(), { recursive: true });
  return path;
}

const changes = (path, name) => differences(path(name), `${FIXTURES}/${name}`);

function edit(file, change) {
  writeFileSync(file, change(text(file)));
}

test('they are all listed', async () => {
  const folders = await listResults(FIXTURES);
  expect(folders.filter(({ state }) => state === 'finished')).toHaveLength(FINISHED.length);
  expect(folders.filter(({ state, runs }) => state === 'unfinished' && runs > 0)).toHaveLength(7);
});

test.each(FINISHED)('%s gets a page, and nothing else in it changes', async (name) => {
  const path = copies();
  const page = text(await writeReport(path(name))).replace(/<script[\s\S]*<\/script>/, '');
  expect(page).toContain('class="headline"');
  expect(page.match(/NaN|undefined|Infinity/g)).toBeNull();
  expect(changes(path, name)).toEqual(['report.html']);
});

test('the library gives the figures of summary.csv', async () => {
  const summary = await Results.open(`${FIXTURES}/sweep`).summary();
  expect(
    summary.map((row) =>
      [row.win_share.low, row.final_mean.value, row.final_sd].map((value) => value.toFixed(6)),
    ),
  ).toEqual(
    rows(FIXTURES, 'sweep/summary.csv').map((row) => [row.win_share_low, row.final_mean, row.final_sd]),
  );
});

test.each(['sweep', 'rowless', 'precision', 'cases', 'tournament'])('a run of %s replays', async (name) => {
  expect(await formicary(['replay', `${FIXTURES}/${name}`, 7, '--scenario', 2])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/turn (= )?1/i),
  });
});

test('they compare as new folders do, paired even without runs.csv', async () => {
  const path = copies();
  for (const name of ['sweep', 'rowless']) {
    await runExperiment(path(`experiments/${name}.yaml`), { out: path(`new-${name}`) });
  }
  const { pairedRows, rowCount } = await compare(path('sweep'), path('rowless'), { out: path('of-old') });
  await compare(path('new-sweep'), path('new-rowless'), { out: path('of-new') });
  expect(pairedRows).toBe(rowCount);
  expect(differences(path('of-old'), path('of-new'))).toEqual([]);
  expect(rows(path('of-old/changed_runs.csv'))).toEqual(
    rows(path('compare/changed_runs.csv')).map((row) => ({ ...row, run_b: row.run })),
  );
  expect(await compare(path('sweep'), path('new-sweep'), { out: path('same') })).toMatchObject({
    sameBoards: 120,
    changed: 0,
  });
});

test.each(['sweep', 'cases', 'tournament'])('a finished %s counts as the same job', async (name) => {
  const path = copies();
  const progress = [];
  await JOBS[name](path, { out: path(name), onProgress: (step) => progress.push(step) });
  expect({ progress, changed: changes(path, name) }).toEqual({ progress: [], changed: ['report.html'] });
});

test.each([
  ['sweep', ['runs.csv', 'survival.csv', 'population.csv', 'summary.csv', 'measures.csv']],
  ['cases', ['runs.csv', 'survival.csv', 'population.csv', 'summary.csv', 'measures.csv', 'boards.csv']],
  ['tournament', ['runs.csv', 'standings.csv', 'pairings.csv', 'answer.json']],
])('an unfinished %s resumes', async (name, files) => {
  const path = copies();
  const out = path(`unfinished-${name}`);
  const saved = JSON.parse(text(out, 'checkpoint.json')).runs;
  const progress = [];
  await JOBS[name](path, { out, onProgress: ({ runsPlayed }) => progress.push(runsPlayed) });
  await JOBS[name](path, { out: path('whole') });
  expect(progress[0]).toBe(saved);
  expect(differences(out, path('whole')).filter((file) => files.includes(file))).toEqual([]);
  expect(text(out, 'runs.csv')).toBe(text(path(name, 'runs.csv')));
});

test('a tournament whose skipped files are now named with their folders is still the same job', async () => {
  const path = copies();
  const options = { ...LEAGUE, skipBroken: true, workers: 1, out: path('unfinished-class') };
  const saved = JSON.parse(text(options.out, 'checkpoint.json')).runs;
  const { runs_played, skipped } = await tournament([path('experiments/class'), 'rover'], options);
  expect({ runs_played, skipped }).toEqual({ runs_played: 20 - saved, skipped: ['ben/mine.txt'] });
});

test('a resumed folder gives reuse only the scenarios that it has whole', { tags: 'long' }, async () => {
  const path = copies();
  await JOBS.sweep(path, { out: path('unfinished-sweep') });
  const args = ['run', 'experiments/sweep.yaml', '--runs', 50, '--json'];
  const { stdout } = await formicary([...args, '--reuse', 'unfinished-sweep', '--out', 'more'], {
    cwd: path(),
  });
  await formicary([...args, '--out', 'whole'], { cwd: path() });
  expect(JSON.parse(stdout)).toMatchObject({ runs_reused: 40, runs_played: 110 });
  expect(differences(path('more'), path('whole'))).toEqual([]);
});

test('an unfinished comparison is finished', async () => {
  const path = copies();
  await JOBS.compare(path, { out: path('unfinished-compare') });
  await JOBS.compare(path, { out: path('whole') });
  expect(differences(path('unfinished-compare'), path('whole'))).toEqual([]);
});

test.each(['precision', 'unfinished-precision', 'tune', 'unfinished-tune', 'compare'])(
  '%s, whose method has changed, is left untouched',
  async (name) => {
    const path = copies();
    const job = JOBS[name.replace('unfinished-', '')];
    await expect(job(path, { out: path(name) })).rejects.toThrow(/results of version 1.*left untouched/);
    expect(changes(path, name)).toEqual([]);
  },
);

test('the command that starts again is given, and works', async () => {
  const path = copies();
  const { code, stderr } = await formicary(['run', 'experiments/precision.yaml', '--out', 'precision'], {
    cwd: path(),
  });
  const again = await formicary(/ {2}formicary (.*)/.exec(stderr)[1].split(' '), { cwd: path() });
  expect([code, again.code, Results.open(path('precision')).manifest.results_version]).toEqual([2, 0, 3]);
});

test('--reuse says why it cannot', async () => {
  const path = copies();
  await expect(JOBS.sweep(path, { reuse: path('sweep'), out: path('out') })).rejects.toThrow(
    /format 1, which does not keep/,
  );
});

const half = (all) => all.slice(0, all.indexOf('\n', all.length / 2) + 1);
const swapFinals = (all) => all.replace(/^(\d.*,)(\d+),(\d+),(\d+),(\d+)$/gm, '$1$4,$3,$2,$5');
const sortedWithinScenarios = (all) => {
  const [header, ...lines] = all.trimEnd().split('\n');
  const sorted = lines.reverse().sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
  return `${[header, ...sorted].join('\n')}\n`;
};

test('a sorted population.csv is not drawn', async () => {
  const path = copies();
  edit(path('sweep/population.csv'), sortedWithinScenarios);
  const page = text(await writeReport(path('sweep')));
  rmSync(path('sweep/population.csv'));
  expect(page === text(await writeReport(path('sweep')))).toBe(true);
});

test.each([
  ['sweep', 'runs.csv', 'sorted rows', sortedWithinScenarios],
  ['tournament', 'runs.csv', 'sorted rows', sortedWithinScenarios],
  ['sweep', 'runs.csv', 'swapped values', swapFinals],
  [
    'sweep',
    'runs.csv',
    'a swapped header',
    (all) => all.replace('ants_final,ants_peak', 'ants_peak,ants_final'),
  ],
  ['sweep', 'runs.csv', 'half of its rows', half],
  ['sweep', 'population.csv', 'half of its rows', half],
  ['sweep', 'scenarios.jsonl', 'half of its rows', half],
  ['tournament', 'runs.csv', 'half of its rows', half],
  ['tournament', 'standings.csv', 'half of its rows', half],
  ['unfinished-sweep', 'runs.csv.partial', 'other line ends', (all) => all.replaceAll('\n', '\r\n')],
  ['unfinished-sweep', 'survival.csv.partial', 'other line ends', (all) => all.replaceAll('\n', '\r\n')],
  ['unfinished-tournament', 'runs.csv.partial', 'other line ends', (all) => all.replaceAll('\n', '\r\n')],
])('in %s, a %s with %s is named and left alone', async (name, file, _change, change) => {
  const path = copies();
  edit(path(name, file), change);
  const before = contents(path(name));
  const job = JOBS[name.replace('unfinished-', '')];
  await expect(job(path, { out: path(name) })).rejects.toThrow(`${file}: has been changed`);
  expect(contents(path(name))).toEqual(before);
});

test('compare does not use a runs.csv whose values were swapped', async () => {
  const path = copies();
  edit(path('sweep/runs.csv'), swapFinals);
  rmSync(path('compare'), { recursive: true });
  await expect(compare(path('sweep'), path('precision'), { out: path('compare') })).rejects.toThrow(
    'runs.csv: has been changed',
  );
});
