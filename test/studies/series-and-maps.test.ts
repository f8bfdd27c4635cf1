import fs, { existsSync, statSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { playExperiment, runExperiment, tune } from '../../src/index.js';
import { MarkRecorder } from '../../src/stats/marks.js';
import { differences, rows, scratch } from '../support/files.js';
import { inFits } from '../support/interrupt.js';

/** A run lasts `length` turns and digs `rate` gold in each, so its row of runs.csv tells its series and its marks. */
const mine = (more = '', top = '') => `import { defineGame } from 'formicary'; ${top}
export default defineGame({
  rules: { rich: 1 },
  terrain: { '#': 'rock' },
  defaults: { rows: 2, columns: 3, turns: 12 },
  setup: (world) => ({ length: 1 + world.below(9), rate: (world.rules.rich * (world.below(40) - 10)) / 8 }),
  playTurn(world) {
    world.mark('digs', world.state.length % 4);
    if (world.turn === world.state.length) world.end();
  },
  maps: ['digs', 'never'],
  series: {
    gold: ({ state, turn }) => state.rate * turn,
    late: ({ turn }) => (turn > 4 ? turn : null),
  },
  measures: { rate: ({ state }) => state.rate },
  ${more}
});`;

const LEVELS = { 'a.txt': '..#\n...\n', 'b.txt': '#.\n..\n' };
const project = (settings, game = mine()) =>
  scratch({
    'game.ts': game,
    'e.json': JSON.stringify({ game: 'game.ts', runs: 40, ...settings }),
    ...LEVELS,
  });
const run = (path, out = 'out', options = {}) =>
  runExperiment(path('e.json'), { out: path(out), workers: 1, ...options });

const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test.each([1, 4])('series.csv is what the manual defines, at every %i turns', async (every) => {
  const path = project({ output: { curve_every: every } });
  const results = await run(path);
  const runs = rows(path('out/runs.csv'));
  const turns = every === 1 ? [...Array(10).keys()] : [0, 4, 8, 9];
  const valuesAt = {
    gold: (turn) => runs.map((each) => each.rate * Math.min(turn, each.turns_played) + 0),
    late: (turn) => runs.map((each) => Math.min(turn, each.turns_played)).filter((last) => last > 4),
  };
  const written = rows(path('out/series.csv'));
  expect(Object.keys(written[0]).join()).toBe('scenario,series,turn,runs,mean,low,high,sd,min,max');
  expect(written.map(({ series, turn }) => `${series} ${turn}`)).toEqual(
    ['gold', 'late'].flatMap((name) => turns.map((turn) => `${name} ${turn}`)),
  );
  for (const row of written) {
    const values = valuesAt[row.series](Number(row.turn));
    expect(Number(row.runs)).toBe(values.length);
    if (values.length === 0) expect([row.mean, row.low, row.min]).toEqual(['', '', '']);
    else {
      expect(Number(row.mean)).toBeCloseTo(meanOf(values), 5);
      expect([Number(row.min), Number(row.max)]).toEqual([Math.min(...values), Math.max(...values)]);
      expect(Number(row.low)).toBeLessThan(Number(row.mean));
      expect(Number(row.high)).toBeGreaterThan(Number(row.mean));
    }
  }
  expect(
    (await results.series()).map(({ series, turn, mean }) => [series, String(turn), mean?.toFixed(6) ?? '']),
  ).toEqual(written.map(({ series, turn, mean }) => [series, turn, mean]));
});

test("a series' last point has the interval of the same number as a measure", async () => {
  const path = project({}, mine('measures: { gold: ({ state, turn }) => state.rate * turn }'));
  const { series, measures } = await playExperiment(path('e.json'), { workers: 1 });
  const { measure, ...figures } = measures.at(-1);
  expect(series.findLast((row) => row.series === 'gold')).toMatchObject(figures);
});

test('maps.csv and board_measures.csv give each level its own figures', async () => {
  const path = project({ board: { files: ['a.txt', 'b.txt'] } });
  const results = await run(path);
  const runsOn = (board) => rows(path('out/runs.csv')).filter((row) => row.board === board);
  const expected = Object.entries({ 'a.txt': 3, 'b.txt': 2 }).flatMap(([board, columns]) =>
    [0, 1, 2, 3].map((square) => ({
      board,
      map: 'digs',
      row: String(Math.floor(square / columns)),
      column: String(square % columns),
      mean: meanOf(
        runsOn(board).map(({ turns_played: turns }) => (turns % 4 === square ? Number(turns) : 0)),
      ).toFixed(6),
    })),
  );
  const written = rows(path('out/maps.csv'));
  expect(Object.keys(written[0]).join()).toBe('scenario,board,map,row,column,mean,low,high');
  expect(written).toMatchObject(expected);
  expect(written.every(({ low, mean, high }) => low >= 0 && +low < +mean && +mean < +high)).toBe(true);
  expect((await results.maps()).map(({ high }) => high.toFixed(6))).toEqual(written.map(({ high }) => high));

  const rates = ['a.txt', 'b.txt'].map((board) => meanOf(runsOn(board).map(({ rate }) => Number(rate))));
  expect(rows(path('out/board_measures.csv')).filter(({ measure }) => measure === 'rate')).toMatchObject([
    { board: 'a.txt', runs: '40', mean: rates[0].toFixed(6) },
    { board: 'b.txt', runs: '40', mean: rates[1].toFixed(6) },
  ]);
  expect((await results.boardMeasures()).at(-1)).toMatchObject({
    board: 'b.txt',
    measure: 'rate',
    mean: rates[1],
  });
});

test('marks too many for a double to cube are summed exactly', () => {
  const recorder = new MarkRecorder(1, () => 0);
  for (const slot of [0, 1]) recorder.startRun(slot, 4)(0, 2, 1_000_001);
  expect(recorder.finish()).toEqual({
    0: [[2, 2_000_002, 2_000_004_000_002, String(2n * 1_000_001n ** 3n)]],
  });
});

test('every file is the same on two workers, after stops and through reuse', async () => {
  const path = project({ board: { files: ['a.txt', 'b.txt'] }, sweep: { 'rules.rich': [0.001, 3] } });
  await run(path, 'whole');
  await run(path, 'two', { workers: 2 });
  await inFits((stops) => run(path, 'stopped', { ...stops, workers: 3 }), 1);
  await run(path, 'few', { runs: 3 });
  await run(path, 'reused', { reuse: path('few') });
  for (const folder of ['two', 'stopped', 'reused'])
    expect(differences(path(folder), path('whole'))).toEqual([]);
});

test.each([
  ['a series', 'series: { calls: () => count++ }'],
  ['a mark', "playTurn: (world) => world.turn === 1 && world.mark('digs', count++ % 5)"],
])('%s that depends on earlier runs is refused before the folder is made', async (_, more) => {
  const path = project({}, mine(more, 'let count = 0;'));
  await expect(run(path)).rejects.toThrow('came out differently');
  expect(existsSync(path('out'))).toBe(false);
});

test.each([
  ['series: { a: () => Number.NaN }', /the series a, after turn 0: it gave NaN/],
  ["shading: { a: () => 'dark' }", /the shading a, .*it gave `dark`/],
])('{ %s } stops the job before the folder is made', async (more, message) => {
  const path = project({}, mine(more));
  await expect(run(path)).rejects.toThrow(message);
  expect(existsSync(path('out'))).toBe(false);
});

test('tune does not ask for series past its trial runs', async () => {
  const failing =
    "series: { late: ({ rules }) => { if (rules.rich === 2) throw new Error('asked'); return 0; } }";
  const path = project({ sweep: { 'rules.rich': [1, 2, 3] } }, mine(failing));
  const options = { targets: { rate: 2.4 }, tolerance: 0.3, runs: 200, out: path('tuned'), workers: 1 };
  expect((await tune(path('e.json'), options)).candidates[0].scenario).toBe(2);
  await expect(run(path)).rejects.toThrow(/the series late.*asked/s);
});

const manySeries = (count) =>
  `series: Object.fromEntries(Array.from({ length: ${count} }, (_, at) => ['s' + at, (world) => world.random()]))`;

test('what could not fit the memory is refused, with a remedy that works', async () => {
  const long = project({ turns: 100_000 }, mine(manySeries(20)));
  const { message, hint } = await run(long).catch((error) => error);
  expect(message).toContain('20 series over 100,000 turns');
  expect(existsSync(long('out'))).toBe(false);
  await run(long, 'out', { set: { 'output.curve_every': Number(/curve_every: (\d+)/.exec(hint)[1]) } });
  await expect(run(project({ board: { rows: 2000, columns: 1001 } }))).rejects.toThrow(
    '2 maps of 2,002,000 squares',
  );
});

test('what could not fit the disk is refused, going by how long the games really last', async () => {
  vi.spyOn(fs, 'statfsSync').mockReturnValue({ bavail: 1000, bsize: 1000 });
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
  const settings = { runs: 2, turns: 1500 };
  await run(project(settings, mine(manySeries(10))));
  const endless = project(settings, mine(`playTurn() {}, ${manySeries(10)}`));
  await expect(run(endless)).rejects.toThrow(/series and maps.* about .* room for 1/);
  expect(existsSync(endless('out'))).toBe(false);
});

test('a page of many series, maps, measures and levels stays under 3 MB', { tags: 'long' }, async () => {
  const many = (name, value) =>
    `Object.fromEntries(Array.from({ length: 100 }, (_, at) => ['${name}' + at, ${value}]))`;
  const game = mine(`maps: Object.keys(${many('m', 0)}),
    playTurn(world) { for (let at = 0; at < 100; at++) world.mark('m' + world.below(100), world.below(900)); },
    series: ${many('s', '(world) => world.random()')}, measures: ${many('v', '(world) => world.random()')}`);
  const path = project(
    {
      runs: 30,
      turns: 130,
      board: { rows: 30, columns: 30 },
      sweep: { 'rules.rich': { from: 1, to: 10 } },
    },
    game,
  );
  await run(path, 'out', { workers: 2 });
  expect(statSync(path('out/report.html')).size).toBeLessThan(3e6);
});
