import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { init } from '../../src/jobs/init.js';
import { tsc } from '../support/cli.js';
import { ROOT, scratch, text } from '../support/files.js';

// The compiler fails on a line marked as wrong that it accepts, as on any other that it refuses.
const GAME = `import { type Choice, type CreatureOf, defineGame, type WorldOf } from 'formicary';
const game = defineGame({
  species: ['sheep', 'wolves'],
  rules: { regrowth: 20, hungry: false, season: 'spring' },
  traits: { energy: 0, kind: 'grey', isAsleep: false },
  layers: { ripe: 0 },
  terrain: { '#': 'wall' },
  maps: ['deaths'],
  setup: (world) => ({ eaten: world.count('sheep') }),
  playTurn(world) {
    const wolf = world.add('wolves', 0);
    wolf.energy += world.rules.regrowth + world.layers.wall[0] + world.layers.ripe[wolf.square]++ + world.state.eaten++;
    wolf.energy += world.distances([0])[wolf.square];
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
    wolf.kind = 'white';
    wolf.isAsleep = true;
    wolf.kind = 1; // wrong
    wolf.isAsleep = 0; // wrong
    world.mark('deaths', 0);
    world.mark('death', 0); // wrong
    const way: 'left' | 'right' = world.choose('sheep', ['left', 'right'], 'way');
    world.choose('sheep', ['left', 'right']) === 'lefft'; // wrong
    world.move(world.choose('wolves', world.all('wolves')), world.choose('wolves', world.beside(0)));
    world.choose('sheep', [{ to: 1, way }, null])?.to.toFixed();
    world.choose('shep', [1, 2]); // wrong
    world.choose('sheep', [1, undefined]); // wrong
    const both = world.chooseTogether({ sheep: ['hide', 'run'], wolves: [1, 2] });
    both.sheep.toUpperCase() + both.wolves.toFixed();
    both.sheep === 'hid'; // wrong
    world.chooseTogether({ sheep: [1, 2], wolfs: [1, 2] }); // wrong
    world.chooseTogether({ sheep: [1, 2] }).wolves; // wrong
  },
  winner: (world): 'sheep' | undefined => (eaten(world) > 9 ? 'sheep' : undefined),
  measures: {
    misspelt: (world) => world.state.eatn, // wrong
    called: (world) => eaten(world) > 3,
    named: eaten,
    inBlock(world) {
      const fed = world.all().filter((one) => isFed(one));
      return fed.length;
    },
  },
  series: {
    eaten: (world) => eaten(world),
    misspelt: (world) => world.count('wolfs'), // wrong
  },
  label: (one) => (isFed(one) ? one.kind : one.knd), // wrong
  score: (world, side) => (side === 'wolfs' ? 1 : -1) * eaten(world), // wrong
  guess(world, side) {
    world.state.eaten = world.count(side);
    world.count(\`\${side}s\`); // wrong
  },
});
export default game;

function eaten(world: WorldOf<typeof game>) {
  world.count('wolfs'); // wrong
  world.state.eatn; // wrong
  return world.state.eaten;
}
const isFed = (one: CreatureOf<typeof game>) => one.energy > 0;

export class Player {
  choose({ world, side, options, after }: Choice<typeof game, number>) {
    world.count('wolfs'); // wrong
    side === 'wolfs'; // wrong
    after('left', () => 0); // wrong
    return options.find((option) => after(option, (copy) => copy.count(side) > copy.state.eaten));
  }
  chooseInAnyGame = ({ world, options }: Choice) => options[world.state.anything + world.count('any')];
}

export const setUpLast = defineGame({
  species: ['a'],
  playTurn(world) {
    world.state.gold += world.count('a');
    world.count('b'); // wrong
  },
  measures: { gold: (world) => world.state.gold },
  setup: (world) => ({ gold: world.count('a') }),
});
defineGame({ species: ['a'], playTurn() {}, winner: () => 'b' }); // wrong
defineGame({ species: ['a'], playTurn: (world) => world.rules.any }); // wrong
defineGame({ species: ['a'], playTurn() {}, measures: { a: 'text' } }); // wrong
defineGame({ species: ['a'], playTurn() {}, layer: {} }); // wrong
defineGame({ playTurn: (world) => world.count('a') }); // wrong
`;

const ONLY_IN_STARTER = `import { defineGame } from 'formicary';
import table from './units.csv';
defineGame({ layers: { ripe: 0 }, playTurn: (world) => console.log(world.layers.ripe[table.length].toFixed()) });
defineGame({ layers: { ripe: 0 }, playTurn: (world) => world.layers.ripe[0].length }); // wrong
`;

const expectingErrors = (code) => code.replace(/^(.*) \/\/ wrong$/gm, '// @ts-expect-error\n$1');

function modules() {
  const examples = readdirSync(`${ROOT}/experiments`, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => [`experiments/${name}`, text(ROOT, 'experiments', name)]);
  // The page on performance quotes the kernel, which is not TypeScript.
  const pages = readdirSync(`${ROOT}/docs`).filter((name) => /(?<!performance)\.md$/.test(name));
  const snippets = [...pages.map((name) => `docs/${name}`), 'README.md'].flatMap((page) =>
    [...text(ROOT, page).matchAll(/```ts\n(.*?)```/gs)].map(([, code], index) => [
      `${page}-${index}.ts`,
      code,
    ]),
  );
  expect(Math.min(examples.length, snippets.length)).toBeGreaterThan(3);
  return Object.fromEntries([...examples, ...snippets, ['names.ts', expectingErrors(GAME)]]);
}

test("with the package and the options of tsc --init, a game's types follow from its definition, and the examples and the manual compile", async () => {
  const path = scratch({ ...modules(), 'package.json': '{ "type": "module" }' });
  mkdirSync(path('node_modules'));
  symlinkSync(ROOT, path('node_modules/formicary'));
  await tsc(['--init'], path());
  expect(text(path('tsconfig.json'))).toMatch(/^\s*"noUncheckedIndexedAccess": true/m);
  expect(await tsc(['-p', '.'], path())).toMatchObject({ stdout: '', code: 0 });
});

test('so it is with nothing but what init writes', async () => {
  const path = scratch(modules());
  init(path());
  writeFileSync(path('more.ts'), expectingErrors(ONLY_IN_STARTER));
  expect(await tsc(['-p', '.'], path())).toMatchObject({ stdout: '', code: 0 });
});
