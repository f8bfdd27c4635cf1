import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadExperiment } from '../../src/experiment/load.js';
import { Results } from '../../src/index.js';
import { planFolder } from '../../src/store/folder-plan.js';
import { findManifest } from '../../src/store/manifest.js';
import { TOTALS_FILES } from '../../src/store/scenario-files.js';
import { checkpointToResume } from '../../src/store/upgrade/resume.js';
import { runStudy } from '../../src/studies/run/run.js';
import { ROOT, scratch, text } from '../support/files.js';

const FIXTURES = `${ROOT}/test/fixtures`;

/** A manifest's versions may be declared, written, hashed and shown. */
const HARMLESS =
  /_version: (number|FORMAT_VERSION|RESULTS_VERSION)\b|_version\b(?=, asWritten)|(?<=\$\{[\w.]+)_version\}/g;
const OF_OLD_FORMATS = /\b(format|results)_version\b|\b([Ff]ormats?|[Rr]esults versions?)[ -]?\d/;

const linesOnOldFormats = (source) =>
  source.split('\n').filter((line) => OF_OLD_FORMATS.test(line.replace(HARMLESS, '')));

test('no file outside store/upgrade tests a folder’s version, imports one format’s code or speaks of an old format', () => {
  const files = readdirSync(join(ROOT, 'src'), { recursive: true }).filter(
    (file) => file.endsWith('.ts') && !file.startsWith(join('store', 'upgrade')),
  );
  expect(files).toContain(join('store', 'manifest.ts'));
  expect(
    files.flatMap((file) => linesOnOldFormats(text(ROOT, 'src', file)).map((line) => `${file}: ${line}`)),
  ).toEqual([]);
});

test.each([
  'if (manifest.format_version === 1) return;',
  'const { results_version: version } = manifest;',
  "import { fromFormat2 } from './upgrade/format-2.js';",
  '/** Format 1 has none. */',
])('that check finds %s', (line) => {
  expect(linesOnOldFormats(line)).toEqual([line]);
});

test.each([
  'format-1/sweep',
  'format-1/cases',
  'format-1/rowless',
  'format-1-long-games',
  'format-2/cases',
  'format-2/measures',
])('the records of %s are read in today’s shape', async (name) => {
  const results = Results.open(`${FIXTURES}/${name}`);
  const measures = results.experiment.measures.map((measure) => measure.name);
  expect.hasAssertions();
  for await (const result of results.scenarios()) {
    const { totals, boards, curves } = result.record;
    for (const { sums } of [totals, ...Object.values(boards)]) expect(Object.keys(sums)).toEqual(measures);
    const points = curves.turns.length;
    for (const curve of curves.species) {
      expect(Object.keys(curve)).toEqual(['alive', 'spans']);
      expect(curve.spans.mean).toHaveLength(points);
    }
    for (const { spans } of (await results.withFullCurves(result)).record.curves.species) {
      expect([spans.least.length, spans.most.length]).toEqual([points, points]);
    }
  }
});

test.each([
  ['format-1', 'sweep'],
  ['format-2', 'measures'],
])('an unfinished folder of %s gains the files that today’s job adds', async (format, name) => {
  TOTALS_FILES['added.csv'] = { columns: ['runs'], rows: (_, { totals }) => [[totals.runs]] };
  onTestFinished(() => delete TOTALS_FILES['added.csv']);
  const out = scratch()('out');
  cpSync(`${FIXTURES}/${format}/unfinished-${name}`, out, { recursive: true });
  const { job } = runStudy(await loadExperiment(`${FIXTURES}/${format}/experiments/${name}.yaml`));
  const plan = planFolder({ ...job, headers: { ...job.headers, 'last.csv': 'written,last\n' } }, { out });

  const { files, position } = await checkpointToResume(plan, findManifest(out));

  const [header, ...rows] = text(out, 'added.csv.partial').trimEnd().split('\n');
  expect(position.tasks).toBeGreaterThan(0);
  expect(header).toMatch(/^scenario,.*runs$/);
  expect(rows.map((row) => Number(row.split(',').at(-1)))).toEqual(
    new Array(position.tasks).fill(job.experiment.runs),
  );
  expect(text(out, 'last.csv.partial')).toBe('written,last\n');
  expect(Object.keys(files).sort()).toEqual(findManifest(out).files.toSorted());
});
