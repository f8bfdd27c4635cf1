import { readdirSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { specOfExperiment } from '../../src/experiment/experiment.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { ROOT, scratch, text } from '../support/files.js';

const CLEAN = 'game: ants\nseed: 42\nruns: 10000\nboard:\n  population: { ants: 30, beetles: 5 }\n';
const DARWIN = 'game: darwin\nboard: { population: { rover: 1, hunter: 1 } }\n';
const FILES = {
  'hunter.txt': 'hop\ngo 0',
  'levels/one (1).txt': 'a.B',
  'levels/two.txt': 'a B',
  'levels/two.txt~': 'old',
  'levels/Thumbs.db': '?',
};

async function load(contents, options) {
  const path = scratch({ 'e.yaml': contents, ...FILES })('e.yaml');
  return specOfExperiment((await loadExperiment(path, options)).experiment);
}

test.each([
  ['from Notepad', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['pasted with no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
  ['between two rules', `---\n${CLEAN}---\n`],
  ['as JSON', JSON.stringify(parse(CLEAN), null, '\t')],
  ['with the seed in quotes', CLEAN.replace('42', '"42"')],
  ['with grouped digits', CLEAN.replace('10000', '10,000')],
  ['with an exponent', CLEAN.replace('10000', '1e4')],
  ['with a capital', CLEAN.replace('ants', 'Ants')],
  ['with the population in another order', CLEAN.replace('ants: 30, beetles: 5', 'beetles: 5, ants: 30')],
  [
    'with defaults spelt out, and empty sections',
    `${CLEAN}turns: 1000\nrules: { ant_breed_every: 3 }\nsweep:\n`,
  ],
])('an experiment %s is the same experiment', async (_form, contents) => {
  expect(JSON.stringify(await load(contents))).toBe(JSON.stringify(await load(CLEAN)));
});

test('a long seed keeps every digit', async () => {
  expect((await load(CLEAN.replace('42', '12345678901234567891'))).seed).toBe('12345678901234567891');
});

test('a species takes the first free letter of its name, unless it is given one', async () => {
  const letters = async (extra) =>
    (await load(`${DARWIN}species: { hunter: hunter.txt }\n${extra}`)).species.map(({ letter }) => letter);
  expect(await letters('')).toEqual(['u', 'r']);
  expect(await letters('letters: { hunter: r }')).toEqual(['r', 'o']);
});

test('a species that is on no board is pointed out', async () => {
  const warnings = [];
  await load('game: darwin\nspecies: { hunter: hunter.txt }\nboard: { population: { rover: 1 } }', {
    onWarning: (message) => warnings.push(message),
  });
  expect(warnings).toEqual([expect.stringMatching(/line 2: `hunter` is on no board/)]);
});

test.each([
  ["['levels\\*.txt']", ['levels/one (1).txt', 'levels/two.txt']],
  ['levels/*(1)*', ['levels/one (1).txt']],
  ['./levels', ['levels/one (1).txt', 'levels/two.txt']],
  ['[levels/one (1).txt, levels/o*]', ['levels/one (1).txt']],
  ['[levels/*.txt, "!levels/two.txt", "!*.bak"]', ['levels/one (1).txt']],
])('files: %s', async (files, names) => {
  const [boards] = Object.values((await load(`game: ants\nboard:\n  files: ${files}`)).boardSets);
  expect(boards.map(({ name }) => name)).toEqual(names);
});

test('a swept size reaches the boards that are drawn with spaces', async () => {
  const { boardSets } = await load('game: ants\nboard: { files: levels }\nsweep: { board.rows: [4, 5] }');
  expect(Object.values(boardSets).map((boards) => boards.map(({ rows }) => rows))).toEqual([
    [1, 4],
    [1, 5],
  ]);
});

test.each([
  ['', /line 1: an experiment must be a set of settings/],
  ['game: chess', /line 1: `game` must be ants, darwin or the path of a module .*, not `chess`/],
  ['game: ants', /`board` is missing/],
  ['game: ants\nbaord: {}', /line 2: `baord` is an unknown key; did you mean `board`/],
  ['game: ants\nboard: { rows: 5 }', /line 2: the board has no creatures/],
  ['game: ants\nboard:\n\trows: 5', /line 3: not valid YAML: Tabs/],
  ['game: ants\nboard: { files: [*.txt] }', /line 2: YAML takes `\*.txt` for a reference/],
  [
    'game: ants\nboard: { files: levels, population: { ants: 100 } }',
    /line 2: the board puts 100 of `ants` on `levels.*`, which has 1 free square/,
  ],
  ['game: ants\nruns: 5\nboard: { files: levels }', /line 2: Army of Ants has no chance in it/],
  [
    'game: ants\nboard: { files: levels/o* }\nsweep: { board.rows: [4, 5] }',
    /line 3: these board files give their own size/,
  ],
  [
    CLEAN.replace('10000', '10.000'),
    /line 3: `10.000` looks like part of a number with a thousands separator/,
  ],
  [
    CLEAN.replace('10000', '1000000001'),
    /line 3: `runs` must be a whole number from 1 to the limit of 1,000,000,000/,
  ],
  [CLEAN.replace('beetles', 'beetle'), /line 5: .*did you mean `beetles`/],
  [`${CLEAN}  rows: 2001`, /line 6: `board.rows` must be .* limit of 2,000/],
  [`${CLEAN}turns: 100001`, /line 6: `turns` must be .* limit of 100,000/],
  [`${CLEAN}turns: 2.5`, /line 6: `turns` must be a whole number/],
  [`${CLEAN}runs: 5`, /line 6: not valid YAML: Map keys must be unique/],
  [`${CLEAN}sweep: { turns: [500, 1,000] }`, /line 6: `1,000` looks like part of a number/],
  [`${CLEAN}sweep: { turns: [100, 2,500] }`, /line 6: `2,500` looks like part of a number/],
  [`${CLEAN}sweep: { rules: { ant_breed_every: [1] } }`, /line 6: .*a swept key is written whole/],
  [CLEAN.replace('ants: 30', 'ants:30'), /line 5: `ants:30` needs a space after its colon/],
  ['game: ants\nboard: { files: [levels, "!levels/too.txt"] }', /line 2: `!levels\/too.txt` matches no file/],
  [`${CLEAN}sweep: { turns: [5, 5] }`, /line 6: `turns` has `5` twice/],
  [`${CLEAN}sweep: { turns: 5 }`, /line 6: `sweep.turns` must be a list/],
  [`${CLEAN}sweep: { turns: { from: 9, to: 1 } }`, /line 6: `turns` has no values/],
  [`${CLEAN}sweep: { turns: { form: 1, to: 9 } }`, /line 6: .*did you mean `from`/],
  [`${CLEAN}sweep: { ant_breed_every: [1] }`, /line 6: .*did you mean `rules.ant_breed_every`/],
  [`${CLEAN}sweep:\n  rules.ant_breed_every:\n    - 1\n    - 0`, /line 9: .* must be a whole number from 1/],
  [`${CLEAN}expect: { ants.win_share: { min: 45 } }`, /line 6: win_share is a fraction from 0 to 1/],
  [`${CLEAN}expect: { ants.peak_mean: { min: 1 } }`, /line 6: `peak_mean` is not a measure with an interval/],
  [DARWIN, /line 2: `hunter` is not a species here/],
  [`${DARWIN}species: { hunter: lost.txt }`, /line 3: .*lost.txt: there is no such file/],
  [
    `${DARWIN}species: { hunter: hunter.txt }\nletters: { hunter: x, rover: X }`,
    /line 4: two species have the letter/,
  ],
])('refuses %#: %j', async (contents, message) => {
  await expect(load(contents)).rejects.toThrow(message);
});

describe('the examples', () => {
  const names = readdirSync(`${ROOT}/experiments`).filter((name) => name.endsWith('.yaml'));
  const validate = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(text(ROOT, 'dist/experiment.schema.json')),
  );

  test.each(names)('%s opens with its question, loads, and fits the JSON Schema', async (name) => {
    const contents = text(ROOT, 'experiments', name);
    expect(contents).toMatch(/^# .*\?\n/);
    const { experiment, headline } = await loadExperiment(`${ROOT}/experiments/${name}`);
    expect(experiment.species.length > 1 || headline !== undefined).toBe(true);
    expect(validate(parse(contents))).toBe(true);
  });

  test('a misspelt key does not fit it', () => {
    expect(validate({ ...parse(CLEAN), rules: { beetle_starve_afer: 4 } })).toBe(false);
  });
});
