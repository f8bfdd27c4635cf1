import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/files.js';
import { playedBy, playersProject } from '../support/players.js';

/** A game that is over after its first turn, and won by whoever that turn returns. */
const oneTurn = (body, more = '') =>
  `defaults: { turns: 1 }, setup: () => ({}), playTurn(world) { world.state.winner = (() => { ${body} })(); }, winner: (world) => world.state.winner, ${more}`;

const play = (definition, species, { runs, ...options } = {}) =>
  playedBy(playersProject(definition, options)('e.yaml'), species, runs);

/** Within four standard errors. */
function expectNear(share, truth, runs) {
  expect(Math.abs(share - truth)).toBeLessThan(4 * Math.sqrt((truth * (1 - truth)) / runs));
}

const SEARCHERS = ['greedy', 'mcts:40'];

describe('solved games', () => {
  const FOUR = { game: `${ROOT}/experiments/games/four-in-a-row.ts`, board: { population: { red: 0 } } };
  const NOUGHTS = {
    ...FOUR,
    board: { ...FOUR.board, rows: 3, columns: 3 },
    rules: { line: 3, gravity: false },
  };

  test('random players give the known shares', async () => {
    const [noughts, four] = [await playedBy(NOUGHTS, {}, 20_000), await playedBy(FOUR, {}, 10_000)];
    expectNear(noughts.red, 0.585, 20_000);
    expectNear(noughts.nobody, 0.127, 20_000);
    expectNear(four.red, 0.556, 10_000);
  });

  test('long searches always draw noughts and crosses, and never lose it', { tags: 'long' }, async () => {
    expect((await playedBy(NOUGHTS, { red: 'mcts:3000', yellow: 'mcts:3000' }, 12)).nobody).toBe(1);
    expect((await playedBy(NOUGHTS, { yellow: 'mcts:2000' }, 20)).red).toBe(0);
  });

  test('more playouts win four in a row', { tags: 'long' }, async () => {
    expect((await playedBy(FOUR, { yellow: 'mcts:20' }, 200)).yellow).toBeGreaterThan(0.82);
    expect((await playedBy(FOUR, { red: 'mcts:20', yellow: 'mcts:200' }, 40)).yellow).toBeGreaterThan(0.85);
  });
});

