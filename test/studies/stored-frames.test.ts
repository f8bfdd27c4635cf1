import { rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dealerFor } from '../../src/experiment/boards/dealer.js';
import { scenarioOf } from '../../src/experiment/experiment.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { ModuleSupervisor } from '../../src/games/code/supervisor.js';
import { runExperiment, writeReport } from '../../src/index.js';
import { storeFrames } from '../../src/runner/capture-frames.js';
import { packFrames, unpackFrames } from '../../src/store/frames/packing.js';
import { gamesToStore } from '../../src/studies/run/games-to-watch.js';
import { ROOT, scratch, text } from '../support/files.js';
import { inFits } from '../support/interrupt.js';
import { bot, league } from '../support/tournaments.js';

const WOLVES = `${ROOT}/experiments/wolves-regrowth.yaml`;

async function storedOf(games) {
  const lines = [];
  await storeFrames({ write: (texts) => lines.push(texts['films.jsonl']) }, games);
  return lines.map((line) => JSON.parse(line));
}

async function scenarioIn(file, number, set = {}) {
  return scenarioOf((await loadExperiment(file, { set })).experiment, number);
}

/** Has a layer that is all noise, and is won by `early` on turn 37. */
async function noisyScenario(turns) {
  const path = scratch({
    'game.ts': `import { defineGame } from 'formicary';
      export default defineGame({ species: ['early', 'late'], layers: { noise: 0 },
        playTurn: ({ layers }) => layers.noise.forEach((_, square) => { layers.noise[square] = Math.random(); }),
        winner: (world) => (world.turn >= 37 ? 'early' : undefined) });`,
    'e.yaml': `{ game: game.ts, turns: ${turns}, until: last_turn, board: { rows: 30, columns: 30, population: { early: 1 } } }`,
  });
  return scenarioIn(path('e.yaml'), 1);
}

test.each([
  ['wolves-regrowth', 1],
  ['ants-walls', 7],
])("the stored frames of %s have every turn's creatures, terrain and layers", async (name, number) => {
  const scenario = await scenarioIn(`${ROOT}/experiments/${name}.yaml`, number);
  const [game] = await storedOf([{ scenario, run: 2, turns: 12 }]);
  const start = dealerFor(scenario)(2);
  const frames = unpackFrames(game.frames, start.board);
  expect(frames.map(({ turn }) => turn)).toEqual([...Array(13).keys()]);
  const simulation = scenario.game.viewer.openSimulation(
    { ...scenario, supervisor: new ModuleSupervisor() },
    start.board,
  );
  simulation.start(start);
  for (const { board, layers } of frames) {
    expect(board).toEqual(simulation.snapshot());
    expect(layers).toEqual(simulation.details().layers.map((values) => [...values]));
    simulation.advance(1);
  }
});

test("a layer's values keep five digits, and may be infinite", () => {
  const board = { rows: 1, columns: 3, creatures: new Int32Array() };
  const packed = packFrames([{ turn: 0, board, layers: [[Infinity, 1 / 3, 1_234_567]] }], 1);
  expect(unpackFrames(packed, board)[0].layers).toEqual([[Infinity, 0.33333, 1_234_567]]);
});

test('a stored game that would be large skips turns, but not the first, the winning or the last', async () => {
  const [game] = await storedOf([{ scenario: await noisyScenario(101), run: 1 }]);
  const turns = unpackFrames(game.frames, { rows: 30, columns: 30 }).map(({ turn }) => turn);
  expect(game.win).toEqual({ species: 0, turn: 37 });
  expect(game.frames.length).toBeLessThanOrEqual(120_000);
  expect(turns.length).toBeLessThan(60);
  expect(turns).toEqual(expect.arrayContaining([0, 37, 101]));
});

