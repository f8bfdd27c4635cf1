import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { dealerFor } from '../../src/experiment/boards/dealer.js';
import { scenarioOf } from '../../src/experiment/experiment.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { savedGame } from '../../src/experiment/saved-game.js';
import { ModuleSupervisor } from '../../src/games/code/supervisor.js';
import { frameTexts } from '../../src/games/playthrough.js';
import { checkExpectations, compare, levels, runExperiment, tune, writeReport } from '../../src/index.js';
import { runLoaded } from '../../src/jobs/run.js';
import { checkBatch } from '../../src/queue/check-batch.js';
import { batchOf } from '../../src/runner/batch.js';
import { haveSameBoards } from '../../src/studies/scenario-fingerprint.js';
import { CHROMIUM, DESKTOP, useBrowser } from '../support/browser.js';
import { formicary } from '../support/cli.js';
import { differences, rows, scratch, text } from '../support/files.js';
import { refusal, SOKOBAN, sample, WANDERER } from '../support/maps.js';

const ROOM = '#######\n#.    #\n# #$  #\n#    *#\n#######\n';
const DEALT = { files: 'room.sok', population: { player: 1 } };

/** Returns its folder's paths, with the experiment in e.yaml. */
function project(board = {}, more = {}) {
  const settings = {
    game: 'game.ts',
    runs: 40,
    board: { files: 'two.sok', legend: SOKOBAN, ...board },
    ...more,
  };
  return scratch({
    'game.ts': WANDERER,
    'two.sok': sample('two-levels.sok'),
    'room.sok': ROOM,
    'ants.csv': 'x,,,\n,,,o\n,,,\n',
    'e.yaml': stringify(settings),
  });
}

async function scenarioAt(path, set) {
  return scenarioOf((await loadExperiment(path, { set, onWarning: expect.fail })).experiment, 1);
}

function framesOf(scenario, run) {
  const setup = { ...scenario, supervisor: new ModuleSupervisor() };
  return setup.supervisor.run(() =>
    [...frameTexts(scenario.game, { ...dealerFor(scenario)(run), setup, turns: 8 })].join(''),
  );
}

const ANTS = [
  { files: 'ants.csv', legend: { x: 'ants', o: 'beetles' }, population: { ants: 2 } },
  { game: 'ants' },
];

test.each([
  ['creatures on terrain', {}, {}],
  ['a population and jitter', { population: { box: 1 }, jitter: 2 }, {}],
  ['Ants', ...ANTS],
])('a saved game with %s starts and plays as it was watched', async (_, board, more) => {
  const path = project(board, more);
  const watched = await scenarioAt(path('e.yaml'));
  writeFileSync(path('saved.yaml'), savedGame(watched, 5));
  const saved = await scenarioAt(path('saved.yaml'));
  const [before, after] = [dealerFor(watched)(5).board, dealerFor(saved)(saved.runs).board];
  expect(after).toEqual(before);
  expect(framesOf(saved, saved.runs)).toBe(framesOf(watched, 5));
});

test("replay draws terrain in the legend's symbols, and --board keeps what a frame hides", async () => {
  const path = project();
  const frames = await formicary(['replay', path('e.yaml'), 1]);
  expect(frames.stdout).toContain('..####\n###~.#\n#pb.b#\n######\n');
  expect(frames.stderr).toContain('b is box, p is player, ~ is goal, # is wall.');
  writeFileSync(path('board.txt'), (await formicary(['replay', path('e.yaml'), 1, '--board'])).stdout);
  const { board } = dealerFor(await scenarioAt(path('e.yaml')))(1);
  for (const legend of [SOKOBAN, null]) {
    const again = await scenarioAt(path('e.yaml'), { 'board.files': 'board.txt', 'board.legend': legend });
    expect(dealerFor(again)(1).board).toEqual(board);
  }
});

test('@LEVEL and precision go by the boards of a collection, and the page opens', async () => {
  const expectation = { 'player.win_rate@two.sok#2': { min: 0.9 } };
  const path = project({ population: { box: 1 } }, { runs: 5000, precision: 0.05, expect: expectation });
  const results = await runExperiment(path('e.yaml'), { out: path('out'), workers: 1 });
  expect((await checkExpectations(results)).holds).toBe(true);
  const runs = rows(path('out/runs.csv'));
  expect(runs.length).toBeLessThan(10_000);
  expect(runs.slice(0, 2).map(({ board, box_final }) => [board, box_final])).toEqual([
    ['two.sok', '3'],
    ['two.sok#2', '2'],
  ]);
  await writeReport(path('out'));
  expect(text(path('out/report.html'))).toContain('two.sok#2');
});

