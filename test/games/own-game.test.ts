import { describe, expect, test } from 'vitest';
import { ants } from '../../src/games/ants/index.js';
import { ownGame } from '../../src/games/own/index.js';
import { frameTexts } from '../../src/games/playthrough.js';
import { InputError } from '../../src/input/input-error.js';
import { NOBODY } from '../../src/stats/outcomes.js';
import { ROOT, scratch, text } from '../support/files.js';
import { boardOf, gameAt, gameOf, jobOf, play, scattered } from '../support/own-games.js';

const [CATS, MICE] = [0, 1];

describe('a definition', () => {
  test('is described as plain data', async () => {
    const game =
      await gameOf(`species: ['wolves', 'Sheep', 'snakes', 'trees'], title: 'Farm', defaults: { rows: 7 },
      rules: { a: 0.5, b: true, c: 'x' }, layers: { food: 1 }, terrain: { T: 'rock' }, measures: { m: () => true }`);
    expect(structuredClone(game.spec.description)).toEqual({
      name: 'game.ts',
      title: 'Farm',
      defaults: { rows: 7, columns: 10, turns: 100, until: 'decided' },
      defaultRules: { a: 0.5, b: true, c: 'x' },
      builtInSpecies: [
        { name: 'Sheep', letter: 's' },
        { name: 'snakes', letter: 'n' },
        { name: 'trees', letter: 'r' },
        { name: 'wolves', letter: 'w' },
      ],
      terrain: [{ name: 'rock', character: 'T' }],
      layers: ['food'],
      series: [],
      maps: [],
      canBeWon: true,
      mayChoose: false,
      hasScore: false,
      hasGuess: false,
      measures: [{ name: 'm', kind: 'mean' }],
    });
  });

  test.each([
    ['playturn() {}', '`playturn` is not a key of a game; did you mean `playTurn`?'],
    ['playTurn: undefined', 'playTurn is missing; it must be a function'],
    ['async playTurn() {}', 'playTurn cannot be async'],
    ['*setup() {}', 'setup cannot be async or a generator'],
    ["species: 'cats'", 'species must be a list of names'],
    ['lookAhead: 0', 'lookAhead must be a whole number of turns'],
    ["maps: ['a', 'a']", '`a` is in maps twice'],
    ['series: { a: 1 }', 'series.a must be a function'],
    ["species: ['cats', 'Cats']", '`cats` is in species twice'],
    ["species: ['wild cats']", 'a name in species must be at most 40 letters'],
    ["species: Array.from({ length: 33 }, (_, i) => 's' + i)", '33 species is past the limit of 32'],
    ['rules: { a: [1] }', 'rules.a must be a finite number, a boolean or a text, not a list'],
    ['rules: { constructor: 1 }', '`constructor` in rules already has a meaning'],
    ['traits: { square: 0 }', '`square` in traits already has a meaning'],
    ['traits: { fed: [] }', 'traits.fed must be a number, a boolean or a text'],
    ["traits: { 'a = 1; b': 0 }", 'a name in traits must be'],
    ["layers: ['food']", 'layers must be a plain object, not a list'],
    ["layers: { wall: 0 }, terrain: { '#': 'wall' }", '`wall` is in layers and terrain twice'],
    ["terrain: { wall: '#' }", 'a key of terrain must be one visible character'],
    ["terrain: { '.': 'grass' }", 'a key of terrain must be one visible character other than a dot'],
    ['defaults: { row: 5 }', '`row` is not a key of defaults; did you mean `rows`?'],
    ['defaults: { rows: 2001 }', 'defaults.rows must be a whole number from 1 to 2,000, not 2001'],
    ["defaults: { until: 'ever' }", 'defaults.until must be decided or last_turn'],
    ['measures: { cats_final: () => 1 }', '`cats_final` in measures already has a meaning'],
    ['measures: { survival_rate: () => 1 }', '`survival_rate` in measures already has a meaning'],
    ['measures: { turns: () => 1 }', '`turns` in measures already has a meaning'],
    ['measures: { a: 1 }', 'measures.a must be a function'],
  ])('with %s is refused', async (definition, message) => {
    const error = await gameOf(definition).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(`game.ts: ${message}`);
  });

  test.each([
    ['export const game = {};', 'has no default export'],
    ['export default class {}', 'exports a function, not a game'],
  ])('%s is no game', async (module, message) => {
    await expect(gameAt(scratch({ 'game.ts': module })('game.ts'))).rejects.toThrow(message);
  });

  test('serves without its code until something is played', async () => {
    const { spec } = await gameOf('');
    const game = ownGame({ ...spec, code: { ...spec.code, bundle: undefined } });
    expect(game.writeBoard(boardOf(game, 'c.m'), game.builtInSpecies)).toBe('c.m\n');
    expect(() => play(game)).toThrow('--allow-code');
  });
});