test('a folder keeps the most wanted games that fit in a megabyte, each once', async () => {
  const scenario = await noisyScenario(30);
  const stored = await storedOf([3, 3, ...Array(30).keys()].map((run) => ({ scenario, run: run + 1 })));
  expect(stored.slice(0, 5).map(({ run }) => run)).toEqual([4, 1, 2, 3, 5]);
  expect(stored.length).toBeLessThan(30);
  expect(JSON.stringify(stored).length).toBeLessThan(1_000_100);
});

test('stored frames are the same after stops and after reuse, and the page is made of them without the code', async () => {
  const path = scratch();
  const options = { runs: 3, workers: 1, set: { turns: 15 } };
  await runExperiment(WOLVES, { ...options, out: path('whole') });
  await inFits((stops) => runExperiment(WOLVES, { ...options, ...stops, out: path('stopped') }), 1);
  await runExperiment(WOLVES, { ...options, out: path('reused'), reuse: path('whole') });
  const stored = text(path('whole/films.jsonl'));
  expect(stored.trim().split('\n').length).toBeGreaterThanOrEqual(6);
  for (const folder of ['stopped', 'reused']) expect(text(path(folder, 'films.jsonl')) === stored).toBe(true);

  expect(text(path('whole/code.json'))).toContain('sheep.energy');
  rmSync(path('whole/code.json'));
  const page = text(await writeReport(path('whole')));
  expect(page.includes(JSON.parse(stored.split('\n')[0]).frames)).toBe(true);
  expect(page.includes('sheep.energy')).toBe(false);
});

function storedIn(folder) {
  return text(folder, 'films.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

test("every scenario of a user's ant has games, in a sweep where every second one has none of its code", async () => {
  const out = scratch()();
  const sweep = {
    'board.population.beetles': { from: 1, to: 10 },
    'species.ants': ['built-in', `${ROOT}/experiments/ai/wary.ts`],
  };
  await runExperiment(
    { game: 'ants', runs: 2, turns: 5, board: { population: { ants: 9 } }, sweep },
    { out, workers: 1 },
  );
  const scenarios = new Set(storedIn(out).map(({ scenario }) => scenario));
  expect([...scenarios].sort((a, b) => a - b)).toEqual([2, 4, 6, 8, 10, 12, 14, 16, 18, 20]);
});

test('in a large sweep each player comes first, and the other games are spread over every key', async () => {
  const sweep = {
    'rules.luck': { from: 0.01, to: 0.6, step: 0.01 },
    'species.east': ['random', 'greedy', 'mcts:2'],
  };
  const { path } = league({}, { runs: 1, sweep });
  await runExperiment(path('e.yaml'), { out: path('out'), workers: 1 });
  const places = [...new Set(storedIn(path('out')).map(({ scenario }) => scenario - 1))];
  const [lucks, players] = [places.map((place) => Math.floor(place / 3)), places.map((place) => place % 3)];
  expect(places).toHaveLength(100);
  expect([new Set(lucks.slice(0, 3)).size, new Set(players.slice(0, 3)).size]).toEqual([1, 3]);
  expect(new Set(lucks).size).toBe(60);
  for (const player of [0, 1, 2])
    expect(players.filter((other) => other === player).length).toBeGreaterThan(30);
});

test('a game whose choices were kept is stored from them, without asking its player', async () => {
  const { path } = league(
    { 'bob.ts': bot('return 3;') },
    { runs: 3, species: { east: 'bob.ts', west: 'mcts:3' } },
  );
  await runExperiment(path('e.yaml'), { out: path('out'), workers: 1 });
  const records = [JSON.parse(text(path('out/scenarios.jsonl')))];
  writeFileSync(path('bob.ts'), bot("throw new Error('asked again');"));
  const { experiment } = await loadExperiment(path('e.yaml'));
  const { games } = await gamesToStore(experiment, undefined, records);
  expect(await storedOf(games)).toEqual(storedIn(path('out')));
  await expect(storedOf(games.map(({ script, ...game }) => game))).rejects.toThrow('asked again');
});
