import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { formicary, MAIN, until } from '../support/cli.js';
import { ROOT, scratch } from '../support/files.js';

const NOUGHTS = `game: ${ROOT}/experiments/games/four-in-a-row.ts
rules: { line: 3, gravity: false }
board: { rows: 3, columns: 3 }
species: { yellow: first.ts }`;

/** Red steps forward, and then both show a hand. Paper wins. */
const hands = (more = '') => ({
  'e.yaml': 'game: game.ts\nturns: 2\nboard: { rows: 1, columns: 3 }\nspecies: { blue: first.ts }',
  'game.ts': `export default { species: ['blue', 'red'], setup: (world) => ({ red: world.add('red', 0) }),
    playTurn(world) {
      world.move(world.state.red, world.turn);
      world.state.won = world.chooseTogether({ blue: ['fist', 'palm'], red: ['rock', 'paper'] }, 'hand').red === 'paper';
    },
    winner: (world) => (world.state.won ? 'red' : undefined), ${more} };`,
});

const project = (files) =>
  scratch({ 'first.ts': 'export default class { choose({ options }) { return options[0]; } }', ...files });
const play = (files, input, ...args) =>
  formicary(['play', 'e.yaml', '--as', 'red', ...args], { cwd: project(files)(), input });

test('the board is drawn as it is at the choice, and a choice made together stays hidden until then', async () => {
  const { code, stdout, stderr } = await play(hands(), 'rok\n7\n\n ROCK \r\n2\n');
  expect(stdout).toBe(`
TURN 1: blue 0, red 1
.r.

  1. rock
  2. paper
blue chose fist (hand)
red chose rock (hand)

TURN 2: blue 0, red 1
..r

  1. rock
  2. paper
blue chose fist (hand)
red chose paper (hand)

TURN 2: blue 0, red 1
..r

red won in turn 2. You win.
`);
  expect(stderr).toMatch(
    /`rok` is not an option. Did you mean `rock`\?\n.*\n`7` is not an option.* from 1 to 2/,
  );
  expect(code).toBe(0);
});

test("a game that hides something does not tell the other side's choices, and may end undecided", async () => {
  const { stdout } = await play(hands('guess() {}'), '1\n1\n');
  expect(stdout).not.toContain('fist');
  expect(stdout).toMatch(/The game ended in turn 2, and nobody won.\n$/);
});

test('options that are numbers are taken by their value, and not by their place', async () => {
  const { stdout, stderr } = await play({ 'e.yaml': NOUGHTS }, '8\n0\n7\n3\n');
  expect(stdout.match(/\w+ chose \d/g).join()).toBe(
    'red chose 8,yellow chose 0,red chose 7,yellow chose 1,red chose 3,yellow chose 2',
  );
  expect(stderr).toContain('`0` is not an option');
  expect(stdout).toMatch(/yyy\nr..\n.rr\n\nyellow won in turn 6. You lose.\n$/);
});

test('the end of the answers stops the game cleanly', async () => {
  expect(await play({ 'e.yaml': NOUGHTS }, '4', '--set', 'species.yellow=mcts:20')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/The answers ran out in turn 3, so the game stops there.\n$/),
    stderr: expect.stringContaining('mcts:20 plays yellow'),
  });
});

test("a person who makes a player's choices gets that player's run", { tags: 'long' }, async () => {
  const path = scratch();
  await formicary(['init', path()]);
  const replayed = await formicary(['replay', path('experiment.yaml'), 7, '--scenario', 5]);
  const input = [...replayed.stdout.matchAll(/chose (\w+)/g)].map(([, way]) => way).join('\n');
  const { stdout } = await formicary(
    ['play', path('experiment.yaml'), '--as', 'squirrel', '--run', 7, '--scenario', 5],
    { input },
  );
  const lastFrame = replayed.stdout.slice(replayed.stdout.lastIndexOf('TURN')).replace(/.* chose .*\n/, '');
  expect(stdout.slice(stdout.lastIndexOf('TURN')).replace(/.* won in .*\n$/, '')).toBe(lastFrame);
});

test('a person has no time limit', { tags: 'long' }, async () => {
  const child = spawn(process.execPath, [MAIN, 'play', 'e.yaml', '--as', 'red', '--turn-seconds', '1'], {
    cwd: project(hands())(),
  });
  onTestFinished(() => void child.kill());
  let stdout = '';
  child.stdout.on('data', (piece) => {
    stdout += piece;
  });
  await until(() => stdout.includes('paper'));
  await setTimeout(1400);
  child.stdin.write('paper\n');
  expect(await once(child, 'close')).toEqual([0, null]);
  expect(stdout).toContain('You win.');
});

test.each([
  [hands(), ['--as', 'rde'], '`rde` is not a side here; did you mean `red`?'],
  [
    { 'e.yaml': 'game: ants\nboard: { population: { ants: 3 } }' },
    ['--as', 'ants'],
    'never asks a side to choose',
  ],
  [{}, [], 'e.yaml: there is no such experiment file'],
])('what cannot be played is refused: %#', async (files, args, message) => {
  expect(await play(files, '', ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test('--inspect shows the state at each choice', async () => {
  const { stdout } = await play(hands(), 'rock\n', '--inspect');
  expect(stdout).toMatch(/TURN 2.*state: .*won: false.*1\. rock/s);
});
