import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { compare, runExperiment } from '../../src/index.js';
import { SweepProfiles } from '../../src/studies/compare/sweep-profiles.js';
import { comparisonWording } from '../../src/wording/compare.js';
import { formicary } from '../support/cli.js';
import { differences, ROOT, rows, scratch, text } from '../support/files.js';
import { inFits } from '../support/interrupt.js';
import { said } from '../support/wording.js';

const BASE = { game: 'ants', runs: 2000, turns: 100, board: { population: { ants: 30, beetles: 5 } } };
const HUNGRIER = { ...BASE, rules: { beetle_starve_after: 4 } };

async function compared(a, b, path = scratch()) {
  await runExperiment(a, { out: path('a') });
  await runExperiment(b, { out: path('b') });
  const comparison = await compare(path('a'), path('b'), { out: path('out') });
  return { path, comparison, table: rows(path('out/comparison.csv')) };
}

test('a real change is a finding, and the runs whose winner changed are listed', async () => {
  const { path, table } = await compared(BASE, HUNGRIER);
  const [a, b] = ['a', 'b'].map((side) => rows(path(side, 'summary.csv'))[1]);
  const row = table.find(({ species, measure }) => species === 'beetles' && measure === 'win_rate');
  expect(row).toMatchObject({
    scenario: '1',
    a: a.win_rate,
    b: b.win_rate,
    paired: 'true',
    significant: 'true',
  });
  expect(row.difference).toBe((b.win_rate - a.win_rate).toFixed(6));
  expect(Number(row.difference_high)).toBeLessThan(0);

  const [before, after] = ['a', 'b'].map((side) => rows(path(side, 'runs.csv')));
  const changed = before.flatMap(({ run, winner }, index) =>
    winner === after[index].winner ? [] : [[run, winner, after[index].winner]],
  );
  expect(
    rows(path('out/changed_runs.csv')).map(({ run, winner_a, winner_b }) => [run, winner_a, winner_b]),
  ).toEqual(changed);
});

test('pairing finds a small change that other seeds would hide', async () => {
  const row = ({ table }) => table.find(({ measure }) => measure === 'undecided_rate');
  const paired = row(await compared(BASE, { ...BASE, turns: 104 }));
  const unpaired = row(await compared(BASE, { ...BASE, turns: 104, seed: 2 }));
  const width = ({ difference_low, difference_high }) => difference_high - difference_low;
  expect([paired.paired, paired.significant, unpaired.paired]).toEqual(['true', 'true', 'false']);
  expect(width(paired)).toBeLessThan(width(unpaired) / 2);
});

test('another seed alone is no finding', async () => {
  const { comparison, path } = await compared(BASE, { ...BASE, seed: 'other' });
  expect(comparison).toMatchObject({ findings: 0, pairedRows: 0, changed: 0 });
  expect(text(path('out/report.html'))).toContain('The runs are unpaired');
});

test('scenarios are matched by their values, in any order, over the runs that both played', async () => {
  const sweep = (values) => ({ 'board.rows': values });
  const { table, comparison } = await compared(
    { ...BASE, sweep: sweep([8, 9, 10]) },
    { ...BASE, runs: 500, sweep: sweep([11, 10, 8]) },
  );
  expect(
    new Set(table.map((row) => `${row.scenario} ${row['board.rows']} ${row.scenario_b} ${row.difference}`)),
  ).toEqual(new Set(['1 8 3 0.000000', '3 10 2 0.000000']));
  expect(comparison).toMatchObject({
    sameBoards: 1000,
    unmatched: { a: { scenarios: [2] }, b: { scenarios: [1] } },
  });
});

test('a key that one side sweeps is matched to the fixed setting of the other', async () => {
  const { comparison } = await compared(BASE, { ...BASE, sweep: { 'board.population.beetles': [4, 5, 6] } });
  expect(comparison.unmatched.b.scenarios).toEqual([1, 3]);
});

test('folders without runs.csv give the same comparison, and so does one that is stopped and resumed', {
  tags: 'long',
}, async () => {
  const [a, b] = [BASE, HUNGRIER].map((experiment) => ({
    ...experiment,
    // Rows are read 4,096 at a time, and each stop needs a part of its own.
    runs: 9000,
    sweep: { turns: [30, 60] },
  }));
  const { path } = await compared(a, b);
  const thin = await compared({ ...a, output: { runs: false } }, b);
  expect(differences(thin.path('out'), path('out')).filter((name) => name.endsWith('.csv'))).toEqual([]);
  await inFits((options) => compare(path('a'), path('b'), { ...options, out: path('fits') }));
  expect(differences(path('fits'), path('out'))).toEqual([]);
});

