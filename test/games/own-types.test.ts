import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { launch } from '../support/cli.js';
import { ROOT, scratch, text } from '../support/files.js';

// The compiler fails on a line marked as wrong that it accepts, as on any other that it refuses.
const GAME = `import { defineGame } from 'formicary';
export default defineGame({
  species: ['sheep', 'wolves'],
  rules: { regrowth: 20, hungry: false, season: 'spring' },
  traits: { energy: 0 },
  layers: { ripe: 0 },
  terrain: { '#': 'wall' },
  setup: (world) => ({ eaten: world.count('sheep') }),
  playTurn(world) {
    const wolf = world.add('wolves', 0);
    wolf.energy += world.rules.regrowth + world.layers.wall[0] + world.layers.ripe[0]++ + world.state.eaten++;
    if (world.rules.hungry === true && world.rules.season === 'winter') world.end();
    world.count('wolfs'); // wrong
    world.each(['sheep', 'goats'], () => {}); // wrong
    world.each('sheep', (sheep) => sheep.enrgy); // wrong
    world.rules.regrwth; // wrong
    world.rules.regrowth = 1; // wrong
    world.layers.rip; // wrong
    world.state.eatn; // wrong
    wolf.square = 1; // wrong
    world.move(wolf, world.step(0, 0)); // wrong
    world.around(0).sort(); // wrong
  },
  winner: (world) => (world.turn > 9 ? 'sheep' : undefined),
  measures: { eaten: (world) => world.state.eaten },
});
defineGame({ species: ['a'], playTurn() {}, winner: () => 'b' }); // wrong
defineGame({ species: ['a'], playTurn: (world) => world.rules.any }); // wrong
defineGame({ species: ['a'], playTurn() {}, measures: { a: () => 'text' } }); // wrong
defineGame({ species: ['a'], playTurn() {}, layer: {} }); // wrong
defineGame({ species: ['a'], terrain: ['goal'], legend: { x: ['a', 'goal'], other: [] }, playTurn: (world) => world.layers.goal });
defineGame({ species: ['a'], terrain: ['goal'], playTurn: (world) => world.layers.gaol }); // wrong
defineGame({ species: ['a'], terrain: ['goal'], legend: { x: 'gaol' }, playTurn() {} }); // wrong
`;

test("a game's types follow from its definition, and the examples compile", async () => {
  const files = {
    'game.mts': GAME.replace(/^(.*) \/\/ wrong$/gm, '// @ts-expect-error\n$1'),
    'wolves.mts': text(ROOT, 'experiments/games/wolves.ts'),
    'ants.mts': text(ROOT, 'experiments/games/ants.ts'),
  };
  const path = scratch(files);
  mkdirSync(path('node_modules'));
  symlinkSync(ROOT, path('node_modules/formicary'));
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext'];
  const compiler = `${ROOT}/node_modules/typescript/bin/tsc`;
  const { ended } = launch(process.execPath, [compiler, ...options, ...Object.keys(files)], { cwd: path() });
  expect(await ended).toMatchObject({ stdout: '', code: 0 });
});
