import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { InputError, levels, listResults, Results, runExperiment } from '../../src/index.js';
import { contents, differences, scratch, text } from '../support/files.js';
import { freePort } from '../support/ports.js';

const ANTS = { game: 'ants', runs: 10, turns: 10, board: { population: { ants: 30, beetles: 5 } } };

async function expectRefusal(experiment, options, message) {
  const before = contents(options.out);
  const error = await runExperiment(experiment, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(contents(options.out)).toEqual(before);
}

function editManifest(folder, changes) {
  writeFileSync(
    `${folder}/manifest.json`,
    JSON.stringify({ ...JSON.parse(text(folder, 'manifest.json')), ...changes }),
  );
}

test.each([
  ['case.txt', '1 2 2 1 x 0 1 n 1 1'],
  ['x.txt', 'left\ngo 0'],
])('a changed %s makes another experiment, which is refused', async (file, changed) => {
  const path = scratch({
    'e.yaml': 'game: darwin\nspecies: { x: x.txt }\nboard: { files: case.txt }',
    'case.txt': '1 2 2 1 x 0 0 n 1 1',
    'x.txt': 'hop\ngo 0',
  });
  await runExperiment(path('e.yaml'), { out: path('out') });
  writeFileSync(path(file), changed);
  await expectRefusal(path('e.yaml'), { out: path('out') }, /another experiment/);
});

test.each([
  [{ 'thesis.txt': 'mine' }],
  [{ 'runs.csv': 'mine' }],
  [{ 'report.html.1': 'mine' }],
  [{ 'manifest.json': '{ "name": "a web app" }' }],
  [{ 'manifest.json': '{ "product": "formicary", "format_version": 1, "files": ["../thesis.txt"] }' }],
])("someone's other files are left alone, even with overwrite: %j", async (files) => {
  await expectRefusal(ANTS, { out: scratch(files)(), overwrite: true }, /not Formicary's/);
});

test('overwrite replaces the results, and keeps what the user put beside them', async () => {
  const path = scratch();
  const other = { ...ANTS, output: { runs: false } };
  await runExperiment(ANTS, { out: path('out') });
  writeFileSync(path('out/notes.txt'), 'mine');
  await runExperiment(other, { out: path('out'), overwrite: true });
  await runExperiment(other, { out: path('fresh') });
  expect(differences(path('out'), path('fresh'))).toEqual(['notes.txt']);
  expect(existsSync(path('out/runs.csv'))).toBe(false);
});

test('overwrite checks that a subfolder can be made, and leaves no empty one behind', async () => {
  const path = scratch();
  const options = { out: path('out'), overwrite: true, workers: 1 };
  const goal = { by: 'turns_mean', from: 5, to: 9, count: 2, generations: 1, tolerance: 5 };
  await runExperiment(ANTS, options);
  const fresh = contents(path('out'));
  writeFileSync(path('out/levels'), 'mine');
  await expect(levels(ANTS, { ...goal, ...options })).rejects.toThrow(/not Formicary's, such as `levels`/);
  expect(contents(path('out'))).toEqual({ ...fresh, levels: 'mine' });

  rmSync(path('out/levels'));
  await levels(ANTS, { ...goal, ...options });
  await runExperiment(ANTS, options);
  expect(contents(path('out'))).toEqual(fresh);
});

test('a newer format is refused by name', async () => {
  const out = scratch()();
  await runExperiment(ANTS, { out });
  editManifest(out, { format_version: 99 });
  await expectRefusal(ANTS, { out, overwrite: true }, /format version 99/);
  expect(() => Results.open(out)).toThrow(/format version 99/);
  expect(await listResults(out)).toMatchObject([{ state: 'newer format' }]);
});

test('an edited manifest is not trusted', async () => {
  const out = scratch()();
  const { experiment } = await runExperiment(ANTS, { out });
  editManifest(out, { experiment: { ...experiment, turns: 11 } });
  expect(() => Results.open(out)).toThrow(/has been edited/);
});

test('a finished folder with a file missing is not passed off as whole', async () => {
  const path = scratch();
  await runExperiment(ANTS, { out: path() });
  rmSync(path('survival.csv'));
  await expectRefusal(ANTS, { out: path() }, /survival.csv: is missing/);
});

test('a folder that cannot be made is refused before play', async () => {
  const path = scratch({ file: '' });
  await expect(runExperiment(ANTS, { out: path('file') })).rejects.toThrow(/is a file/);
  await expect(runExperiment(ANTS, { out: path('file/out') })).rejects.toThrow(/cannot be written/);
});

test('overwrite removes nothing if the job cannot start', async () => {
  const out = scratch()();
  await runExperiment(ANTS, { out });
  const before = contents(out);
  await expect(runExperiment(ANTS, { out, overwrite: true, signal: AbortSignal.abort() })).rejects.toThrow(
    /abort/,
  );
  await expect(
    runExperiment(ANTS, { out, overwrite: true, queue: `redis://127.0.0.1:${await freePort()}` }),
  ).rejects.toThrow(/cannot use Redis/);
  expect(contents(out)).toEqual(before);
});

test("a run whose folder is replaced stops, and leaves the other's files alone", async () => {
  const path = scratch({ 'other/summary.csv.partial': 'theirs' });
  const onProgress = ({ runsPlayed }) => {
    if (runsPlayed > 0) return;
    rmSync(path('out'), { recursive: true });
    renameSync(path('other'), path('out'));
  };
  await expect(runExperiment(ANTS, { out: path('out'), onProgress })).rejects.toThrow(/removed or replaced/);
  expect(contents(path('out'))).toEqual({ 'summary.csv.partial': 'theirs' });
});