test('Darwin sides are compared on the species that they share', async () => {
  const darwin = (population) => ({
    game: 'darwin',
    runs: 100,
    turns: 50,
    board: { rows: 8, columns: 8, population },
  });
  const { comparison, table } = await compared(darwin({ rover: 5, trap: 5 }), darwin({ food: 5, rover: 5 }));
  expect(table.map(({ species, measure }) => species || measure)).toEqual([
    ...new Array(6).fill('rover'),
    'turns_mean',
  ]);
  expect(comparison).toMatchObject({
    sameBoards: 0,
    unmatched: { a: { species: ['trap'] }, b: { species: ['food'] } },
  });
});

test('loaded Ants boards differ exactly', async () => {
  const path = scratch({ 'level.txt': 'B...a', 'a.yaml': 'game: ants\nboard: { files: level.txt }' });
  writeFileSync(path('b.yaml'), `${text(path('a.yaml'))}\nseed: 2\nrules: { beetle_starve_after: 1 }`);
  const { table } = await compared(path('a.yaml'), path('b.yaml'), path);
  expect(table[1]).toMatchObject({
    measure: 'win_rate',
    difference: '1.000000',
    difference_low: '1.000000',
    paired: 'true',
    significant: 'true',
  });
});

test.each([
  [{ game: 'darwin', board: { population: { rover: 1 } } }, /one side plays ants and the other darwin/],
  [{ ...BASE, sweep: { turns: [5, 6] } }, /no scenario of A has the swept values/],
])('what cannot be compared is refused before play, %#', async (other, message) => {
  const path = scratch({ 'a.json': JSON.stringify(BASE), 'b.json': JSON.stringify(other) });
  expect(await formicary(['compare', 'a.json', 'b.json'], { cwd: path() })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

test('the levels that two sets share are matched, renamed or edited, and the others are named', async () => {
  const experiment = (folder, more = '') => `game: ants\nboard: { files: ${folder}/*.txt }\n${more}`;
  const path = scratch({
    'old/1.txt': 'B...a',
    'old/2.txt': 'Ba',
    'old/3.txt': 'a.B',
    'old/4.txt': 'aaB',
    'new/0.txt': 'B.aa',
    'new/2.txt': 'Ba',
    'new/3.txt': 'aB.',
    'new/9.txt': 'B...a',
    'a.yaml': experiment('old'),
    'b.yaml': experiment('new', 'rules: { beetle_starve_after: 1 }'),
  });
  const { comparison } = await compared(path('a.yaml'), path('b.yaml'), path);
  expect(comparison).toMatchObject({
    levels: { a: ['old/4.txt'], b: ['new/0.txt'], edited: ['old/3.txt'] },
    pairedRows: comparison.rowCount,
    sameBoards: 2,
    firstChanged: { run: 1, run_b: 4 },
  });
  expect(rows(path('out/changed_runs.csv'))).toMatchObject([
    { run: '1', run_b: '4', winner_a: 'beetles', winner_b: 'ants' },
  ]);
});

test('a further level alone is no finding, with chance or without', async () => {
  for (const more of ['', ', jitter: 1 }\nruns: 200\n#']) {
    const experiment = (files) => `game: ants\nboard: { files: "${files}"${more} }`;
    const levels = { 'b.txt': 'B...a\n.....', 'c.txt': 'Ba\n..', 'a.txt': 'B.......\n........\n.......a' };
    const path = scratch({ ...levels, 'a.yaml': experiment('[bc].txt'), 'b.yaml': experiment('*.txt') });
    const { comparison } = await compared(path('a.yaml'), path('b.yaml'), path);
    expect(comparison).toMatchObject({ findings: 0, levels: { a: [], b: ['a.txt'] } });
  }
});

test('two sweeps give the difference in every scenario, and a sentence on where it mattered', async () => {
  const sweep = { 'board.population.beetles': { from: 0, to: 6 } };
  const { comparison } = await compared({ ...BASE, sweep }, { ...HUNGRIER, sweep });
  expect(comparison.profiles[0]).toMatchObject({ species: 'ants', measure: 'win_share', rose: 6, fell: 0 });
  expect(comparison.profiles[0].points.map(({ swept }) => swept[0])).toEqual([0, 1, 2, 3, 4, 5, 6]);
  expect(comparison.extent).toEqual({
    scenarios: 7,
    with_findings: 6,
    within: [{ key: 'board.population.beetles', spans: [[1, 6]] }],
  });
  expect(said(comparisonWording(comparison))).toMatch(/^From a to b.*wins for ants rises in 6 of 7/);
});

test('the effect that reaches most scenarios is told and charted, whatever else changed', async () => {
  const sweep = { 'board.population.beetles': { from: 1, to: 6 } };
  const { comparison } = await compared({ ...BASE, sweep, turns: 200 }, { ...HUNGRIER, sweep, turns: 200 });
  const profiles = new SweepProfiles(6);
  for (let scenario = 1; scenario <= 6; scenario++) {
    const isFound = ({ measure }) => measure === 'turns_mean' || scenario === 1;
    const own = comparison.rows.filter((row) => row.scenario === scenario);
    profiles.add(own.map((row) => ({ ...row, significant: isFound(row), same_as: undefined })));
  }
  expect(profiles.main().slice(0, 2)).toMatchObject([
    { measure: 'win_share' },
    { measure: 'turns_mean', rose: 6 },
  ]);
  expect(said(comparisonWording({ ...comparison, profiles: profiles.main() }))).toMatch(/longer in all 6/);
});

test('keys that are swept together are named together, even where one repeats a value', async () => {
  const sweep = {
    together: { 'board.population.ants': [30, 30, 20], 'board.population.beetles': [0, 5, 5] },
  };
  const { comparison, path } = await compared({ ...BASE, sweep }, { ...HUNGRIER, sweep });
  expect(comparison.extent.within).toEqual([
    {
      key: 'board.population.ants & board.population.beetles',
      spans: [
        ['30 & 5', '30 & 5'],
        ['20 & 5', '20 & 5'],
      ],
    },
  ]);
  expect(
    /against ants & beetles.*<figcaption>[^<]*ants and [^<]*beetles/s.test(text(path('out/report.html'))),
  ).toBe(true);
});

test('an edited level is named where the runs are paired too', async () => {
  const experiment = (folder) => `game: ants\nruns: 20\nboard: { files: ${folder}/*.txt, jitter: 1 }`;
  const path = scratch({
    'old/1.txt': 'B...a',
    'new/1.txt': 'B..aa',
    'a.yaml': experiment('old'),
    'b.yaml': experiment('new'),
  });
  const { comparison } = await compared(path('a.yaml'), path('b.yaml'), path);
  expect(comparison).toMatchObject({ pairedRows: comparison.rowCount, levels: { edited: ['old/1.txt'] } });
  expect(said(comparisonWording(comparison))).toMatch(/old\/1\.txt .*edited/);
});

test('two files with one name are told apart, and a changed species is shown by its lines', async () => {
  const game = (file) =>
    `game: darwin\nruns: 50\nturns: 20\nboard: { population: { mine: 3, trap: 3 } }\nspecies: { mine: ${file} }`;
  const path = scratch({
    'v1/game.yaml': game('mine.txt'),
    'v1/mine.txt': 'hop\nleft\ngo 0',
    'v2/game.yaml': game('mine.txt'),
    'v2/mine.txt': 'hop\nright\ngo 0',
    'copy.yaml': game('renamed.txt'),
    'renamed.txt': 'hop\nleft\ngo 0',
  });
  const compareWith = (other, ...args) =>
    formicary(['compare', 'v1/game.yaml', other, '--workers', 1, ...args], { cwd: path() });
  expect(JSON.parse((await compareWith('v2/game.yaml', '--json')).stdout)).toMatchObject({
    folder: expect.stringContaining('v1-game-vs-v2-game'),
    names: { a: 'v1/game.yaml', b: 'v2/game.yaml' },
    changes: [{ key: 'species.mine', a: 'mine.txt', b: 'mine.txt' }],
    files: [
      {
        lines: [
          { side: 'a', line: 1, text: 'left' },
          { side: 'b', line: 1, text: 'right' },
        ],
      },
    ],
  });
  expect((await compareWith('copy.yaml')).stdout).toContain('game and copy are the same experiment');
});

test('it says when the sides define a measure differently', async () => {
  const experiment = (measures) =>
    JSON.stringify({ game: 'ants', runs: 50, board: { population: { ants: 30, beetles: 5 } }, measures });
  const path = scratch({
    'a.yaml': experiment({ long: 'turns_played > 40', length: 'turns_played' }),
    'b.yaml': experiment({ long: 'turns_played > 80', length: 'turns_played', short: 'turns_played < 9' }),
  });
  const { stdout } = await formicary(['compare', 'a.yaml', 'b.yaml'], { cwd: path() });
  expect(stdout.match(/define\s\w+\sdifferently/g)).toEqual(['define long differently']);
});

describe('a changed module', () => {
  const GAME = `import { defineGame } from 'formicary';
import { RISK } from './parts/risk.js';
export default defineGame({ species: ['x', 'y'], playTurn(world: any) {
  if (world.chance(0.5 * RISK)) world.end(); // a secret
} });
`;
  const FILES = {
    'g.ts': GAME,
    'parts/risk.ts': 'export const RISK: number = 0.1;\n',
    'e.yaml': 'game: ./g.ts\nruns: 20\nboard: { population: { x: 1, y: 1 } }',
  };

  async function edited(edits, before = FILES) {
    const path = scratch(before);
    await runExperiment(path('e.yaml'), { out: path('a'), workers: 1 });
    for (const [name, contents] of Object.entries(edits)) writeFileSync(path(name), contents);
    await runExperiment(path('e.yaml'), { out: path('b'), workers: 1 });
    rmSync(path('g.ts'));
    return { path, ...(await compare(path('a'), path('b'), { out: path('out'), workers: 1 })) };
  }

  test('is shown as it was written, file by file, and not on a page', async () => {
    const { path, changes, files } = await edited({
      'g.ts': GAME.replace('0.5', '0.75'),
      'parts/risk.ts': "export { RISK } from './more.js';\n",
      'parts/more.ts': 'export const RISK = 0.2;\n',
    });
    expect(changes).toMatchObject([{ key: 'game', a: 'g.ts' }]);
    expect(
      files.map(({ a, b, lines }) => [a, b, ...lines.map((line) => Object.values(line).join('|'))]),
    ).toEqual([
      [
        'g.ts',
        'g.ts',
        'a|4|  if (world.chance(0.5 * RISK)) world.end(); // a secret',
        'b|4|  if (world.chance(0.75 * RISK)) world.end(); // a secret',
      ],
      [
        'parts/risk.ts',
        'parts/risk.ts',
        'a|1|export const RISK: number = 0.1;',
        "b|1|export { RISK } from './more.js';",
      ],
      ['parts/more.ts', 'parts/more.ts', 'b|1|export const RISK = 0.2;'],
    ]);
    for (const folder of ['a', 'b', 'out'])
      expect(text(path(folder, 'report.html'))).not.toMatch(/RISK|secret/);
  });

  test('is shown by its bundle where only a package has changed', async () => {
    const before = {
      ...FILES,
      'parts/risk.ts': "export { RISK } from 'risk';",
      'node_modules/risk/index.js': 'export const RISK = [1].at(0);',
    };
    const { files } = await edited(
      { 'node_modules/risk/index.js': 'export const RISK = [2].at(0);' },
      before,
    );
    expect(files).toMatchObject([
      {
        lines: [{ text: expect.stringContaining('[1].at') }, { text: expect.stringContaining('[2].at') }],
      },
    ]);
  });

  test("or where one side is from 0.2.0, but without the bundler's names for what it imports", async () => {
    const old = `${ROOT}/test/fixtures/format-2`;
    const path = scratch();
    cpSync(`${old}/experiments`, path(), { recursive: true });
    const module = /game: (.*)/.exec(text(path('game.yaml')))[1];
    const game = text(path(module)).replace(/export default (.*);/s, 'export default defineGame($1);');
    writeFileSync(path(module), `import { defineGame } from 'formicary';\n${game}`);
    await runExperiment(path('game.yaml'), { out: path('b'), workers: 1 });
    const { files } = await compare(`${old}/game`, path('b'), { out: path('out'), workers: 1 });
    const added = files[0].lines.filter(({ side }) => side === 'b').map((line) => line.text);
    expect(added).toEqual([expect.stringMatching(/= defineGame\(\{$/), '});']);
  });
});