describe.each(SEARCHERS)('%s', (player) => {
  test.each([
    ['a later draw', "return world.choose('a', [0, 1]) === world.below(2) ? 'a' : 'b';"],
    ['Math.random', "return world.choose('a', [true, false]) === Math.random() < 0.5 ? 'a' : 'b';"],
    [
      'who goes next in each',
      `let guess, winner;
       for (const square of [0, 1, 2]) world.add('b', square);
       world.each('b', ({ square }) => {
         if (guess === undefined) guess = world.choose('a', [0, 1, 2].filter((other) => other !== square));
         else winner ??= guess === square ? 'a' : 'b';
       });
       return winner;`,
    ],
    [
      "the other side's part of a joint choice",
      "const { a, b } = world.chooseTogether({ b: [0, 1], a: [0, 1] }); return a === b ? 'a' : 'b';",
    ],
  ])('cannot foresee %s', async (_, body) => {
    expectNear((await play(oneTurn(body), { a: player }, { runs: 600 })).a, 0.5, 600);
  });

  test.each([
    [
      'an earlier draw',
      "const drawn = world.below(5); return world.choose('a', [0, 1, 2, 3, 4]) === drawn ? 'a' : 'b';",
    ],
    [
      'an earlier choice',
      "const first = world.choose('b', ['x', 'y', 'z']); return world.choose('a', ['z', 'y', 'x']) === first ? 'a' : 'b';",
    ],
    [
      'creatures as options',
      `const all = [0, 1, 2].map((square) => world.add('b', square)), best = world.pick(all);
       return world.choose('a', all.map((unit) => ({ unit, to: [1] }))).unit === best ? 'a' : 'b';`,
    ],
  ])('makes use of %s', async (_, body) => {
    expect((await play(oneTurn(body), { a: player })).a).toBe(1);
  });

  test('sees a hidden card, unless guess draws it again', async () => {
    const inTurn = `defaults: { turns: 1 }, setup: (world) => ({ card: world.below(4) }), winner: (world) => world.state.winner,
      playTurn(world) { world.state.winner = world.choose('a', [0, 1, 2, 3]) === world.state.card ? 'a' : 'b'; },`;
    const inSetup = `defaults: { turns: 1 }, playTurn() {}, winner: ({ state }) => (state.card === state.call ? 'a' : 'b'),
      setup: (world) => ({ card: world.below(4), call: world.choose('a', [0, 1, 2, 3]) }),`;
    for (const game of [inTurn, inSetup]) {
      expect((await play(game, { a: player })).a).toBe(1);
      const guessing = `${game} guess(world, side) { if (side === 'a') world.state.card = world.below(4); }`;
      expectNear((await play(guessing, { a: player }, { runs: 600 })).a, 0.25, 600);
    }
  });

  test.each([1e-9, 1, -1e12])(
    'goes by a score on the scale %d, and puts a win above it and a loss below',
    async (scale) => {
      const game = (options) =>
        oneTurn(
          `const taken = world.choose('a', ${options}, 'take'); world.state.gain = typeof taken === 'number' ? taken : taken === 'b' ? 99 : -99;
         return typeof taken === 'string' ? taken : undefined;`,
          `score: ({ state }) => state.gain * Math.abs(${scale}) + ${scale}, measures: { gain: ({ state }) => state.gain }`,
        );
      expect(
        new Set((await play(game("[1, 'b', 3, 2]"), { a: player }, { runs: 20 })).outcomes.measures.gain),
      ).toEqual(new Set([3]));
      expect((await play(game("[1, 'a', 3]"), { a: player }, { runs: 20 })).a).toBe(1);
    },
  );

  test('goes by the score once the game is won and plays on', async () => {
    const game = `defaults: { turns: 3, until: 'last_turn' }, setup: () => ({ gold: 0 }), winner: () => 'b',
      playTurn(world) { world.state.gold += world.choose('a', [0, 5]); }, lookAhead: 1,
      score: ({ state }) => state.gold, measures: { gold: ({ state }) => state.gold }`;
    expect(new Set((await play(game, { a: player }, { runs: 10 })).outcomes.measures.gold)).toEqual(
      new Set([15]),
    );
  });

  test('is refused a game whose score alone shows a variable of the module', async () => {
    const game = `defaults: { turns: 3 }, setup() { gold = 20; }, playTurn(world) { const paid = world.choose('a', [3, 2, 1]); gold -= paid; },
      winner() {}, score: () => gold`;
    await expect(play(game, { a: player }, { before: 'let gold', runs: 1 })).rejects.toThrow(
      'came out differently',
    );
  });

  test('is refused a guess that returns the new state, but not one that returns what it assigned', async () => {
    const game = (guess) =>
      `defaults: { turns: 1 }, setup: () => ({ card: {} }), playTurn(world) { world.choose('a', [1, 2]); }, winner() {}, guess: (world) => (${guess})`;
    await expect(play(game('{ ...world.state, card: {} }'), { a: player })).rejects.toThrow(
      'guess returned a new state',
    );
    for (const guess of ['world.state = { card: {} }', 'world.state.card = { card: 1 }'])
      expect((await play(game(guess), { a: player }, { runs: 2 })).nobody).toBe(1);
  });

  test('is refused a game that keeps its gold in a variable of the module', async () => {
    const game = `setup() { gold = 0; }, playTurn(world) { gold += world.choose('a', [1, 2]); }, winner: () => (gold >= 12 ? 'a' : undefined)`;
    await expect(play(game, { a: player }, { before: 'let gold' })).rejects.toThrow(
      /game.ts: scenario 1, run 1: .*came out differently/,
    );
    expect((await play(game, {}, { before: 'let gold' })).a).toBe(1);
  });
});

