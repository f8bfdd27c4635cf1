import { copyFileSync, existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  compare,
  InputError,
  listResults,
  runExperiment,
  tournament,
  tune,
  writeReport,
} from '../../src/index.js';
import { formicary } from '../support/cli.js';
import { contents, differences, scratch, text } from '../support/files.js';

const A = { game: 'ants', runs: 500, turns: 60, board: { population: { ants: 30, beetles: 5 } } };
const B = { ...A, rules: { beetle_starve_after: 4 } };

const withCrlf = (all) => all.replaceAll('\n', '\r\n');
const halved = (all) => all.slice(0, all.indexOf('\n', all.length / 2) + 1);
const swapped = (all) => all.replace(/^(\d.*,)(\d+),(\d+),(\d+),(\d+)$/gm, '$1$4,$3,$2,$5');

function edit(file, change) {
  writeFileSync(file, change(text(file)));
}

async function expectRefusal(folder, job, message) {
  const before = contents(folder);
  const error = await job().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(contents(folder)).toEqual(before);
  return error;
}

async function bothSides() {
  const path = scratch();
  await runExperiment(A, { out: path('a') });
  await runExperiment(B, { out: path('b') });
  return path;
}

describe('a job never replaces its own input', () => {
  test('a side of a comparison, by any path', async () => {
    const path = await bothSides();
    symlinkSync(path('b'), path('link'));
    for (const out of [path('b'), path('link'), `${path('a')}/../b/`]) {
      await expectRefusal(
        path('b'),
        () => compare(path('a'), path('b'), { out, overwrite: true }),
        /is an input/,
      );
    }
  });

  test('the experiment file, or the folder to reuse', async () => {
    const path = await bothSides();
    const sweep = { ...A, sweep: { turns: [20, 40] } };
    await tune(sweep, { targets: { 'ants.win_rate': 0.1 }, runs: 50, out: path('t') });
    const again = () => runExperiment(path('t/tuned.yaml'), { out: path('t'), overwrite: true });
    await expectRefusal(path('t'), again, /tuned.yaml: is an input/);
    const more = () => runExperiment(A, { runs: 600, reuse: path('a'), out: path('a'), overwrite: true });
    await expectRefusal(path('a'), more, /is an input/);
  });

  test('a species file', async () => {
    const path = scratch({ 'mine.txt': 'hop\ngo 0' });
    const board = { rows: 4, columns: 4, population: { mine: 2, trap: 2 } };
    const sweep = { game: 'darwin', board, species: { mine: path('mine.txt') }, sweep: { turns: [5, 9] } };
    await tune(sweep, { targets: { 'mine.lead_rate': 0.5 }, runs: 20, out: path('t') });
    const options = { out: path('t'), overwrite: true };
    const file = path('t/species-1.txt');
    await expectRefusal(path('t'), () => tournament([file, 'rover'], options), /species-1.txt: is an input/);
    await expectRefusal(
      path('t'),
      () => runExperiment({ ...sweep, species: { mine: file } }, options),
      /is an input/,
    );
  });

  test('but an experiment may lie beside its results', async () => {
    const path = await bothSides();
    writeFileSync(path('a/mine.json'), JSON.stringify(B));
    await runExperiment(path('a/mine.json'), { out: path('a'), overwrite: true });
    expect(text(path('a/runs.csv'))).toBe(text(path('b/runs.csv')));
  });
});

