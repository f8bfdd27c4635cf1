import jStat from 'jstat';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { dealerFor } from '../../src/experiment/boards/dealer.js';
import { limitsOf } from '../../src/experiment/estimates.js';
import { scenarioOf, scenariosOf } from '../../src/experiment/experiment.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { isExact } from '../../src/experiment/scenario.js';
import { scratch } from '../support/files.js';
import { pictureOf, refusal, SOKOBAN, WANDERER } from '../support/maps.js';
import { experimentFor, scenarioFor } from '../support/scenarios.js';

const onMap = (map, board, more) => ({
  game: scratch({ 'game.ts': WANDERER })('game.ts'),
  board: { files: 'map', legend: { ...SOKOBAN, '-': [] }, ...board },
  inline: { map: map.replaceAll('/', '\n') },
  ...more,
});

async function picturesDealt(settings, runs) {
  const scenario = await scenarioFor(settings);
  const deal = dealerFor(scenario);
  const terrain = [
    { name: 'goal', character: '~' },
    { name: 'wall', character: '#' },
  ];
  return Array.from({ length: runs }, (_, run) =>
    pictureOf(deal(run + 1).board, { ...scenario.game, terrain }),
  );
}

describe('a population on a map', () => {
  test.each([
    ['takes free squares', '#-$/.--', { population: { player: 1 } }, ['#pb/~..', '#.b/~p.', '#.b/~.p']],
    [
      'takes the free squares of its terrain',
      '.*./--#',
      { population: { player: 1, box: 1 }, zones: { player: 'goal' } },
      ['PB~/b.#', 'PB~/.b#', '~BP/b.#', '~BP/.b#'],
    ],
    [
      'keeps to zones that cross',
      '--#-/-#--',
      { population: { player: 1, box: 2 }, zones: { player: 'left', box: 'top' } },
      ['pb#b/.#..', 'bp#b/.#..', 'bb#./p#..', 'b.#b/p#..', '.b#b/p#..'],
    ],
  ])('%s, each way as often as any other', async (_, map, board, ways) => {
    const dealt = await picturesDealt(onMap(map, board), 200 * ways.length);
    expect([...new Set(dealt)].sort()).toEqual(ways.toSorted());
    const counts = ways.map((way) => dealt.filter((picture) => picture === way).length);
    const chiSquared = counts.reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0);
    expect(chiSquared).toBeLessThan(jStat.chisquare.inv(0.999, ways.length - 1));
  });

  test('is dealt as the manual says', async () => {
    const board = { population: { player: 2, box: 1 }, zones: { box: 'goal' } };
    for (const [run, picture] of (await picturesDealt(onMap('-.-/#$./--.', board), 20)).entries()) {
      const random = seedrandom.tychei(`1:${run + 1}`);
      const squares = [...'.~.#b~..~'];
      for (const [symbol, count, free] of [
        ['p', 2, [0, 2, 6, 7]],
        ['B', 1, [1, 5, 8]],
      ]) {
        for (let index = 0; index < count; index++) {
          const pick = index + Math.floor(random() * (free.length - index));
          [free[index], free[pick]] = [free[pick], free[index]];
          squares[free[index]] = symbol;
        }
      }
      expect(picture.replaceAll('/', '')).toBe(squares.join(''));
    }
  });

  test('goes round the boards, and a share follows the size of each', async () => {
    const dealt = await picturesDealt(onMap('--//--/--', { population: { box: '50%' } }), 4);
    expect(dealt.map((picture) => picture.split('b').length - 1)).toEqual([1, 2, 1, 2]);
  });

  test('gives Ants chance and 1,000 runs, unless a sweep makes it 0', async () => {
    const sweep = { 'board.population.ants': [0, 2] };
    const experiment = await experimentFor({
      game: 'ants',
      board: { files: 'a' },
      inline: { a: 'B...' },
      sweep,
    });
    expect([...scenariosOf(experiment)].map((one) => [one.runs, isExact(one)])).toEqual([
      [1, true],
      [1000, false],
    ]);
  });

  test("brings a species into Darwin's cases, facing every way, and counts towards the limits", async () => {
    const scenario = await scenarioFor({
      game: 'darwin',
      board: { files: 'a', population: { trap: 1 } },
      inline: { a: '1 1 2 1 r 0 0 e 1 1' },
    });
    const deal = dealerFor(scenario);
    const cases = Array.from({ length: 40 }, (_, run) =>
      scenario.game.writeBoard(deal(run + 1).board, scenario.species, 1),
    );
    expect([...new Set(cases)].sort()).toEqual(
      [...'ensw'].map((way) => `1\n\n1 2\n2\nr 0 0 e\nt 0 1 ${way}\n1 1\n`),
    );
    expect(limitsOf(scenario).creatures).toBe(2);
  });

  test.each([
    [
      { population: { box: 3 } },
      {},
      /the board puts 3 of `box` on `map#2`, which has 2 free squares\n.*`board.zones`/,
    ],
    [{ population: { box: 1 }, zones: { box: 'goal' } }, {}, /on `map`, which has 0 free squares of goal/],
    [{ population: { box: 1 }, zones: { box: { columns: [0, 3] } } }, {}, /outside 1×3, the size of `map`/],
    [{}, { sweep: { 'board.population.box': [2, 3] } }, /scenario 2 puts 3 of `box`/],
    [{ zones: { box: 'goal' } }, {}, /`board.zones` says where a population is placed, and there is none/],
    [
      { population: { box: 1 }, zones: { box: 'gaol' } },
      {},
      /must be left, right, top, bottom, goal, wall, or/,
    ],
    [{ terrain: { wall: 1 } }, {}, /`board.terrain` is for generated boards/],
    [{ files: undefined }, {}, /`board.legend` is for loaded boards/],
    [
      { files: undefined, legend: undefined, population: { box: 1 }, zones: { box: 'goal' } },
      {},
      /names a terrain/,
    ],
  ])('refuses %j', async (board, more, message) => {
    expect(await refusal(loadExperiment(onMap('---//-.#-', board, more)))).toMatch(message);
  });
});

