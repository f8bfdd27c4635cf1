import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Chance, MOST_FEW } from '../../src/games/own/chance.js';
import { gameOf, play } from '../support/own-games.js';

/** Gives a test the world of a run's first turn. */
async function worlds() {
  const game = await gameOf(
    `species: ['cats', 'mice', 'owls'], traits: { energy: 3, tag: 0 }, layers: { food: 2 }, terrain: { '#': 'wall' },
     playTurn(world) { globalThis.playTurn(world); }`,
  );
  onTestFinished(() => {
    delete globalThis.playTurn;
  });
  return (playTurn, options) => {
    globalThis.playTurn = playTurn;
    return play(game, { turns: 1, ...options });
  };
}

const empty = (rows, columns) => () => ({ rows, columns, creatures: new Int32Array() });

describe('squares', () => {
  test('have their neighbours in the stated orders', async () => {
    (await worlds())(
      (world) => {
        expect([world.rows, world.columns, world.row(7), world.column(7)]).toEqual([3, 4, 1, 3]);
        expect(world.beside(5)).toEqual([1, 6, 9, 4]);
        expect(world.around(5)).toEqual([0, 1, 2, 4, 6, 8, 9, 10]);
        expect([0, 1, 2, 3].map((direction) => world.step(3, direction))).toEqual([
          undefined,
          undefined,
          7,
          2,
        ]);
      },
      { board: empty(3, 4) },
    );
  });

  test.each([false, true])(
    'have the right neighbours on boards of any shape, with wrap %s',
    async (wraps) => {
      const inWorld = await worlds();
      const sizes = [1, 2, 3, 4].flatMap((rows) => [1, 2, 3, 5].map((columns) => [rows, columns]));
      for (const [rows, columns] of [...sizes, [130, 130]]) {
        const from =
          (square) =>
          ([down, right]) => {
            const [row, column] = [Math.floor(square / columns) + down, (square % columns) + right];
            if (wraps) return ((row + rows) % rows) * columns + ((column + columns) % columns);
            return row >= 0 && row < rows && column >= 0 && column < columns
              ? row * columns + column
              : undefined;
          };
        const four = [
          [-1, 0],
          [0, 1],
          [1, 0],
          [0, -1],
        ];
        const nine = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [down, right]));
        inWorld(
          (world) => {
            for (let square = 0; square < rows * columns; square += rows > 100 ? 129 : 1) {
              const others = (steps) =>
                [...new Set(steps.map(from(square)))].filter((to) => to !== undefined && to !== square);
              expect([0, 1, 2, 3].map((direction) => world.step(square, direction))).toEqual(
                four.map(from(square)),
              );
              expect(world.beside(square)).toEqual(others(four));
              expect(world.around(square)).toEqual(others(nine));
            }
          },
          { board: empty(rows, columns), wraps },
        );
      }
    },
  );
});

