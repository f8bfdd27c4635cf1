// The folders in the fixtures were written by release 0.2.0, from the jobs of test/support/format-2-jobs.ts.
import fs, { appendFileSync, cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { crc32 } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadExperiment } from '../../src/experiment/load.js';
import * as library from '../../src/index.js';
import { replayRun } from '../../src/jobs/replay.js';
import { runLoaded } from '../../src/jobs/run.js';
import { comparisonWording } from '../../src/wording/compare.js';
import { contents, differences, ROOT, rows, scratch, text } from '../support/files.js';
import { jobsWith } from '../support/format-2-jobs.js';
import { said } from '../support/wording.js';

const { compare, listResults, Results, runExperiment, writeReport } = library;
const FIXTURES = `${ROOT}/test/fixtures/format-2`;
const FOLDERS = readdirSync(FIXTURES).filter((name) => name !== 'experiments');
const FINISHED = FOLDERS.filter((name) => !name.startsWith('unfinished-'));

/** Copies of the fixtures, and a way to do a folder's job. */
function copies() {
  const path = scratch();
  cpSync(FIXTURES, path(), { recursive: true });
  const jobs = jobsWith(library, path);
  const job = (name, options) =>
    jobs[name.replace('unfinished-', '')]({ out: path(name), workers: 1, ...options });
  return { path, job, changes: (name) => differences(path(name), `${FIXTURES}/${name}`) };
}

test('they are all listed', async () => {
  const folders = await listResults(FIXTURES);
  expect(folders.filter(({ state }) => state === 'finished')).toHaveLength(13);
  expect(folders.filter(({ state, runs }) => state === 'unfinished' && runs > 0)).toHaveLength(15);
});

test.each(FINISHED)('%s gets a page, and nothing else in it changes', async (name) => {
  const { path, changes } = copies();
  const page = text(await writeReport(path(name))).replace(/<script[\s\S]*<\/script>/, '');
  expect(page).toContain('class="headline"');
  expect(page.match(/NaN|undefined|Infinity/g)).toBeNull();
  expect(changes(name)).toEqual(['report.html']);
});

test.each(['measures', 'fractions', 'game'])(
  'the library gives the means of %s/measures.csv',
  async (name) => {
    const figures = ({ runs, mean, sd, min, max }) =>
      [runs, mean, sd, min, max].map((value) => Number(value).toFixed(6));
    expect((await Results.open(`${FIXTURES}/${name}`).measures()).map(figures)).toEqual(
      rows(FIXTURES, name, 'measures.csv').map(figures),
    );
  },
);

test.each([
  'plain',
  'measures',
  'cases',
  'precision',
  'fractions',
  'species',
  'game',
  'tournament',
  'evolve',
])('a run of %s replays as its row says', async (name) => {
  const { replay } = await replayRun(`${FIXTURES}/${name}`, 3, { scenario: 1, allowCode: true });
  expect(String(replay.turns)).toBe(rows(FIXTURES, name, 'runs.csv')[2].turns_played);
});

test.each([undefined, 'another'])('they compare as new folders do, with the seed %s', async (seed) => {
  const { path, job } = copies();
  await job('measures', { out: path('new') });
  await job('measures', { out: path('other'), seed, set: { turns: 6 } });
  await compare(path('measures'), path('other'), { out: path('of-old'), workers: 1 });
  await compare(path('new'), path('other'), { out: path('of-new'), workers: 1 });
  expect(text(path('of-old/comparison.csv'))).toBe(text(path('of-new/comparison.csv')));
});

test('a comparison says when the versions alone could make a difference', async () => {
  const { path, job } = copies();
  await job('fractions', { out: path('new') });
  const comparison = await compare(path('fractions'), path('new'), { out: path('out'), workers: 1 });
  expect(said(comparisonWording(comparison))).toMatch(/versions.*below 0.001 keep more digits/);
});

test.each(['plain', 'measures', 'cases', 'precision', 'tune', 'levels', 'tournament', 'evolve'])(
  'a finished %s counts as the same job',
  async (name) => {
    const { job, changes } = copies();
    const onProgress = vi.fn();
    await job(name, { onProgress });
    expect(onProgress).not.toHaveBeenCalled();
    expect(changes(name)).toEqual(['report.html']);
  },
);

test("a finished run is judged by today's intervals, on its page too, and says that its files are not", async () => {
  const { path, job } = copies();
  writeFileSync(path('plain/report.html'), 'Every expectation holds');
  const onWarning = vi.fn();
  const [old, now] = [await job('plain', { onWarning }), await job('plain', { out: path('new') })];
  expect(await old.measures()).toEqual(await now.measures());
  expect(text(path('plain/measures.csv'))).not.toBe(text(path('new/measures.csv')));
  expect(text(path('plain/report.html'))).toContain('class="headline"');
  expect(onWarning).toHaveBeenCalledWith(expect.stringMatching(/CSV files keep the intervals.*0\.2\.0/));
});

test.each(['plain', 'measures', 'cases', 'precision', 'tune', 'levels', 'tournament', 'evolve'])(
  'an unfinished %s resumes, to the bytes of an unbroken job',
  async (name) => {
    const { path, job } = copies();
    const saved = JSON.parse(text(path(`unfinished-${name}/checkpoint.json`))).runs;
    const progress = [];
    await job(`unfinished-${name}`, { onProgress: ({ runsPlayed }) => progress.push(runsPlayed) });
    await job(name, { out: path('whole') });
    expect(progress[0]).toBe(saved);
    expect(differences(path(`unfinished-${name}`), path('whole'))).toEqual([]);
  },
);

