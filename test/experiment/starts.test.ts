import jStat from 'jstat';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { dealerFor } from '../../src/experiment/boards/dealer.js';
import { scenariosOf } from '../../src/experiment/experiment.js';
import { creatureAt, speciesOf, squareOf } from '../../src/games/board.js';
import { scratch } from '../support/files.js';
import { experimentFor, scenarioFor } from '../support/scenarios.js';

function ownGame() {
  const game = `export default { species: ['a', 'b', 'c'], terrain: { '#': 'wall', '~': 'pond' }, playTurn() {} };`;
  return scratch({ 'game.js': game })('game.js');
}

/** How often each board comes up, by its picture with slashes between the rows. */
async function dealt(settings, runs) {
  const scenario = await scenarioFor(settings);
  const deal = dealerFor(scenario);
  const seen = new Map();
  for (let run = 1; run <= runs; run++) {
    const picture = scenario.game
      .writeBoard(deal(run).board, scenario.species, 0)
      .trim()
      .replaceAll('\n', '/');
    seen.set(picture, (seen.get(picture) ?? 0) + 1);
  }
  return seen;
}

async function expectUniform(settings, pictures) {
  const seen = await dealt(settings, 50 * pictures.length);
  expect([...seen.keys()].sort()).toEqual(pictures.toSorted());
  const chiSquared = [...seen.values()].reduce((sum, count) => sum + (count - 50) ** 2 / 50, 0);
  expect(chiSquared).toBeLessThan(jStat.chisquare.inv(0.999, pictures.length - 1));
}

/** Every way to put these letters on a 2×4 board, each on one of its squares. */
function placements(letters, squaresOf) {
  const boards = [...letters].reduce(
    (partial, letter) => [
      ...new Set(
        partial.flatMap((board) =>
          squaresOf[letter]
            .filter((at) => board[at] === '.')
            .map((at) => [...board].with(at, letter).join('')),
        ),
      ),
    ],
    ['........'],
  );
  return boards.map((board) => `${board.slice(0, 4)}/${board.slice(4)}`);
}

describe('every placement is as likely as any other', () => {
  const [left, right, top, all] = [
    [0, 1, 4, 5],
    [2, 3, 6, 7],
    [0, 1, 2, 3],
    [0, 1, 2, 3, 4, 5, 6, 7],
  ];

  test.each([
    ['apart', 'aab', { a: 'left', b: 'right' }, { a: left, b: right }],
    ['nested', 'abbc', { b: 'left', c: { columns: [0, 0] } }, { a: all, b: left, c: [0, 4] }],
    ['crossing', 'aabb', { a: 'left', b: 'top' }, { a: left, b: top }],
    ['crossing and full', 'aaabbbcc', { a: 'left', b: 'top' }, { a: left, b: top, c: all }],
    ['crossing in a chain', 'aaabbccc', { a: 'left', b: 'top', c: 'right' }, { a: left, b: top, c: right }],
  ])('in zones that are %s', async (_, letters, zones, squaresOf) => {
    const population = Object.fromEntries(
      [...letters].map((letter) => [letter, letters.split(letter).length - 1]),
    );
    const board = { rows: 2, columns: 4, population, zones };
    await expectUniform({ game: ownGame(), board }, placements(letters, squaresOf));
  });

  test('with terrain', async () => {
    const board = {
      rows: 2,
      columns: 4,
      population: { a: 1 },
      zones: { a: 'top' },
      terrain: { wall: '25%' },
    };
    await expectUniform({ game: ownGame(), board }, placements('a##', { a: top, '#': all }));
  });
});

test.each([
  ['two halves', 10, 36, 'left', 'top'],
  ['a row and a column', 21, 20, { rows: [10, 10] }, { columns: [10, 10] }],
])(
  'crowded zones that mirror each other share their squares evenly: %s',
  { tags: 'long' },
  async (_, side, count, ants, beetles) => {
    const board = {
      rows: side,
      columns: side,
      population: { ants: count, beetles: count },
      zones: { ants, beetles },
    };
    const deal = dealerFor(await scenarioFor({ game: 'ants', board }));
    // The diagonal is its own mirror image, and lies in both zones or in neither.
    const held = [0, 0];
    for (let run = 1; run <= 2000; run++) {
      for (const creature of deal(run).board.creatures) {
        if (squareOf(creature) % (side + 1) === 0) held[speciesOf(creature)]++;
      }
    }
    expect(Math.abs(held[0] - held[1])).toBeLessThan(3.3 * Math.sqrt(held[0] + held[1]));
  },
);

describe('jitter', () => {
  const drawn = (picture, more) => ({
    game: ownGame(),
    board: { files: 'drawn', jitter: 1, ...more },
    inline: { drawn: picture.replaceAll('/', '\n') },
  });

  test('draws evenly from all moves, not from all creatures', async () => {
    const moves = ['.../ab./#..', 'ab./.../#..', 'a../..b/#..', 'a../.../#b.', 'a../b../#..', '.a./.b./#..'];
    await expectUniform(drawn('a../.b./#..'), moves);
    await expectUniform(drawn('a#/.b'), ['.#/ab', 'a#/b.']);
  });

  test('crosses a wrapped edge, and counts a neighbour once', async () => {
    await expectUniform(drawn('a../...', { wrap: true }), ['.a./...', '..a/...', '.../a..']);
  });

  test('leaves a board on which nothing can move', async () => {
    expect([...(await dealt(drawn('a#/#b'), 3)).keys()]).toEqual(['a#/#b']);
  });

  test('plays a board 1,000 times unless told otherwise', async () => {
    expect((await experimentFor(drawn('a.'))).runs).toBe(1000);
  });
});