describe('creatures', () => {
  const SPECIES = ['cats', 'mice', 'owls'];
  const action = fc.record({
    verb: fc.constantFrom('add', 'add', 'move', 'remove', 'convert', 'look'),
    species: fc.constantFrom(...SPECIES),
    square: fc.nat(5),
    choice: fc.nat(),
  });

  test('are where a plain list says, after any changes', async () => {
    const inWorld = await worlds();
    const tags = (creatures) => creatures.map(({ tag }) => tag);
    const turns = fc.array(fc.array(action, { maxLength: 60, size: 'max' }), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(turns, (actions) => {
        const alive = [];
        let births = 0;
        const look = (world, { square, species }) => {
          const here = alive.filter((entry) => entry.square === square);
          const kin = alive.filter((entry) => entry.species === species);
          expect(world.all().map((creature) => [creature.tag, creature.species, creature.square])).toEqual(
            alive.map((entry) => [entry.tag, entry.species, entry.square]),
          );
          expect(tags(world.all(species))).toEqual(tags(kin));
          expect(world.count(species)).toBe(kin.length);
          const kinHere = here.filter((entry) => entry.species === species);
          expect(kinHere.length > 0 ? tags(kinHere) : [undefined]).toContain(world.at(square, species)?.tag);
          if (square % 2 === 0) return;
          expect(here.length > 0 ? tags(here) : [undefined]).toContain(world.at(square)?.tag);
          expect(tags(world.allAt(square))).toEqual(tags(here));
          for (const [order, rank] of [
            ['rows', (at) => at],
            ['columns', (at) => (at % 3) * 2 + Math.floor(at / 3)],
          ]) {
            const visited = [];
            world.each(SPECIES, (creature) => visited.push(creature), order);
            expect(tags(visited)).toEqual(tags(alive.toSorted((a, b) => rank(a.square) - rank(b.square))));
          }
        };
        const { finals } = inWorld(
          (world) => {
            for (const { verb, species, square, choice } of actions[world.turn - 1]) {
              const entry = alive[choice % alive.length];
              if (verb === 'look') look(world, { square, species });
              else if (verb === 'add' || !entry) {
                const creature = Object.assign(world.add(species, square), { tag: births });
                alive.push({ creature, species, square, tag: births++ });
              } else if (verb === 'move') world.move(Object.assign(entry, { square }).creature, square);
              else if (verb === 'convert') world.convert(Object.assign(entry, { species }).creature, species);
              else world.remove(alive.splice(choice % alive.length, 1)[0].creature);
            }
          },
          { board: empty(2, 3), turns: actions.length },
        );
        expect([...finals]).toEqual(
          SPECIES.map((name) => alive.filter(({ species }) => species === name).length),
        );
      }),
    );
  });

  test('are still found after thousands come and go in one turn', async () => {
    (await worlds())((world) => {
      for (let added = 0; added < 3000; added++) {
        const owl = world.add('owls', 4);
        expect(world.allAt(4).at(-1)).toBe(owl);
        if (added % 50 !== 0) world.remove(owl);
      }
      expect(world.allAt(4)).toHaveLength(60);
    });
  });

  test('each visits those alive at the call, once, where they were', async () => {
    (await worlds())(
      (world) => {
        const [first, second, third] = world.all('mice');
        const visited = [];
        world.each(
          ['mice', 'mice'],
          (mouse) => {
            visited.push(mouse.square);
            if (mouse !== first) return;
            world.remove(second);
            world.convert(third, 'cats');
            world.move(first, 4);
            world.add('mice', 4);
            world.each('mice', () => {});
          },
          'rows',
        );
        expect(visited).toEqual([0, 3]);
        expect([second.species, second.square]).toEqual(['mice', 1]);
      },
      { board: 'mmmm.' },
    );
  });

  test('start with the default traits, and can be given their parent’s', async () => {
    (await worlds())((world) => {
      const parent = Object.assign(world.at(0), { energy: 9 });
      expect({ ...world.add('mice', 1) }).toEqual({ energy: 3, tag: 0 });
      const child = Object.assign(world.add('mice', 2), parent);
      expect([child.energy, child.species, child.square]).toEqual([9, 'mice', 2]);
    });
  });
});