test('an unfinished comparison is made again', async () => {
  const { path, job } = copies();
  await job('unfinished-compare');
  await job('compare', { out: path('whole') });
  expect(differences(path('unfinished-compare'), path('whole'))).toEqual([]);
});

test('a folder that was begun in format 1 and stopped again in format 2 resumes', async () => {
  const { path } = copies();
  for (const out of ['unfinished-from-format-1', 'whole'])
    await runExperiment(`${FIXTURES}/../format-1/experiments/sweep.yaml`, { out: path(out), workers: 1 });
  const changed = differences(path('unfinished-from-format-1'), path('whole'));
  expect(changed.filter((name) => name.endsWith('.csv'))).toEqual([]);
});

function failRenameAfter(moved) {
  const { renameSync } = fs;
  let calls = 0;
  const rename = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (calls++ === moved) throw new Error('died');
    renameSync(from, to);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    rename.mockRestore();
    syncBuiltinESMExports();
  });
}

test.each([0, 1, 3])(
  'a job that dies after moving %d of the upgraded files into place still resumes',
  async (moved) => {
    const { path, job } = copies();
    failRenameAfter(moved);
    await expect(job('unfinished-measures')).rejects.toThrow('died');
    const progress = [];
    await job('unfinished-measures', { onProgress: ({ runsPlayed }) => progress.push(runsPlayed) });
    await job('measures', { out: path('whole') });
    expect(progress[0]).toBeGreaterThan(0);
    expect(differences(path('unfinished-measures'), path('whole'))).toEqual([]);
  },
);

test('what a job wrote before it died in upgrading does not count', async () => {
  const { path, job } = copies();
  mkdirSync(path('unfinished-plain/upgrade.partial'));
  writeFileSync(path('unfinished-plain/upgrade.partial/summary.csv.partial'), 'half a row');
  await job('unfinished-plain');
  await job('plain', { out: path('whole') });
  expect(differences(path('unfinished-plain'), path('whole'))).toEqual([]);
});

test.each([
  ['game', "users' code"],
  ['species', "users' code"],
  ['unfinished-game', "users' code"],
  ['unfinished-powers', 'powers and logarithms'],
  ['fractions', 'below 0.001'],
  ['unfinished-fractions', 'below 0.001'],
  ['compare', 'verdicts on means'],
  ['tune-mean', 'verdicts on means'],
  ['unfinished-tune-mean', 'verdicts on means'],
  ['unfinished-levels-mean', 'verdicts on means'],
])('%s is left untouched, with the cause and a remedy that works', async (name, cause) => {
  const { path, job, changes } = copies();
  const error = await job(name).catch((thrown) => thrown);
  expect(error.problem).toMatch(new RegExp(`version 2.*${cause}.*left untouched`));
  expect(error.hint).toContain('--overwrite');
  expect(changes(name)).toEqual([]);
  await job(name, { overwrite: true });
  expect(JSON.parse(text(path(name, 'manifest.json')))).toMatchObject({ results_version: 3, complete: true });
});

test('an unfinished folder with a changed file is named and left alone', async () => {
  const { path, job } = copies();
  const file = path('unfinished-measures/scenarios.jsonl.partial');
  writeFileSync(file, text(file).replace('"size":30', '"size":31'));
  appendFileSync(path('unfinished-measures/runs.csv.partial'), 'half a row');
  const before = contents(path('unfinished-measures'));
  await expect(job('unfinished-measures')).rejects.toThrow('scenarios.jsonl.partial: has been changed');
  expect(contents(path('unfinished-measures'))).toEqual(before);
});

test.each([
  ['measures', 120],
  ['cases', 80],
])('--reuse takes the runs of %s, and gives the bytes of an unbroken job', async (name, reused) => {
  const { path, job } = copies();
  const loaded = await loadExperiment(path(`experiments/${name}.yaml`), { runs: 40 });
  const { effort } = await runLoaded(loaded, { reuse: path(name), out: path('more'), workers: 1 });
  await job(name, { runs: 40, out: path('whole') });
  expect(effort.reused).toBe(reused);
  expect(differences(path('more'), path('whole'))).toEqual([]);
});

test('--reuse takes the games of a tournament', async () => {
  const { path, job } = copies();
  const reused = await job('tournament', { reuse: path('tournament'), out: path('more') });
  expect(reused).toMatchObject({ runs_reused: 60, runs_played: 0 });
});

test.each(['game', 'fractions'])('--reuse refuses %s, whose runs may have changed', async (name) => {
  const { path, job } = copies();
  await expect(job(name, { reuse: path(name), out: path('out') })).rejects.toThrow(
    'holds results of version 2',
  );
});

test('a run that no longer replays is told why', async () => {
  const { path } = copies();
  // Stands for a game that was played with other mathematics.
  const bundles = JSON.parse(text(path('game/code.json')));
  for (const digest in bundles)
    bundles[digest] = bundles[digest].replace('\n//#', '\nexports.default.setup = (world) => world.end();$&');
  const manifest = JSON.parse(text(path('game/manifest.json')));
  const code = Buffer.from(JSON.stringify(bundles));
  manifest.checksums['code.json'] = { bytes: code.length, crc32: crc32(code) };
  writeFileSync(path('game/code.json'), code);
  writeFileSync(path('game/manifest.json'), JSON.stringify(manifest));
  await expect(replayRun(path('game'), 1, { allowCode: true, scenario: 1 })).rejects.toThrow(
    /does not replay as its row says.*Formicary 0\.2\.0 played it.*portable mathematics/s,
  );
});
