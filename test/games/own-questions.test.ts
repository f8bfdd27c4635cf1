import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distance, distances, within } from '../../src/games/own/distances.js';
import { Grid } from '../../src/games/own/grid.js';
import { frameTexts, watch } from '../../src/games/playthrough.js';
import { gameOf, jobOf, play } from '../support/own-games.js';

test('distance, within and distances agree on any board', () => {
  const side = fc.integer({ min: 1, max: 7 });
  fc.assert(
    fc.property(
      side,
      side,
      fc.boolean(),
      fc.nat(48),
      fc.constantFrom(0, 1, 1.5, 2, 3, 9, Infinity),
      (rows, columns, wraps, at, radius) => {
        const grid = new Grid({ rows, columns }, wraps);
        const from = at % grid.squares;
        const steps = distances(grid, [from]);
        expect(steps.map((_, to) => distance(grid, from, to))).toEqual(steps);
        expect(within(grid, from, radius)).toEqual(
          [...steps.keys()].filter((to) => to !== from && steps[to] <= radius),
        );
      },
    ),
  );
});

test('distances go round what is closed, to the nearest of several squares', () => {
  const picture = '.#...#.' + '.#.#.##' + '...#...';
  const steps = distances(
    new Grid({ rows: 3, columns: 7 }, false),
    [0, 20],
    (square) => picture[square] === '.',
  );
  expect(steps.map((count) => (count === Infinity ? '-' : count)).join('')).toBe(
    '0-654--' + '1-5-3--' + '234-210',
  );
});

const WANDER = `traits: { kind: 'tabby' }, playTurn(world) {
  world.each('cats', (cat) => { world.add('mice', 0); world.move(cat, world.choose('cats', world.beside(cat.square), 'way')); });
  if (world.rules.marks) world.mark('dens', 0);
}, measures: { where: (world) => world.all('cats')[0].square + world.random() },`;
const LOOKING = `maps: ['dens'], rules: { marks: true }, label: (one, world) => one.kind + world.below(1),
  series: { drawn: (world) => Math.random() + (world.at(0)?.square ?? 0), none: () => null },`;

test('a series, a map and a label change no run, even if they draw chance', async () => {
  const [plain, looking] = [
    await gameOf(`${WANDER} rules: { marks: false }`),
    await gameOf(WANDER + LOOKING),
  ];
  const endOf = (game, look) => {
    const { setup, deal } = jobOf(game);
    return setup.supervisor.run(() => {
      const run = watch(game, { ...deal(0), setup, turns: 20 });
      for (; !run.isOver; run.advance()) look?.(run);
      return [run.simulation.snapshot(), Math.random()];
    });
  };
  const marks = [];
  function look(run) {
    expect(run.simulation.seriesValues()[1]).toBeNaN();
    expect(run.frame().labels).toContain('tabby0');
    if (run.turn === 19) run.simulation.forEachMark((...mark) => marks.push(mark));
  }
  expect(endOf(looking, look)).toEqual(endOf(plain));
  expect(marks).toEqual([[0, 0, 19]]);
  expect(play(looking, { runs: 5 }).measures).toEqual(play(plain, { runs: 5 }).measures);
});

test('frames show labels and the choices made', async () => {
  const game =
    await gameOf(`traits: { kind: 'tabby', isTame: false }, label: (one) => (one.isTame ? 'P' : one.kind[0]),
    playTurn(world) { world.choose('cats', [world.at(0), world.at(0)], 'pet').isTame = true; }`);
  const { setup, deal } = jobOf(game, { board: 'c./.m' });
  expect([...frameTexts(game, { ...deal(0), setup, turns: 1 })][1]).toBe(
    'TURN 1: cats 1, mice 1\ncats chose t at 0,0 (pet)\ncP .\n.  mt\n\n',
  );
});

test.each([
  [
    'playTurn(world) { world.at(0).kind = 1; }',
    'the kind of one of the cats has become 1; this trait must be a text',
  ],
  ["playTurn(world) { world.mark('den', 0); }", '`den` is not one of the maps; did you mean `dens`?'],
  ["playTurn(world) { world.mark('dens', 9); }", '9 is not a square'],
  ['playTurn(world) { world.within(0, -1); }', 'world.within needs a radius of 0 or more'],
  ['playTurn(world) { world.distances(0); }', 'world.distances needs a list of squares'],
  ['playTurn(world) { world.distance(world.at(0), 1); }', 'a creature is not a square'],
])('%s is an error', async (definition, message) => {
  const game = await gameOf(`traits: { kind: 'tabby' }, maps: ['dens'], ${definition}`);
  expect(() => play(game)).toThrow(message);
});

test.each([
  [
    'dies out',
    "if (world.turn === 2) world.remove(world.all()[0]); else if (world.turn === 1) world.add('cats', 0);",
    2,
  ],
  ['never has a creature', '', 5],
])('a game of one species that %s ends as it should', async (_, turn, turns) => {
  const game = await gameOf(`species: ['cats'], playTurn(world) { ${turn} }`);
  expect([...play(game, { board: '..', turns: 5, until: 'decided' }).turnsPlayed]).toEqual([turns]);
});