describe('a run', () => {
  const clear = (species, turn) =>
    `if (world.turn === ${turn}) world.each('${species}', (it) => world.remove(it));`;

  test.each([
    ['the last one left wins', `playTurn(world) { ${clear('mice', 2)} }`, 'decided', [2, CATS, 2]],
    [
      'and its win stands',
      `playTurn(world) { ${clear('mice', 2)} ${clear('cats', 3)} }`,
      'last_turn',
      [5, CATS, 2],
    ],
    [
      'nobody is left',
      `playTurn(world) { ${clear('mice', 2)} ${clear('cats', 2)} }`,
      'decided',
      [2, NOBODY, 0],
    ],
    [
      'a winner replaces the default',
      `playTurn(world) { ${clear('mice', 1)} }, winner() {}`,
      'decided',
      [5, NOBODY, 0],
    ],
    ['a winner is asked after setup', "winner: () => 'mice'", 'decided', [0, MICE, 0]],
    [
      'its first answer stands',
      "winner: (world) => [null, 'mice', 'cats'][world.turn]",
      'last_turn',
      [5, MICE, 1],
    ],
    [
      'it can be ended',
      'playTurn(world) { if (world.turn === 3) world.end(); }',
      'last_turn',
      [3, NOBODY, 0],
    ],
    ['even in setup', 'setup(world) { world.end(); }', 'last_turn', [0, NOBODY, 0]],
    ['one species has no default winner', "species: ['cats']", 'decided', [5, NOBODY, 0]],
  ])('%s', async (_, definition, until, expected) => {
    const game = await gameOf(definition);
    const board = game.builtInSpecies.length === 1 ? 'c.' : 'cm';
    const { turnsPlayed, winners, winningTurns } = play(game, { board, turns: 5, until });
    expect([turnsPlayed[0], winners[0], winningTurns[0]]).toEqual(expected);
  });

  test('starts afresh, and is counted from the end of setup', async () => {
    const game =
      await gameOf(`traits: { age: 1 }, layers: { food: 5 }, terrain: { '#': 'wall' }, rules: { step: 1 },
      setup(world) { world.add('mice', 0); return { sum: world.state === undefined ? 0 : 1000 }; },
      playTurn(world) {
        world.state.sum += world.layers.food[1]++ + world.layers.wall[1] + world.at(2).age++ + world.rules.step;
        world.layers.wall[1] = 0;
      },
      measures: { sum: (world) => world.state.sum }`);
    const { measures, history } = play(game, { board: 'c#m', runs: 3, turns: 2, rules: { step: 100 } });
    expect([...measures.sum]).toEqual([215, 215, 215]);
    expect([...history.starts]).toEqual([1, 2, 1, 2, 1, 2]);
  });

  test('has measures, whose kinds a few runs tell', async () => {
    const game = await gameOf(`rules: { odd: false }, measures: { count: () => 2.5, unknown: () => null,
      flag: (world) => (world.rules.odd ? 1 : true), mixed: (world) => world.chance(0.5) || 0 }`);
    expect(play(game).measures).toMatchObject({
      count: Float64Array.of(2.5),
      unknown: Float64Array.of(NaN),
      flag: Float64Array.of(1),
    });
    const { kinds } = play(game, { runs: 20 });
    expect(kinds).toEqual({ count: 'mean', flag: 'rate', mixed: 'mean' });
    const measures = game.measures.map(({ name }) => ({ name, kind: kinds[name] ?? 'mean' }));
    const known = ownGame({ ...game.spec, description: { ...game.spec.description, measures } });
    expect(() => play(known, { rules: { odd: true } })).toThrow('it gave 1, and true or false in other runs');
  });

  test('refuses a measure that is too large to sum', async () => {
    const game = await gameOf('measures: { nearest: () => Number.MAX_VALUE }');
    expect(() => play(game)).toThrow(/in the measure nearest.*too large to sum/);
  });

  test('is shown in frames and by the viewer, with the terrain as it is then', async () => {
    const game = await gameOf(`layers: { food: 0 }, terrain: { '#': 'wall' },
      playTurn(world) { world.add('mice', 2); world.layers.wall[1] = 0; world.layers.food[3] = 0.5; }`);
    const { setup, size, deal } = jobOf(game, { board: 'c#/m#' });
    expect([...frameTexts(game, { ...deal(0), setup, turns: 1 })].join('')).toBe(
      'TURN 0: cats 1, mice 1\nc#\nm#\n\nTURN 1: cats 1, mice 2\nc.\nm#\n\n',
    );
    const simulation = game.viewer.openSimulation(setup, size);
    simulation.start(deal(0));
    simulation.advance(1);
    expect(simulation.details().layers).toEqual([Float64Array.of(0, 0, 0, 0.5)]);
  });
});