describe('chance', () => {
  test('is even over orders, creatures on a square, and numbers', async () => {
    const tallies = { order: {}, at: {}, below: {}, pick: {}, chance: {}, math: {} };
    const note = (name, value) => {
      tallies[name][value] = (tallies[name][value] ?? 0) + 1;
    };
    // Only a run's first draws are used, so neighbouring seeds must not be alike.
    const runs = 6000;
    (await worlds())(
      (world) => {
        note('below', world.below(6));
        let order = '';
        world.each(['cats', 'mice'], (creature) => {
          order += creature.square;
        });
        note('order', order);
        for (const creature of world.all()) world.move(Object.assign(creature, { tag: creature.square }), 0);
        note('at', world.at(0).tag);
        note('pick', world.pick(['a', 'b']));
        note('chance', world.chance(0.5));
        note('math', Math.floor(Math.random() * 4));
      },
      { board: 'cmm', runs },
    );
    for (const [name, kinds] of Object.entries({ order: 6, at: 3, below: 6, pick: 2, chance: 2, math: 4 })) {
      expect(Object.keys(tallies[name]), name).toHaveLength(kinds);
      for (const count of Object.values(tallies[name])) {
        expect(Math.abs(count - runs / kinds), name).toBeLessThan(4 * Math.sqrt(runs / kinds));
      }
    }
  });

  test('is xoroshiro64*', () => {
    const seeds = [0.3, 0.9];
    let [s0, s1] = seeds.map((seed) => BigInt(Math.floor(seed * 2 ** 32)));
    const chance = new Chance(() => seeds.shift());
    const rotated = (bits, by) => BigInt.asUintN(32, bits << by) | (bits >> (32n - by));
    for (let draw = 0; draw < 100; draw++) {
      expect(chance.fraction() * 2 ** 32).toBe(Number(BigInt.asUintN(32, s0 * 0x9e3779bbn)));
      s1 ^= s0;
      s0 = rotated(s0, 26n) ^ s1 ^ BigInt.asUintN(32, s1 << 9n);
      s1 = rotated(s1, 13n);
    }
  });

  test('is not changed by looking', async () => {
    const inWorld = await worlds();
    const [plain, watched] = [false, true].map((looks) =>
      inWorld(
        (world) => {
          world.each('mice', (mouse) => {
            if (looks) [world.all(), world.allAt(0)];
            world.move(mouse, world.below(3));
            if (world.chance(0.6)) world.add('mice', 1);
          });
          world.each('cats', (cat) => {
            const prey = world.at(cat.square, 'mice');
            if (prey) world.remove(prey);
          });
        },
        { board: 'ccm/mmm', turns: 6, runs: 20 },
      ),
    );
    expect(watched).toEqual(plain);
  });
});