test('--reuse keeps the runs of a population on a map, unless the legend makes other boards', async () => {
  const path = project(DEALT);
  const play = async (out, set, reuse) =>
    (await runLoaded(await loadExperiment(path('e.yaml'), { set }), { out: path(out), workers: 1, reuse }))
      .effort.reused;
  await play('old', {});
  const sweep = { 'sweep.board.population.box': [0, 1], 'board.legend.x': 'wall' };
  expect(await play('new', sweep, path('old'))).toBe(40);
  await play('whole', sweep);
  expect(differences(path('new'), path('whole'))).toEqual([]);
  expect(await play('other', { 'board.legend.$': 'wall' }, path('old'))).toBe(0);
});

test('compare pairs the runs of one map, and tells whether their starts are the same', async () => {
  const path = project(DEALT);
  const changes = [{}, { 'rules.pace': 0.5 }, { 'board.population.box': 2 }, { 'board.zones.player': 'top' }];
  const [base, ...others] = await Promise.all(changes.map((set) => scenarioAt(path('e.yaml'), set)));
  expect(others.map((other) => haveSameBoards(base, other))).toEqual([true, false, false]);
  await runExperiment(path('e.yaml'), { out: path('b'), set: changes[2], workers: 1 });
  const comparison = await compare(path('e.yaml'), path('b'), { out: path('out'), workers: 1 });
  expect(comparison.changes).toEqual([{ key: 'board.population.box', a: '0', b: '2' }]);
});

test('tuned.yaml loads the same map, by the same legend', async () => {
  const path = project(DEALT, { sweep: { 'board.population.player': [1, 6] } });
  await tune(path('e.yaml'), { targets: { 'player.win_rate': 1 }, runs: 200, out: path('out'), workers: 1 });
  const tuned = await scenarioAt(path('out/tuned.yaml'));
  expect(tuned.board.population).toEqual({ box: 0, player: 6 });
  expect(tuned.levels.byIndex[0].text).toBe((await scenarioAt(path('e.yaml'))).levels.byIndex[0].text);
});

test('levels moves only the dealt creatures of a map, and writes files that play as they were confirmed', async () => {
  const path = project({ ...DEALT, population: { player: 1, box: 1 }, zones: { player: 'top' } });
  const goal = { by: 'player.win_rate', from: 0.6, to: 0.2, count: 2, tolerance: 0.15, generations: 2 };
  const campaign = await levels(path('e.yaml'), { ...goal, out: path('out'), workers: 1 });
  for (const { file } of campaign.levels) {
    const drawn = text(path('out', file)).replace(/.*\n/, '');
    expect(drawn.replace(/[@$-]/g, ' ')).toBe(ROOM.replace('$', ' '));
    expect([drawn.split('\n')[1].includes('@'), drawn.split('\n')[2][3], drawn.split('$').length]).toEqual([
      true,
      '$',
      3,
    ]);
  }
  await runExperiment(path('out/levels.yaml'), { out: path('again'), workers: 1 });
  const again = rows(path('again/boards.csv')).filter(({ species }) => species === 'player');
  expect(again.map(({ win_rate }) => win_rate)).toEqual(
    rows(path('out/levels.csv')).map(({ value }) => value),
  );
  await writeReport(path('out'));
  expect(text(path('out/report.html'))).toContain('Level 2');
  const many = levels(project({ population: { box: 1 } })('e.yaml'), { ...goal, out: path('many') });
  expect(await refusal(many)).toContain('levels are searched on one map, and this experiment loads 2');
});

test("a queue's worker takes a map with its population, if that fits", async () => {
  const scenario = await scenarioAt(project({ ...DEALT, zones: { player: 'goal' } })('e.yaml'));
  const sent = JSON.parse(
    JSON.stringify(batchOf({ scenario, firstRun: 1, runs: 3, collect: { is: 'tally' } })),
  );
  expect(checkBatch(sent, { allowCode: true }).scenario.board).toEqual(sent.scenario.board);
  sent.scenario.board.population.player = 2;
  expect(() => checkBatch(sent, { allowCode: true })).toThrow('which has 1 free square of goal');
});

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const open = useBrowser();

  test.each([
    ['your own game', { population: { box: 1 } }, {}],
    ['Ants', ...ANTS],
  ])('a game of %s on a map is saved as it was played', { tags: 'long' }, async (_, board, more) => {
    const path = project(board, more);
    await runExperiment(path('e.yaml'), { out: path('out'), workers: 1 });
    const page = await open(path('out'), DESKTOP);
    await page.getByLabel('Watch: ').last().click();
    const run = /Run (\d+)/.exec(await page.innerText('#turn'))[1];
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByText('Save this game').click(),
    ]);
    writeFileSync(path('saved.yaml'), readFileSync(await download.path()));
    await runExperiment(path('saved.yaml'), { out: path('again'), workers: 1 });
    const { run: _run, board: _board, ...watched } = rows(path('out/runs.csv'))[run - 1];
    expect(rows(path('again/runs.csv')).at(-1)).toMatchObject(watched);
  });
});
