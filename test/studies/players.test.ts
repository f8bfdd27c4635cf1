import { writeFileSync } from 'node:fs';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { scenarioOf } from '../../src/experiment/experiment.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { compare, runExperiment, tune } from '../../src/index.js';
import { checkBatch } from '../../src/queue/check-batch.js';
import { batchOf } from '../../src/runner/batch.js';
import { addChoices, ChoiceRecorder, pickRate, withinLimits } from '../../src/stats/choices.js';
import { comparisonWording } from '../../src/wording/compare.js';
import { verdictOn } from '../../src/wording/tune.js';
import { formicary } from '../support/cli.js';
import { differences, rows, text } from '../support/files.js';
import { playersProject } from '../support/players.js';
import { said, saidOfTuned } from '../support/wording.js';

/** a needs 4 gold from two takes. It prints each time that it is really asked. */
const GOLD = `defaults: { turns: 2 }, setup: () => ({ gold: 0 }),
  playTurn(world) { world.state.gold += world.choose('a', [2, -1, 1], 'take'); world.choose('b', ['=x'], 'forced'); console.log('played'); },
  winner: ({ turn, state }) => (turn < 2 ? undefined : state.gold === 4 ? 'a' : 'b')`;
const QUIET = GOLD.replace("console.log('played');", '');
const LADDER = { sweep: { 'species.a': ['random', 'mcts:60', 'bot.ts'] }, bot: 'return options[1];' };

test('a ladder gives the same bytes on any workers and through reuse, and choices.csv counts what was taken', async () => {
  const path = playersProject(QUIET, { ...LADDER, runs: 90 });
  await runExperiment(path('e.yaml'), { out: path('one'), workers: 1 });
  await runExperiment(path('e.yaml'), { out: path('few'), workers: 3, runs: 30 });
  await runExperiment(path('e.yaml'), { out: path('more'), workers: 2, reuse: path('few') });
  expect(differences(path('one'), path('more'))).toEqual([]);

  const counted = rows(path('one/choices.csv'));
  expect(counted.map(({ option }) => option).join()).toBe('-1,1,2,-1,1,2,-1,1,2');
  expect(counted[5]).toMatchObject({
    'species.a': 'mcts:60',
    side: 'a',
    choice: 'take',
    offered: '180',
    taken: '180',
    runs: '90',
    win_rate: '1.000000',
  });
  expect(counted[6]).toMatchObject({
    pick_rate: '1.000000',
    pick_rate_low: '0.959064',
    win_rate: '0.000000',
  });
  expect(counted[7]).toMatchObject({ taken: '0', runs: '0', win_rate: '' });
  const wins = rows(path('one/runs.csv')).filter(
    ({ scenario, winner }) => scenario === '1' && winner === 'a',
  ).length;
  expect(Math.round(counted[2].runs * counted[2].win_rate)).toBe(wins);
});

test('a replay and a saved game repeat a searched run, with its choices, and playouts print nothing', async () => {
  const path = playersProject(GOLD, { species: { a: 'mcts:60' }, runs: 3 });
  const command = (...args) => formicary(args, { cwd: path() });
  await command('run', 'e.yaml', '--out', 'out');
  const { stdout, stderr } = await command('replay', 'out', 3, '--allow-code');
  expect(stdout.match(/^a chose 2 \(take\)$/gm)).toHaveLength(2);
  expect((stdout + stderr).match(/played/g)).toHaveLength(2);
  writeFileSync(
    path('saved.yaml'),
    (await command('replay', 'out', 3, '--allow-code', '--experiment')).stdout,
  );
  expect(text(path('saved.yaml'))).toContain('mcts:60');
  expect((await command('replay', 'saved.yaml', 3)).stdout).toBe(stdout);
});

test('compare pairs two players on the same runs', async () => {
  const path = playersProject(QUIET, { runs: 60 });
  await runExperiment(path('e.yaml'), { out: path('a') });
  await runExperiment(path('e.yaml'), { out: path('b'), set: { 'species.a': 'mcts:60' } });
  const lost = rows(path('a/runs.csv')).filter(({ winner }) => winner === 'b').length;
  const comparison = await compare(path('a'), path('b'), { out: path('out') });
  expect(comparison).toMatchObject({
    sameBoards: 60,
    changed: lost,
    changes: [{ key: 'species.a', a: 'random', b: 'mcts:60' }],
    files: [],
    // b has only ever one option, and so is never asked.
    players: {
      a: [{ side: 'a', player: 'random', saw_whole_position: false }],
      b: [{ side: 'a', player: 'mcts:60', saw_whole_position: true }],
    },
  });
  expect(said(comparisonWording(comparison))).toMatch(/random \(before\).*mcts:60 \(after\) saw the whole/);
});