describe('a board file', () => {
  const TERRAIN = "terrain: { '#': 'wall', '🌲': 'tree' }";

  test('reads as people save it, by the letters of the setup', async () => {
    const game = await gameOf(TERRAIN);
    const species = [
      { name: 'cats', letter: 'K' },
      { name: 'mice', letter: 'x' },
    ];
    const [board] = game.readBoards({ name: 'b.txt', text: '\r\nk🌲#  \r\n.XK\r\n\r\n' }, { species });
    expect([...board.terrain]).toEqual([0, 2, 1, 0, 0, 0]);
    expect(game.writeBoard(board, species)).toBe('K🌲#\n.xK\n');
  });

  test.each([
    [' /', 'board.txt, line 1: is empty'],
    ['c../.z.', 'board.txt, line 2, column 2: `z` stands for nothing in this game'],
    ['🌲 m', 'board.txt, line 1, column 2: a space stands for nothing'],
    ['/c../..', 'board.txt, line 3: this row has 2 squares and the first has 3'],
    ['c./..m', 'line 2: this row has 3 squares and the first has 2'],
    ['.'.repeat(2001), '1×2001 is past the limit of 2,000 squares a side'],
  ])('is refused: case %#', async (picture, message) => {
    const game = await gameOf(TERRAIN);
    expect(() => boardOf(game, picture)).toThrow(message);
  });
});

describe('wolves, sheep and grass', () => {
  const path = `${ROOT}/experiments/games/wolves.ts`;
  const board = scattered(25, 25, [60, 40]);

  test('is short, and gives the known answer', { tags: 'long' }, async () => {
    expect(text(path).trimEnd().split('\n').length).toBeLessThan(60);
    const runs = 1000;
    const { finals } = play(await gameAt(path), { board, runs, turns: 100 });
    for (const [species, [mean, deviation]] of [
      [87.2, 20],
      [41.4, 12.5],
    ].entries()) {
      const sum = finals.filter((_, index) => index % 2 === species).reduce((a, b) => a + b);
      expect(Math.abs(sum / runs - mean)).toBeLessThan((3.5 * deviation) / Math.sqrt(runs));
    }
  });

  test('plays a run alike in any batch, and in the viewer', async () => {
    const game = await gameAt(path);
    const { finals } = play(game, { board, runs: 4, turns: 50 });
    expect(play(game, { board, first: 3, turns: 50 }).finals).toEqual(finals.slice(6));
    const { setup, deal } = jobOf(game, { board });
    const last = [...frameTexts(game, { ...deal(3), setup, turns: 50 })].at(-1);
    expect(last).toContain(`TURN 50: sheep ${finals[6]}, wolves ${finals[7]}\n`);
  });
});

describe('the copy of Army of Ants', () => {
  const copy = () => gameAt(`${ROOT}/experiments/games/ants.ts`);

  test.each([
    [10, 10, [30, 5], {}],
    [4, 9, [8, 2], { ant_breed_every: 2, beetle_breed_every: 5, beetle_starve_after: 3 }],
    [1, 6, [2, 2], {}],
    [3, 3, [4, 0], {}],
  ])('plays %i×%i as the built-in game does', async (rows, columns, population, rules) => {
    const options = {
      board: scattered(rows, columns, population),
      rules,
      runs: 40,
      turns: 80,
      until: 'decided',
    };
    expect(play(await copy(), options)).toEqual(play(ants, options));
  });

  test.each([
    ['none', '..a.b..', {}, '.a.b...'],
    ['a wall hides', '..a#.b.', {}, '..a#..b'],
    ['and blocks', '.#a.b..', {}, '.#ab...'],
    ['sight is limited', '.a....b', { rules: { sight: 3 } }, '.a...b.'],
    ['edges join', 'a....b.', { wraps: true }, '.a....b'],
  ])('has options: %s', async (_, board, options, after) => {
    const game = await copy();
    const { setup, deal } = jobOf(game, { board, ...options });
    expect([...frameTexts(game, { ...deal(0), setup, turns: 1 })][1].split('\n')[1]).toBe(after);
  });
});