describe('misuse is an error', () => {
  const DEFINITION = 'rules: { speed: 1 }, traits: { energy: 0 }, layers: { food: 0 }';

  test.each([
    ["world.count('cat')", '`cat` is not a species; did you mean `cats`?'],
    ["world.each(['cats', 'dogs'], () => {})", '`dogs` is not a species; use cats or mice'],
    ['world.each(undefined, () => {})', 'undefined is not a species'],
    ["world.each('cats', () => {}, 'row')", '`row` is not an order; did you mean `rows`?'],
    ["world.each('cats')", 'world.each needs a function'],
    ["world.each('cats', async () => { null.a; })", 'a module cannot be async'],
    ["world.at(0, 'dogs')", '`dogs` is not a species'],
    ['world.at(9)', "9 is not a square; this board's are the whole numbers from 0 to 8"],
    ['world.around(-1)', '-1 is not a square'],
    ['world.beside(1.5)', '1.5 is not a square'],
    ["world.allAt('1')", '`1` is not a square'],
    ['world.row(cat)', 'a creature is not a square'],
    ['world.column(NaN)', 'NaN is not a square'],
    ['world.move(cat, world.step(0, 0))', 'undefined is not a square'],
    ['world.move(cat, 1, 2)', '2 is an argument too many; a square is one number'],
    ["world.add('cats', 1, 2)", '2 is an argument too many'],
    ["world.allAt(0, 'mice')", '`mice` is an argument too many'],
    ["world.count('cats', 0)", 'world.count has no use for the argument 0'],
    ['world.random(10)', 'world.random has no use for the argument 10'],
    ["world.end('cats')", 'world.end has no use for the argument `cats`'],
    ['world.chance(1, 6)', 'world.chance has no use for the argument 6'],
    ['world.remove(cat, world.at(8))', 'world.remove has no use for the argument a creature'],
    ['world.step(0, 1, 3)', 'world.step has no use for the argument 3'],
    ["world.convert(cat, 'mice', 2)", 'world.convert has no use for the argument 2'],
    ["world.each('cats', () => {}, 'rows', 2)", 'world.each has no use for the argument 2'],
    ["world.at(0, 'cats', 'mice')", '`mice` is an argument too many'],
    ['world.row(1, 2)', '2 is an argument too many'],
    ['world.column(1, 2)', '2 is an argument too many'],
    ['world.step(0, 4)', 'world.step needs a direction'],
    ["world.step(0, 'north')", 'world.step needs a direction'],
    ['world.remove(cat); world.remove(cat)', 'this one of the cats has been removed'],
    ['world.remove(cat); world.move(cat, 1)', 'this one of the cats has been removed'],
    ["world.remove(cat); world.convert(cat, 'mice')", 'this one of the cats has been removed'],
    ['world.remove(world.at(1))', 'a creature is needed here, not undefined'],
    ['world.move({ ...cat }, 1)', 'a creature is needed here, not an object'],
    ['cat.square = 1', "a creature's square cannot be assigned to; use world.move"],
    ["cat.species = 'mice'", "a creature's species cannot be assigned to; use world.convert"],
    ['cat.enrgy = 1', '`enrgy` is not a trait; did you mean `energy`?'],
    ['if (cat.age > 1) world.end()', '`age` is not a trait; use energy'],
    [
      "world.each('cats', (it) => { it.energy += undefined; })",
      'the energy of one of the cats has become NaN',
    ],
    ['cat.energy = true; world.remove(cat)', 'the energy of one of the cats has become true'],
    ['world.pick([])', 'world.pick needs a list with something in it, not an empty list'],
    ['world.pick(new Set([1]))', 'world.pick needs a list'],
    ["world.pick('left', 'right')", 'world.pick has no use for the argument `right`'],
    ['world.move(world.at(1), 1)', 'a creature is needed here, not undefined'],
    ['world.below(0)', 'world.below needs a whole number from 1'],
    ['world.below(2.5)', 'world.below needs a whole number from 1'],
    ['world.chance(20)', 'world.chance needs a probability from 0 to 1, not 20'],
    ['world.chance()', 'world.chance needs a probability from 0 to 1, not undefined'],
    ['world.rules.speed = 2', "TypeError: Cannot assign to read only property 'speed'"],
    ['world.below(world.rules.sped)', '`sped` is not a rule; did you mean `speed`?'],
    ['world.turn = 5', 'TypeError: Cannot set property turn'],
    ['world.score = 1', '`score` is not a part of world'],
    ['world.below(world.colums)', '`colums` is not a part of world; did you mean `columns`?'],
    ['world.layers.fod[0] = 1', '`fod` is not a layer; did you mean `food`?'],
    ['world.layers.food = []', "TypeError: Cannot assign to read only property 'food'"],
    ['world.layers.food[9] = 1', '9 is not a square'],
    ['if (world.layers.food[-1]) world.end()', '-1 is not a square'],
    ['if (world.layers.food[world.step(0, 0)]) world.end()', 'undefined is not a square'],
    [
      "for (;;) world.add('mice', 0)",
      'the population has grown past the limit of 1,000,000 creatures (1 cats, 999,999 mice)',
    ],
    ['const deeper = () => deeper() + 1; cat.energy = deeper()', 'RangeError: Maximum call stack'],
  ])('%s', async (code, message) => {
    const game = await gameOf(
      `${DEFINITION}, playTurn(world) { const cat = world.at(0);\nif (world.turn === 2) { ${code} } }`,
    );
    expect(() => play(game)).toThrow(`game.ts, line 3: in turn 2: ${message}`);
  });

  test.each([
    ['playTurn(world) { world.layers.food[4] = NaN; }', 'after turn 3: layers.food[4] has become NaN'],
    ['playTurn(world) { world.layers.food.length = 0; }', 'the layer food has been cut short'],
    ['playTurn(world) { world.at(0).energy = NaN; }', 'the energy of one of the cats has become NaN'],
    ['playTurn(world) { world.around(4).reverse(); }', 'a list from world.around has been changed'],
    ['playTurn(world) { world.beside(4).push(4); }', 'a list from world.beside has been changed'],
    ["playTurn() { throw 'oops'; }", "game.ts: in turn 1: 'oops' was thrown"],
    ['playTurn: () => Promise.reject(new Error())', 'in turn 1: a module cannot be async'],
    ['setup: () => Promise.resolve()', 'in the setup: a module cannot be async'],
    ["winner: () => 'cat'", 'in the setup: the winner `cat` is not a species; did you mean `cats`?'],
    ['winner: () => true', 'the winner true is not a species'],
    ['winner(world) { world.remove(world.at(0)); }', 'cannot be added or changed by winner or a measure'],
    [
      "measures: { a: (world) => world.add('cats', 0).square }",
      'cannot be added or changed by winner or a measure',
    ],
    ['measures: { a: (world) => world.around(4).pop() }', 'a list from world.around has been changed'],
    ['playTurn(world) { (kept ??= world).at(0); }', 'this world is from another run'],
    ['measures: { a: () => NaN }', 'in the measure a, after turn 3: it gave NaN'],
    ['measures: { a: () => 1 / 0 }', 'it gave Infinity'],
    ["measures: { a: () => '1' }", 'it gave `1`'],
    ['measures: { a() {} }', 'it gave undefined'],
    ['playTurn(world) { world.move(kept ??= world.at(0), 0); }', 'this one of the cats is from another run'],
    ["playTurn(world) { (kept ??= world).add('cats', 0); }", 'this one of the cats is from another run'],
  ])('%s', async (definition, message) => {
    const game = await gameOf(`${DEFINITION}, ${definition}`, 'let kept');
    expect(() => play(game, { runs: 2 })).toThrow(message);
  });
});