describe('a tree search', () => {
  test.each([0, 3])(
    'that is short takes option %i of four equal ones a quarter of the time',
    async (door) => {
      const game = oneTurn(
        `world.state.opened = world.choose('a', [0, 1, 2, 3]); return 'b';`,
        `measures: { taken: ({ state }) => state.opened === ${door} }`,
      );
      const { outcomes } = await play(game, { a: 'mcts:5' }, { runs: 800 });
      expectNear(outcomes.measures.taken.filter(Boolean).length / 800, 0.25, 800);
    },
  );

  test('plans several choices of one turn', async () => {
    const lock = oneTurn(
      "return [2, 0, 1].map((digit) => world.choose('a', [0, 1, 2]) === digit).every(Boolean) ? 'a' : 'b';",
    );
    expect((await play(lock, { a: 'mcts:150' }, { runs: 40 })).a).toBe(1);
  });

  test('looks no farther than lookAhead', async () => {
    const game = (turns) => `defaults: { turns: 5 }, lookAhead: ${turns}, setup: () => ({}),
      playTurn(world) { if (world.turn === 1) world.state.door = world.choose('a', ['a', 'b']); },
      winner: (world) => (world.turn === 3 ? world.state.door : undefined)`;
    expect((await play(game(3), { a: 'mcts:10' })).a).toBe(1);
    expectNear((await play(game(2), { a: 'mcts:10' })).a, 0.5, 200);
  });

  test('knows an option by its value where chance shuffles the list', async () => {
    const game =
      oneTurn(`if (world.choose('a', ['safe', 'skilful']) === 'safe') return world.chance(0.7) ? 'a' : 'b';
      return world.choose('a', world.chance(0.5) ? ['a', 'b'] : ['b', 'a']);`);
    expect((await play(game, { a: 'mcts:400' })).a).toBeGreaterThan(0.97);
  });

  test('takes each of three sides to play for itself', async () => {
    // b would sooner win than let a. c cannot win either way on its branch, and so is as likely to help a as b.
    const game = oneTurn(
      "return world.choose('a', ['to b', 'to c']) === 'to b' ? world.choose('b', ['a', 'b']) : world.choose('c', ['a', 'b']);",
      "species: ['a', 'b', 'c']",
    );
    const { choices } = await play(
      game.replace("'to c'])", "'to c'], 'way')"),
      { a: 'mcts:300' },
      { runs: 50 },
    );
    expect(choices.finish().options.map(({ option, taken }) => [option, taken])).toEqual([
      ['to b', 0],
      ['to c', 50],
    ]);
  });

  test('plays rock, paper, scissors evenly, even against a player that always shows rock', async () => {
    const game = oneTurn(
      `const { a, b } = world.chooseTogether({ b: [0, 1, 2], a: [0, 1, 2] }); return [undefined, 'a', 'b'][(a - b + 3) % 3];`,
    );
    for (const b of ['mcts:30', 'bot.ts']) {
      const shares = await play(game, { a: 'mcts:30', b }, { bot: 'return 0;', runs: 600 });
      expectNear(shares.a, 1 / 3, 600);
      expectNear(shares.b, 1 / 3, 600);
    }
  });
});

