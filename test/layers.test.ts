import { readdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, text } from './support/files.js';

/** From the top. A folder imports only those on the lines below its own. */
const LAYERS = [
  ['index.ts'],
  ['cli'],
  ['jobs'],
  ['report', 'bench', 'queue'],
  ['wording'],
  ['studies'],
  ['runner'],
  ['store'],
  ['experiment'],
  ['games'],
  ['stats', 'input'],
  ['wasm', 'versions.ts'],
];

/** Each source file with the source files that it imports, for types too. */
function importsIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.ts'));
  const importsOf = (file) =>
    [...text(folder, file).matchAll(/(?:from|import)[ (]'(\.[^']*?)(?:\.js)?'/g)].map(([, path]) =>
      join(dirname(file), `${path}.ts`),
    );
  return new Map(files.map((file) => [file, importsOf(file)]));
}

function upwardImports(imports) {
  const folderOf = (file) => file.split(sep)[0];
  const layerOf = (file) => LAYERS.findIndex((layer) => layer.includes(folderOf(file)));
  const isAllowed = (from, to) =>
    folderOf(from) === folderOf(to) || (layerOf(from) >= 0 && layerOf(to) > layerOf(from));
  return [...imports].flatMap(([from, all]) =>
    all.filter((to) => !isAllowed(from, to)).map((to) => `${from} → ${to}`),
  );
}

function circles(imports) {
  const found = [];
  const done = new Set();
  function visit(file, trail) {
    if (trail.includes(file)) found.push([...trail.slice(trail.indexOf(file)), file].join(' → '));
    else if (!done.has(file)) for (const next of imports.get(file) ?? []) visit(next, [...trail, file]);
    done.add(file);
  }
  for (const file of imports.keys()) visit(file, []);
  return found;
}

const SOURCE = importsIn(join(ROOT, 'src'));

test('every import points down', () => {
  expect(SOURCE.get(join('jobs', 'perform-study.ts'))).toContain(join('runner', 'driver.ts'));
  expect(upwardImports(SOURCE)).toEqual([]);
});

test('no files import each other in a circle', () => {
  expect(circles(SOURCE)).toEqual([]);
});

test('an upward import, a sideways one and a circle are each found', () => {
  const [store, runner, bench, queue] = ['store', 'runner', 'bench', 'queue'].map((folder) =>
    join(folder, 'a.ts'),
  );
  const imports = new Map(Object.entries({ [store]: [runner], [runner]: [store], [queue]: [bench] }));
  expect(upwardImports(imports)).toEqual([`${store} → ${runner}`, `${queue} → ${bench}`]);
  expect(circles(imports)).toEqual([`${store} → ${runner} → ${store}`]);
});

/** What the files of a folder import from `studies`, other than types. */
function valuesFromStudies(sources) {
  const imports = sources.flatMap((source) => [
    ...source.matchAll(/import (?!type)([^;]*) from '[./]*\/studies\//g),
  ]);
  const names = imports.flatMap(([, list]) =>
    list
      .replace(/[{}]/g, '')
      .split(',')
      .map((name) => name.trim()),
  );
  return [...new Set(names.filter((name) => name && !name.startsWith('type ')))].sort();
}

function sourcesIn(folder) {
  return [...SOURCE.keys()].filter((file) => file.startsWith(folder)).map((file) => text(ROOT, 'src', file));
}

test('a page draws an answer, and does not work one out', () => {
  expect(
    valuesFromStudies([
      "import { type A, b } from '../studies/a.js';",
      "import type { C } from '../studies/c.js';",
    ]),
  ).toEqual(['b']);
  expect(
    valuesFromStudies([...sourcesIn(join('report', 'run')), ...sourcesIn(join('wording', 'run'))]),
  ).toEqual([]);
  const fileNames = ['BEST_FILE', 'CAMPAIGN_FILE', 'TUNED_FILE', 'ownNames'];
  const scenariosOfGamesToWatch = ['arenaOf', 'asDrawn', 'pairingScenarios', 'testScenario'];
  const readingsOfStoredAnswers = [
    'SweepProfiles',
    'bandOf',
    'foremostGames',
    'gamesToCapture',
    'matchupsByRank',
    'mostTellingFirst',
    'rangeAround',
    'runsToWatch',
  ];
  expect(valuesFromStudies(sourcesIn('report'))).toEqual(
    [...fileNames, ...scenariosOfGamesToWatch, ...readingsOfStoredAnswers].sort(),
  );
});