test('a draw below a small limit is the same in integers as in fractions', () => {
  const seed = fc.nat(2 ** 32 - 1).map((bits) => bits / 2 ** 32);
  fc.assert(
    fc.property(seed, fc.integer({ min: 1, max: MOST_FEW }), (fraction, limit) => {
      const [integers, fractions] = [new Chance(() => fraction), new Chance(() => fraction)];
      for (let draw = 0; draw < 50; draw++) expect(integers.belowFew(limit)).toBe(fractions.below(limit));
    }),
  );
});

test('each skips one that has become another species in that pass, unless that is in the pass too', async () => {
  const visits = [];
  (await worlds())(
    (world) => {
      for (const species of ['mice', ['cats', 'owls']]) {
        const [from, to] = species === 'mice' ? ['mice', 'cats'] : species;
        let count = 0;
        world.each(species, () => {
          for (const creature of count++ ? [] : world.all(from)) world.convert(creature, to);
        });
        visits.push(count);
      }
    },
    { board: 'mmm/mmc' },
  );
  expect(visits).toEqual([1, 6]);
});

test('at draws evenly from a crowd, at a cost that does not follow its size', async () => {
  (await worlds())(
    (world) => {
      const crowd = Array.from({ length: 40 }, (_, index) => world.add(index % 2 ? 'cats' : 'mice', 1));
      for (let other = 0; other < 60; other++) world.add('cats', 2);
      const drawn = new Map(crowd.map((creature) => [creature, 0]));
      for (let draw = 0; draw < 40_000; draw++) {
        const creature = world.at(1);
        drawn.set(creature, drawn.get(creature) + 1);
      }
      expect(drawn.size).toBe(40);
      for (const times of drawn.values()) expect(Math.abs(times - 1000)).toBeLessThan(130);

      // Quadratic work would take hours.
      for (let mouse = 0; mouse < 100_000; mouse++) world.add('mice', 0);
      world.each('mice', (mouse) => world.at(0, 'mice') && world.move(mouse, 3));
      expect(world.allAt(0)).toEqual([]);
    },
    { board: empty(2, 2) },
  );
});

test('two games with opposite infinities keep their own traits', async () => {
  for (const far of [Infinity, -Infinity]) {
    const game = await gameOf(
      `traits: { far: ${far} }, measures: { sign: (world) => Math.sign(world.at(0).far) }`,
    );
    expect(play(game).measures.sign[0]).toBe(Math.sign(far));
  }
});