test('jitter moves a creature off a terrain and never onto one, and stops when no move is left', async () => {
  expect(new Set(await picturesDealt(onMap('#*-#', { jitter: 5 }), 10))).toEqual(new Set(['#~b#']));
  const dealt = await picturesDealt(
    onMap('.--', { population: { box: 1 }, zones: { box: 'goal' }, jitter: 2 }),
    10,
  );
  expect(new Set(dealt)).toEqual(new Set(['~.b']));
});

test.each([
  ['nothing adds any', '', {}, 1],
  ['the game adds them', "setup(world) { world.add('box', 0); },", {}, 0],
  ['the experiment adds them', '', { population: { box: 1 } }, 0],
])('a board without creatures, where %s', async (_, setup, board, count) => {
  const warnings = [];
  const game = scratch({ 'game.ts': WANDERER.replace('rules:', `${setup} rules:`) })('game.ts');
  await loadExperiment(onMap('#-', board, { game }), { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toHaveLength(count);
});

describe("a game's own legend", () => {
  const gameWith = (legend) =>
    scratch({ 'game.ts': WANDERER.replace('rules:', `legend: ${legend}, rules:`) })('game.ts');

  test("reads the maps, unless the experiment's replaces it", async () => {
    const game = gameWith("{ x: ['box', 'goal'], other: 'wall' }");
    expect(await picturesDealt(onMap('x@', { legend: undefined }, { game }), 1)).toEqual(['B#']);
    expect(await picturesDealt(onMap('x@', { legend: { x: [], '@': 'player' } }, { game }), 1)).toEqual([
      '.p',
    ]);
  });

  test.each([
    ["{ x: 'bax' }", /game.ts: in the legend, `x` stands for `bax`, .* did you mean `box`/],
    ['{ x: 1 }', /game.ts: legend must be symbols with names/],
  ])('is checked with the game: %s', async (legend, message) => {
    expect(await refusal(loadExperiment({ game: gameWith(legend) }))).toMatch(message);
  });
});

test('symbols that the legend lacks are refused together, over all the files', async () => {
  const settings = {
    game: 'ants',
    board: { files: ['a', 'b'], legend: { x: 'ants' } },
    inline: { a: 'xy', b: 'zx' },
  };
  expect(await refusal(loadExperiment(settings))).toContain(
    'a, line 1, column 2: the legend does not list `y` and `z`',
  );
});

test.each([
  [{ box: 'W' }, 'box and the terrain wall have the letter W'],
  [{ box: 'w' }, 'box and the terrain wall have the letter w, in either case'],
  [{ box: 'a', player: 'A' }, 'two species have the letter A, in either case'],
  [{ box: 'a', player: 'a' }, 'two species have the letter a'],
])('a clash of the letters %j names its cause', async (letters, message) => {
  const game = scratch({ 'game.ts': WANDERER.replace("['goal', 'wall']", "{ W: 'wall', '~': 'goal' }") })(
    'game.ts',
  );
  expect(await refusal(loadExperiment({ game, letters }))).toContain(message);
});

test('a board is the same whatever format it came in', async () => {
  const textOf = async (files, text, legend) => {
    const settings = onMap('', { files, legend }, { inline: { [files]: text } });
    return scenarioOf(await experimentFor(settings), 1).levels.byIndex[0].text;
  };
  const csv = await textOf('a.csv', '7,\nhero,7', { 7: 'wall', hero: ['player', 'goal'] });
  expect(csv).toBe(await textOf('a.sok', '#\n+#', SOKOBAN));
});