test('tune finds the best player, names them all, and does not say that the others reach anything', async () => {
  const path = playersProject(QUIET, LADDER);
  const tuned = await tune(path('e.yaml'), { targets: { 'a.win_rate': 'max' }, runs: 30, out: path('out') });
  expect(tuned.candidates[0].swept).toEqual(['mcts:60']);
  expect(saidOfTuned(tuned)).toMatch(/random, mcts:60 and bot.ts; mcts:60 and bot.ts saw the whole/);
  expect(tuned.candidates.map((each) => verdictOn(each, tuned))).toEqual(['best', 'runner-up', 'runner-up']);
});

test.each([
  'species: { a: mcts:100 }',
  'species:\n  a: mcts: 100',
  'species:\n  a:\n    mcts: 100',
  'sweep:\n  species.a: [mcts: 100, greedy]',
  'sweep:\n  species.a:\n    - mcts: 100',
])('%j is a search that a queue takes', async (lines) => {
  const path = playersProject(QUIET);
  writeFileSync(path('e.yaml'), `game: game.ts\nboard: { population: { a: 0 } }\n${lines}`);
  const scenario = scenarioOf((await loadExperiment(path('e.yaml'))).experiment, 1);
  const batch = JSON.parse(
    JSON.stringify(batchOf({ scenario, firstRun: 1, runs: 1, collect: { is: 'tally' } })),
  );
  expect(checkBatch(batch, { allowCode: true }).scenario.species[0].player).toBe('mcts:100');
});

test.each([
  [QUIET, 'mcts:0', /`mcts:0` needs a number of playouts from 1/],
  [QUIET, 'mcts', /needs a number of playouts/],
  [QUIET, 'gready', /`gready` is not a player; did you mean `greedy`/],
  [QUIET, 'game.ts', /game.ts: its default export must be a class with a method `choose`/],
  ["species: ['a'], playTurn() {}", 'greedy', /greedy has nothing to play for/],
])('a bad player is refused: case %#', async (game, a, message) => {
  await expect(loadExperiment(playersProject(game, { species: { a } })('e.yaml'))).rejects.toThrow(message);
});

test("a user's player that remembers between runs is refused", async () => {
  const path = playersProject(QUIET, {
    species: { a: 'bot.ts' },
    bot: 'globalThis.calls = (globalThis.calls ?? 0) + 1; return options[globalThis.calls > 30 ? 0 : 1];',
    runs: 100,
  });
  await expect(runExperiment(path('e.yaml'), { out: path('out'), workers: 1 })).rejects.toThrow(
    'came out differently',
  );
});

function counted(runs) {
  const recorder = new ChoiceRecorder(1);
  for (const options of runs) recorder.addRun(0, new Map([['way', new Map(options)]]), false);
  return recorder.finish();
}

test('of too many options the same hundred are counted, however the runs are batched', () => {
  const runs = Array.from({ length: 300 }, (_, run) =>
    Array.from({ length: 50 }, (_, at) => [
      String((run * 7919 + at * 104729) % 12_000),
      { offered: 1, taken: at % 2 },
    ]),
  );
  const whole = counted(runs);
  expect([runs.slice(0, 7), runs.slice(7, 150), runs.slice(150)].map(counted).reduce(addChoices)).toEqual(
    whole,
  );
  expect(withinLimits(whole.options)).toHaveLength(100);
});

test.each([
  ['independent', () => 0.3, 30],
  ['all alike within a run', (random) => Number(random() < 0.3), 30],
  ['all alike within a run, in a few runs', (random) => Number(random() < 0.3), 5],
  ['partly alike', (random) => 0.6 * random(), 12],
])("a pick rate's interval holds where choices are %s", (_, habitOf, runs) => {
  const random = seedrandom('pick rates');
  let held = 0;
  for (let trial = 0; trial < 600; trial++) {
    const played = Array.from({ length: runs }, () => {
      const [offered, habit] = [1 + Math.floor(40 * random()), habitOf(random)];
      return [
        ['x', { offered, taken: Array.from({ length: offered }).filter(() => random() < habit).length }],
      ];
    });
    const { low, high } = pickRate(counted(played).options[0]);
    held += Number(low <= 0.3 && 0.3 <= high);
  }
  expect(held / 600).toBeGreaterThan(0.93);
});