describe("a user's player", () => {
  const GAME = `defaults: { turns: 6 }, traits: { hp: 3 }, layers: { food: 0 }, maps: ['m'], setup: (world) => ({ sum: 0, seen: new Map(), hero: world.add('a', 0) }),
    playTurn(world) { world.add('b', world.below(3)); world.state.sum += world.choose('a', [1, 2]) * world.below(100); },
    winner() {}, measures: { sum: ({ state }) => state.sum }`;
  const sumsBy = async (bot) => (await play(GAME, { a: 'bot.ts' }, { bot, runs: 10 })).outcomes.measures.sum;

  test('gets the same run from the same choices, whatever it draws and tries', async () => {
    const busy =
      'Math.random(); world.at(0); world.each("b", () => {}); after(2, (copy) => copy.random()); return 1;';
    expect(await sumsBy(busy)).toEqual(await sumsBy('return 1;'));
    expect(await sumsBy('return 2;')).not.toEqual(await sumsBy('return 1;'));
  });

  test('has one instance in each run, and tries each option with the same chance', async () => {
    const bot = `const [one, two] = options.map((option) => after(option, (copy) => copy.state.sum - world.state.sum));
      if (two !== 2 * one || ++this.calls !== world.turn || side !== 'a') throw new Error('wrong');
      return 1;`;
    expect(await sumsBy(bot)).toEqual(await sumsBy('return 1;'));
  });

  test('may answer with a copy of an option', async () => {
    const game = oneTurn("return world.choose('a', [{ to: ['b'] }, { to: ['a'] }]).to[0];");
    expect((await play(game, { a: 'bot.ts' }, { bot: "return { to: ['a'] };" })).a).toBe(1);
  });

  test.each([
    [
      '',
      /game.ts, line 3: in bot.ts's choice in turn 1: it chose undefined, which is not one of its options: 1 and 2/,
    ],
    ['return 3;', /it chose 3, which is not one of its options/],
    ['return after(7, () => 1);', /bot.ts, line 2: .*it gave after 7/],
    ['return after(1, () => after(2, () => 1));', /bot.ts, line 2: .*not from within itself/],
    ['after(1, (copy) => copy); return 1;', /bot.ts, line 2: .*reuses the copy/],
    ["world.add('a', 1); return 1;", /bot.ts, line 2: .*cannot be added or changed by a player/],
    [
      'world.move(world.state.hero, 1); return 1;',
      /bot.ts, line 2: .*cannot be added or changed by a player/,
    ],
    ['world.end(); return 1;', /bot.ts, line 2: .*world.end cannot be called by a player/],
    ["world.mark('m', 0); return 1;", /bot.ts, line 2: .*world.mark cannot be called by a player/],
    ["return world.choose('a', options);", /bot.ts, line 2: .*a choice cannot be asked for by a player/],
    ['world.state.bonus = 5; return 1;', /bot.ts, line 2: .*it changed the world/],
    [
      'if (world.turn === 4) world.state.hero.hp = 9; return after(1, () => 1);',
      /bot.ts, line 2: .*turn 4: it changed the world/,
    ],
    ['world.layers.food[3]++; return 1;', /bot.ts, line 2: .*it changed the world/],
    ['world.state.seen.set(world.turn, 1); return 1;', /in bot.ts's choice in turn 1: it changed the world/],
  ])('%j is an error', async (bot, message) => {
    await expect(sumsBy(bot)).rejects.toThrow(message);
  });
});

describe('a state that cannot be copied', () => {
  const gameWith = (state) =>
    `defaults: { turns: 2 }, setup: () => (${state}), playTurn(world) { world.choose('a', [1, 2]); }, winner() {}`;

  test.each([
    ['{ cards: [{ play() {} }] }', 'world.state.cards[0].play is a function'],
    ['{ seen: new WeakMap() }', 'world.state.seen is a WeakMap'],
    [
      '{ deck: new (class { #top = 1; draw() { return this.#top; } })() }',
      'world.state.deck is of a class with the field #top',
    ],
    ['{ get now() { return 1; } }', 'world.state is an object with a getter'],
  ])('%s is refused by name, and only when a player needs it', async (state, message) => {
    await expect(play(gameWith(state), { a: 'greedy' })).rejects.toThrow(
      `game.ts, line 2: in turn 1: ${message}`,
    );
    expect((await play(gameWith(state), { a: 'bot.ts' }, { bot: 'return 1;', runs: 2 })).nobody).toBe(1);
  });

  test('is shared if it is frozen, and refused if the game compares a copy with its original', async () => {
    const game = oneTurn(
      "return world.choose('a', [true, false]) === (world.state.card === CARD) ? 'a' : 'b';",
    ).replace('({})', '({ card: CARD })');
    expect(
      (await play(game, { a: 'greedy' }, { before: 'const CARD = Object.freeze({ play() {} })' })).a,
    ).toBe(1);
    await expect(play(game, { a: 'greedy' }, { before: 'const CARD = { cost: 1 }' })).rejects.toThrow(
      'came out differently',
    );
  });
});

test.each([
  ["world.choose('a', [])", 'a choice for a needs a list of options with something in it, not an empty list'],
  ["world.choose('c', [1, 2])", '`c` is not a species'],
  ["world.choose('a', [1, undefined])", 'undefined cannot be an option'],
  ["world.choose('a', [1, { act() {} }])", 'a function cannot be in an option'],
  ["world.choose('a', 1, 2)", 'a choice for a needs a list of options'],
  ["world.choose('a', [1, 2], 3)", "a choice's name must be a text"],
  ["world.chooseTogether('a', [1, 2])", "world.chooseTogether needs each side's options"],
])('%s is an error', async (body, message) => {
  await expect(play(oneTurn(body), {})).rejects.toThrow(`game.ts, line 2: in turn 1: ${message}`);
});

test('an error in a playout says so', async () => {
  const game =
    "playTurn(world) { if (world.choose('a', [1, 2]) === 2 && world.turn === 3) null.a; }, winner() {}";
  await expect(play(game, { a: 'mcts:50' })).rejects.toThrow(
    'game.ts, line 2: in turn 3 of a playout for a: TypeError',
  );
  await expect(
    play(oneTurn("world.choose('a', [1, 2]);", 'score: () => NaN'), { a: 'greedy' }),
  ).rejects.toThrow('score gave NaN');
});
