import { cpSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dealerFor } from '../../src/experiment/boards/dealer.js';
import { scenarioOf } from '../../src/experiment/experiment.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { savedGame } from '../../src/experiment/saved-game.js';
import { isExact } from '../../src/experiment/scenario.js';
import { savedExperiment } from '../../src/experiment/settings/save.js';
import { ModuleSupervisor } from '../../src/games/code/supervisor.js';
import { frameTexts } from '../../src/games/playthrough.js';
import { tournament } from '../../src/index.js';
import { replayRun } from '../../src/jobs/replay.js';
import { formicary } from '../support/cli.js';
import { ROOT, scratch } from '../support/files.js';
import { scenarioFor } from '../support/scenarios.js';

const EXPERIMENTS = `${ROOT}/experiments`;

function framesOf(scenario, run) {
  const setup = { ...scenario, supervisor: new ModuleSupervisor() };
  return setup.supervisor.run(() =>
    [...frameTexts(scenario.game, { ...dealerFor(scenario)(run), setup, turns: 30 })].join(''),
  );
}

/** In a folder that holds nothing else, or only these of the examples' folders. */
function loadText(text, beside = []) {
  const path = scratch({ 'saved.yaml': text });
  for (const name of beside) cpSync(`${EXPERIMENTS}/${name}`, path(name), { recursive: true });
  return loadExperiment(path('saved.yaml'), { onWarning: (warning) => expect.fail(warning) });
}

test.each([
  ['ants-rules', {}, 4],
  ['ants-levels', { 'board.jitter': 3 }, 1],
  ['darwin-hunter', {}, 1],
  ['darwin-hunter', { 'board.population.trap': 0, 'board.population.rover': 30 }, 1],
])('a saved game of %s with %j is one exact run, which needs no other file', async (name, set, number) => {
  const { experiment } = await loadExperiment(`${EXPERIMENTS}/${name}.yaml`, { set });
  const watched = scenarioOf(experiment, number);
  const saved = scenarioOf((await loadText(savedGame(watched, 7))).experiment, 1);
  expect([saved.runs, isExact(saved), saved.turns]).toEqual([1, true, watched.turns]);
  expect(framesOf(saved, 1)).toBe(framesOf(watched, 7));
});

test.each([
  ['wolves-regrowth', {}, 'games/wolves.ts'],
  ['ants-walls', { 'board.wrap': true }, 'games/ants.ts'],
  ['ants-levels', { 'species.ants': 'ai/wary.ts', 'board.jitter': 2 }, 'ai/wary.ts'],
])('a saved game of %s with %j names its module, and ends on the same run', async (name, set, module) => {
  const { experiment } = await loadExperiment(`${EXPERIMENTS}/${name}.yaml`, { set });
  const watched = scenarioOf(experiment, experiment.design.count);
  const text = savedGame(watched, 6);
  expect(text).toContain(`where it finds ${module}. This game is its run 6.`);
  const saved = scenarioOf((await loadText(text, ['games', 'ai'])).experiment, 1);
  expect(saved.runs).toBe(6);
  expect(framesOf(saved, 6)).toBe(framesOf(watched, 6));
});

test("a tournament's game is saved with its entrants, in their swapped places", async () => {
  const path = scratch({ 'Zoë v1.2.txt': 'if_random 3\nhop\ngo 0\nleft\ninfect\ngo 0' });
  await tournament(['trap', path('Zoë v1.2.txt')], { runs: 1, workers: 1, out: path('out') });
  const { scenario } = await replayRun(path('out'), 2);
  const saved = scenarioOf((await loadText(savedGame(scenario, 2))).experiment, 1);
  expect(framesOf(saved, 1)).toBe(framesOf(scenario, 2));
});

test('a saved experiment carries its species', async () => {
  const { experiment } = await loadExperiment(`${EXPERIMENTS}/darwin-hunter.yaml`);
  const saved = await loadText(savedExperiment(experiment, []));
  expect(saved.experiment.species).toEqual(experiment.species);
});

test('board.coin_seed fixes the coins and leaves the boards as they are dealt', async () => {
  const board = { rows: 5, columns: 5, population: { rover: 3, trap: 3 } };
  const drawn = dealerFor(await scenarioFor({ game: 'darwin', board }));
  const fixed = dealerFor(await scenarioFor({ game: 'darwin', board: { ...board, coin_seed: 9 } }));
  for (const run of [1, 2]) expect(fixed(run)).toMatchObject({ coinSeed: 9, board: drawn(run).board });
  await expect(
    scenarioFor({ game: 'ants', board: { population: { ants: 1 }, coin_seed: 9 } }),
  ).rejects.toThrow('coin_seed');
});

test('replay --experiment prints an experiment that replays the same', async () => {
  const path = scratch();
  const args = ['replay', `${EXPERIMENTS}/darwin-hunter.yaml`, 5];
  writeFileSync(path('saved.yaml'), (await formicary([...args, '--experiment'])).stdout);
  const { stdout } = await formicary(args);
  expect(stdout).toContain('Turn = 10.');
  expect((await formicary(['replay', path('saved.yaml'), 1])).stdout).toBe(stdout);
});
