import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { playedBy, playersProject } from '../support/players.js';

// Each turn does what its list says, and folds all that it can see into one number. The player looks ahead at the end of every turn.
const GAME = `rules: { script: '' }, defaults: { turns: 8 }, traits: { hp: 1, kind: 'x', isHurt: false }, layers: { food: 0 },
  setup(world) {
    const ring = { next: null }; ring.next = ring;
    return { trace: 0, held: [], byUnit: new Map(), tags: new Set(), bytes: new Uint8Array(4), purse: new Purse(), ring, food: world.layers.food, world };
  },
  playTurn(world) {
    const { state } = world;
    const note = (...values) => { for (const letter of values.join()) state.trace = (state.trace * 31 + letter.charCodeAt(0)) % 1e9; };
    for (const act of JSON.parse(world.rules.script)[world.turn - 1] ?? []) {
      const side = world.pick(['a', 'b']), square = world.below(4), unit = world.at(square);
      [
        () => state.held.push(world.add(side, square)),
        () => { for (let count = 0; count < 20; count++) world.add(side, square); },
        () => unit && world.remove(unit),
        () => unit && world.move(unit, world.below(16)),
        () => unit && world.convert(unit, side),
        () => unit && Object.assign(unit, { hp: world.random(), kind: unit.kind + 'y', isHurt: true }),
        () => unit && state.byUnit.set(unit, { at: [square] }),
        () => world.each(side, (one) => note(one.square, one.hp, world.chance(0.2) && world.move(one, world.below(4)))),
        () => state.tags.add(square).add(state.ring),
        () => state.purse.add(state.bytes[square]++ + state.food[square]++),
        () => note(world.choose('b', [1, 2, 3])),
      ][act]();
    }
    note(world.all().map((one) => [one.species, one.square, one.hp, one.kind, one.isHurt, state.byUnit.get(one)?.at]));
    note(state.held.map((one) => [one.species, one.square, world.all().includes(one)]), state.tags.size, state.tags.has(state.ring.next));
    note(state.bytes, state.purse.coins, world.layers.food, state.world === world, world.random());
    state.promised = world.choose('a', [state.trace, -1, { wrong: true }]);
  },
  winner() {}, measures: { trace: ({ state }) => state.trace }`;

test('a restored world plays on exactly as the original does', async () => {
  const path = playersProject(GAME, {
    before: 'class Purse { coins = 0; add(more) { this.coins += more; } }',
    bot: `for (const _ of [1, 2]) if (after(options[0], (copy) => copy.state.promised) !== world.state.trace) throw new Error('differs');
      return options[0];`,
  });
  const turns = fc.array(fc.array(fc.nat(10), { maxLength: 12 }), { minLength: 8, maxLength: 8 });
  const settings = (script) => ({
    game: path('game.ts'),
    rules: { script: JSON.stringify(script) },
    board: { rows: 4, columns: 4, population: { a: 3, b: 3 } },
  });
  await fc.assert(
    fc.asyncProperty(turns, async (script) => {
      const [looking, careless] = [
        await playedBy(settings(script), { a: path('bot.ts') }, 4),
        await playedBy(settings(script), {}, 4),
      ];
      expect(looking.outcomes.measures.trace).toEqual(careless.outcomes.measures.trace);
    }),
    { numRuns: Number(process.env.CASES ?? 20) },
  );
});

test('large layers are put back exactly, once only their changes are undone', async () => {
  // By this clock, all the time goes on copying.
  let readings = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => ++readings >> 1);
  onTestFinished(() => clock.mockRestore());
  const game = `defaults: { turns: 3 }, layers: { food: 1 }, setup: (world) => ({ food: world.layers.food }), winner() {},
    playTurn(world) {
      const { food } = world.layers, square = world.choose('a', [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
      food[square] += 2; world.state.food[square + 50]++; food.fill(square, 100 * square, 100 * square + 9);
      if (square === 8) food.reverse();
    }`;
  const bot = `for (const option of [...options, ...options]) {
      const expected = [...world.layers.food];
      expected[option] += 2; expected[option + 50]++; expected.fill(option, 100 * option, 100 * option + 9);
      if (option === 8) expected.reverse();
      if (after(option, (copy) => copy.layers.food.join()) !== expected.join()) throw new Error('differs');
    }
    return world.turn;`;
  const board = { rows: 70, columns: 70, population: { a: 0 } };
  expect((await playedBy(playersProject(game, { bot, board })('e.yaml'), { a: 'bot.ts' }, 2)).nobody).toBe(1);
  // The clock is read twice for each whole copy, of 120, until writes are logged.
  expect(readings).toBeGreaterThan(0);
  expect(readings).toBeLessThan(40);
});