describe('a finished file that has been changed', () => {
  test('gives compare no finding, and costs the old comparison nothing', async () => {
    const path = await bothSides();
    await compare(path('a'), path('b'), { out: path('old') });
    edit(path('b/runs.csv'), swapped);
    const again = () => compare(path('a'), path('b'), { out: path('old'), overwrite: true });
    await expectRefusal(path('old'), again, /b.runs.csv: has been changed/);
    await expect(compare(path('a'), path('b'), { out: path('new') })).rejects.toThrow(/has been changed/);
    expect(existsSync(path('new'))).toBe(false);
  });

  test.each([
    ['runs.csv', halved],
    ['runs.csv', swapped],
    ['summary.csv', withCrlf],
  ])('%s is named, and the way that is given gets it back, %#', async (file, change) => {
    const out = scratch()();
    await runExperiment(A, { out });
    const original = contents(out);
    edit(`${out}/${file}`, change);
    const { hint } = await expectRefusal(out, () => runExperiment(A, { out }), `${file}: has been changed`);
    expect(hint).toContain('--overwrite');
    const warnings = [];
    await runExperiment(A, { out, overwrite: true, onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([expect.stringContaining(`${file}: has been changed`)]);
    expect(contents(out)).toEqual(original);
  });

  test('is not drawn on a page, or reused', async () => {
    const path = await bothSides();
    edit(path('a/scenarios.jsonl'), (all) => all.replace('"runs":500', '"runs":501'));
    await expect(writeReport(path('a'))).rejects.toThrow(/scenarios.jsonl: has been changed/);
    edit(path('b/runs.csv'), swapped);
    await expect(runExperiment(B, { runs: 600, reuse: path('b'), out: path('more') })).rejects.toThrow(
      /has been changed/,
    );
    await tournament(['rover', 'trap'], { runs: 2, out: path('t') });
    edit(path('t/answer.json'), (all) => all.replace('"rank":1', '"rank":2'));
    await expect(writeReport(path('t'))).rejects.toThrow(/answer.json: has been changed/);
  });
});

describe('in an unfinished folder', () => {
  const SWEEP = { ...A, runs: 100, sweep: { turns: { from: 10, to: 40 } } };

  async function stopped() {
    const path = scratch();
    const controller = new AbortController();
    const onProgress = ({ runsPlayed }) => runsPlayed > 100 && controller.abort();
    await expect(
      runExperiment(SWEEP, { out: path('out'), signal: controller.signal, onProgress }),
    ).rejects.toThrow(/abort/);
    return path;
  }

  test.each([withCrlf, halved, swapped])(
    'a changed file is refused, until --overwrite starts again, %#',
    async (change) => {
      const path = await stopped();
      const out = path('out');
      edit(path('out/runs.csv.partial'), change);
      await expectRefusal(out, () => runExperiment(SWEEP, { out }), /runs.csv.partial: has been changed/);
      await runExperiment(SWEEP, { out, overwrite: true });
      await runExperiment(SWEEP, { out: path('whole') });
      expect(differences(out, path('whole'))).toEqual([]);
    },
  );

  test("a user's copy under the final name is not written over", async () => {
    const path = await stopped();
    copyFileSync(path('out/runs.csv.partial'), path('out/runs.csv'));
    for (const overwrite of [false, true]) {
      const resume = () => runExperiment(SWEEP, { out: path('out'), overwrite });
      await expectRefusal(path('out'), resume, /runs.csv: is not Formicary's/);
    }
    const replace = () => runExperiment(B, { out: path('out'), overwrite: true });
    await expectRefusal(path('out'), replace, /runs.csv: is not Formicary's/);
  });

  test('an edited checkpoint is not trusted', async () => {
    const path = await stopped();
    edit(path('out/checkpoint.json'), (all) => all.replace(/"tasks":\d+/, '"tasks":9'));
    const warnings = [];
    await runExperiment(SWEEP, { out: path('out'), onWarning: (message) => warnings.push(message) });
    await runExperiment(SWEEP, { out: path('whole') });
    expect(warnings).toEqual([expect.stringMatching(/checkpoint cannot be used/)]);
    expect(differences(path('out'), path('whole'))).toEqual([]);
  });

  test('a file that is saved again during play stops the job', async () => {
    const out = scratch()();
    const onProgress = ({ runsPlayed }) => runsPlayed === 100 && edit(`${out}/runs.csv.partial`, withCrlf);
    await expect(runExperiment(SWEEP, { out, onProgress })).rejects.toThrow(/runs.csv.partial: was changed/);
  });
});

test('list shows the other folders beside one whose manifest cannot be read', async () => {
  const path = await bothSides();
  const manifest = JSON.parse(text(path('b/manifest.json')));
  for (const [name, damaged] of Object.entries({
    b: text(path('b/manifest.json')).slice(0, 200),
    c: JSON.stringify({ ...manifest, experiment: null }),
  })) {
    mkdirSync(path(name), { recursive: true });
    writeFileSync(path(name, 'manifest.json'), damaged);
  }
  mkdirSync(path('d'));
  symlinkSync('manifest.json', path('d/manifest.json'));
  expect((await listResults(path())).map(({ state }) => state).sort()).toEqual([
    'finished',
    'unreadable',
    'unreadable',
  ]);
});

test('a damaged manifest is named, and its folder is left alone', async () => {
  const out = scratch()();
  await runExperiment(A, { out, workers: 1 });
  edit(`${out}/manifest.json`, halved);
  for (const job of [() => writeReport(out), () => runExperiment(A, { out, overwrite: true })]) {
    await expectRefusal(out, job, /manifest.json: is damaged/);
  }
});

test('the remedy for a changed file in the folder that compare played a side into works', {
  tags: 'long',
}, async () => {
  const path = scratch({ 'a.json': JSON.stringify(A), 'b.json': JSON.stringify(B) });
  const run = () =>
    formicary(['compare', 'a.json', 'b.json', '--workers', 1, '--overwrite', '--json'], { cwd: path() });
  const first = JSON.parse((await run()).stdout);
  edit(path(first.b, 'summary.csv'), withCrlf);
  expect(await run()).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/summary.csv: has been changed.*\n.*move its folder away/),
  });
  renameSync(path(first.b), path('away'));
  expect(JSON.parse((await run()).stdout)).toEqual(first);
});