describe('a run is dealt as the manual says', () => {
  const drawsOf = (run) => {
    const random = seedrandom.tychei(`1:${run}`);
    return (limit) => Math.floor(random() * limit);
  };

  /** Takes a list's squares one by one, and passes over those in `taken`. */
  function shuffled(squares, draw) {
    let used = 0;
    return (taken) => {
      for (;;) {
        const pick = used + draw(squares.length - used);
        [squares[used], squares[pick]] = [squares[pick], squares[used]];
        if (!taken.includes(squares[used++])) return squares[used - 1];
      }
    };
  }

  test('with zones and facings', async () => {
    const board = { rows: 2, columns: 3, population: { rover: 2, trap: 1 }, zones: { trap: 'right' } };
    const deal = dealerFor(await scenarioFor({ game: 'darwin', board }));
    for (let run = 1; run <= 20; run++) {
      const draw = drawsOf(run);
      draw(2 ** 31 - 1);
      const taken = [shuffled([2, 5], draw)([])];
      const next = shuffled([0, 1, 2, 3, 4, 5], draw);
      while (taken.length < 3) taken.push(next(taken));
      const creatures = taken.map((square, index) => creatureAt(square, index === 0 ? 1 : 0, draw(4)));
      expect([...deal(run).board.creatures]).toEqual(creatures);
    }
  });

  test('with terrain', async () => {
    const board = { rows: 2, columns: 3, population: { b: 1 }, terrain: { pond: 1, wall: 2 } };
    const deal = dealerFor(await scenarioFor({ game: ownGame(), board }));
    for (let run = 1; run <= 20; run++) {
      const draw = drawsOf(run);
      const taken = [draw(6)];
      const next = shuffled([0, 1, 2, 3, 4, 5], draw);
      const terrain = [0, 0, 0, 0, 0, 0];
      for (const kind of [1, 1, 2]) terrain[next(taken)] = kind;
      expect([...deal(run).board.terrain]).toEqual(terrain);
    }
  });

  test('with jitter', async () => {
    const settings = { game: 'ants', board: { files: 'drawn', jitter: 3 }, inline: { drawn: '.B.\na..\n' } };
    const deal = dealerFor(await scenarioFor(settings));
    for (let run = 1; run <= 20; run++) {
      const draw = drawsOf(run);
      const places = [
        [0, 1],
        [1, 0],
      ];
      for (let moves = 0; moves < 3; ) {
        const move = draw(4 * places.length);
        const [row, column] = places[move >> 2];
        const to = [
          [row - 1, column],
          [row, column + 1],
          [row + 1, column],
          [row, column - 1],
        ][move % 4];
        const isOnBoard = to[0] >= 0 && to[0] < 2 && to[1] >= 0 && to[1] < 3;
        if (!isOnBoard || places.map(String).includes(String(to))) continue;
        places[move >> 2] = to;
        moves++;
      }
      expect([...deal(run).board.creatures.map(squareOf)]).toEqual(
        places.map(([row, column]) => 3 * row + column),
      );
    }
  });
});

test('a share is of each scenario’s own board, and keys swept together make one axis', async () => {
  const experiment = await experimentFor({
    game: 'ants',
    board: { population: { ants: '30%' } },
    sweep: { together: { 'board.rows': [5, 20], 'board.columns': [5, 10] } },
  });
  expect([...scenariosOf(experiment)].map(({ boards }) => boards.shapeOf(1))).toEqual([
    { rows: 5, columns: 5, creatures: 8 },
    { rows: 20, columns: 10, creatures: 60 },
  ]);
});

test.each([
  [
    { zones: { ants: 'left' } },
    { 'board.columns': [10, 5] },
    'scenario 2 puts 30 of `ants` on the 20 squares of its zone',
  ],
  [
    { zones: { ants: 'left', beetles: 'top' } },
    { 'board.population.beetles': [45, 46] },
    'scenario 2 puts 76 of `ants` and `beetles` on the 75 squares of their zones',
  ],
  [
    { zones: { ants: { rows: [3, 9] } } },
    { 'board.rows': [10, 9] },
    'scenario 2 has a zone for `ants` that reaches outside 9×10',
  ],
  [{ zones: { ant: 'left' } }, {}, 'did you mean `ants`?'],
  [{ jitter: 1 }, {}, 'is for loaded boards'],
  [{ terrain: { wall: 1 } }, {}, '`board.terrain` is an unknown key'],
])('%j is refused before play', async (board, sweep, problem) => {
  const settings = { game: 'ants', board: { population: { ants: 30 }, ...board }, sweep };
  await expect(experimentFor(settings)).rejects.toThrow(problem);
});

test('a range of shares can be swept', async () => {
  const sweep = { 'board.population.ants': { from: '7%', to: '21%', step: '7%' } };
  expect((await experimentFor({ game: 'ants', board: {}, sweep })).sweep[0].values).toEqual([
    '7%',
    '14%',
    '21%',
  ]);
});

test('terrain that cannot fit is refused before play', async () => {
  const board = { population: { a: '50%' }, terrain: { wall: 51 } };
  await expect(experimentFor({ game: ownGame(), board })).rejects.toThrow(
    '50 creatures and 51 squares of terrain on 100',
  );
});
