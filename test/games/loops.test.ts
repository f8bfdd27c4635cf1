import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ants } from '../../src/games/ants/index.js';
import { bundleModule } from '../../src/games/code/bundle.js';
import { LoopFinder } from '../../src/games/loop-finder.js';
import { Recording } from '../../src/games/recording.js';
import { randomBoard, sizes } from '../support/arbitraries.js';
import { drawnAntsBoard, playStarts } from '../support/batches.js';
import { antsSetup } from '../support/engines.js';
import { scratch } from '../support/files.js';

const [simd, typed, reference] = ants.engines;
const LOOPING_RULES = { beetle_starve_after: 3, beetle_breed_every: 12 };

/** The turn at which a finder notices, and the length that it gives, for a run with this state after each turn. */
function firstLoop(rulePeriod, turns, stateAt) {
  const finder = new LoopFinder(rulePeriod, turns);
  finder.startRun();
  while (finder.nextCheck <= turns) {
    const turn = finder.nextCheck;
    const period = finder.check({ counts: Int32Array.of(1, 1), state: () => Int32Array.of(stateAt(turn)) });
    if (period > 0) return { turn, period };
  }
}

test.each([
  ['a still board is found at the second check', 12, 72, () => 0, { turn: 72, period: 12 }],
  ['but not if the game ends before it', 12, 71, () => 0, undefined],
  ['checks fall on multiples of the breeding period', 35, 200, () => 0, { turn: 105, period: 35 }],
  [
    'a long loop is found once a state is remembered for long enough',
    12,
    999,
    (turn) => turn % 36,
    { turn: 144, period: 36 },
  ],
  ['a loop can start late', 12, 999, (turn) => Math.min(turn, 200), { turn: 240, period: 12 }],
  ['equal counts are not enough', 1, 999, (turn) => turn, undefined],
  ['breeding that is yet to come rules a loop out', 3e18, 999, () => 0, undefined],
])('%s', (_case, rulePeriod, turns, stateAt, found) => {
  expect(firstLoop(rulePeriod, turns, stateAt)).toEqual(found);
});

test('repeating a round records what playing it out does', () => {
  const counts = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 4 }));
  const run = fc.record({
    opening: fc.array(counts, { maxLength: 5 }),
    round: fc.array(counts, { minLength: 1, maxLength: 5 }),
  });
  fc.assert(
    fc.property(
      fc.array(run, { minLength: 1, maxLength: 6 }),
      fc.integer({ min: 9, max: 40 }),
      (runs, lastTurn) => {
        const [played, repeated] = [true, false].map((isPlayedOut) => {
          const recording = new Recording(runs.length, 2, { history: true });
          for (const [slot, { opening, round }] of runs.entries()) {
            const end = isPlayedOut ? lastTurn + 1 : opening.length + round.length;
            for (let turn = 0; turn < end; turn++) {
              const now = opening[turn] ?? round[(turn - opening.length) % round.length];
              recording.count(slot, Int32Array.from(now), turn, turn + 1);
            }
            if (!isPlayedOut) recording.repeat(slot, Int32Array.from(round.flat()), lastTurn);
          }
          return [recording.outcomes, recording.curves.finish(recording.outcomes, 1)];
        });
        expect(repeated).toEqual(played);
      },
    ),
  );
});

describe.each(ants.engines)('on $name', (engine) => {
  const play = (drawing, rules, limits) =>
    playStarts(engine, antsSetup(rules), [{ board: drawnAntsBoard(drawing) }], limits);

  test('a game in which neither species can win is reported, and counts as played to the last turn', () => {
    const rules = { ant_breed_every: 1, beetle_breed_every: 12 };
    expect(play('aaaa aaaa aaaB', rules, { turns: 500 })).toMatchObject({
      loops: { 0: 1 },
      turnsPlayed: { 0: 500 },
    });
  });

  test('a game that is decided is not reported, though it repeats itself', () => {
    expect(play('a..', {}, { turns: 500, until: 'last_turn' })).toMatchObject({
      loops: { 0: 0 },
      finals: { 0: 3 },
    });
  });
});

test('every engine records the same of long games, and a game said to loop is never decided', () => {
  const period = fc.constantFrom(1, 2, 3, 4, 6, 12);
  const rules = fc.record({
    ant_breed_every: fc.constantFrom(1, 2, 3),
    beetle_breed_every: period,
    beetle_starve_after: fc.constantFrom(1, 2, 3, 4, 70, 1_000_000),
  });
  const limits = fc.record({
    turns: fc.integer({ min: 70, max: 220 }),
    until: fc.constantFrom('decided', 'last_turn'),
  });
  let loops = 0;
  fc.assert(
    fc.property(sizes(6), fc.nat(), rules, limits, (size, seed, rules, limits) => {
      const starts = [1, 2, 3, 4].map((run) => ({ board: randomBoard(size, `${seed} ${run}`, 2) }));
      const expected = playStarts(reference, antsSetup(rules), starts, limits);
      expect(playStarts(typed, antsSetup(rules), starts, limits)).toEqual(expected);
      expect(playStarts(simd, antsSetup(rules), starts, limits)).toEqual(expected);
      for (const start of starts.filter((_, slot) => expected.loops[slot])) {
        loops++;
        expect(playStarts(reference, antsSetup(rules), [start], { turns: 500 }).winners[0]).toBe(-1);
      }
    }),
    { numRuns: 60 },
  );
  expect(loops).toBeGreaterThan(5);
});

test('simd equals typed when lanes loop at different turns and are used again', () => {
  const starts = Array.from({ length: 600 }, (_, run) => ({
    board: randomBoard({ rows: 10, columns: 10 }, run, 2),
  }));
  const [fast, slow] = [simd, typed].map((engine) =>
    playStarts(engine, antsSetup(LOOPING_RULES), starts, { turns: 333 }),
  );
  expect(fast).toEqual(slow);
  expect(fast.loops.filter(Boolean).length).toBeGreaterThan(100);
});

test.each([typed, reference])("$name never takes a game with a user's code for a loop", async (engine) => {
  const file = scratch({
    'late.ts': `import { Beetle } from 'formicary';
      export default class extends Beetle { move() { return null; } starve(turn) { return turn === 300; } }`,
  })('late.ts');
  const [antsEntry, beetles] = ants.builtInSpecies;
  const species = [antsEntry, { ...beetles, code: (await bundleModule(file, 'late.ts')).code }];
  const played = playStarts(engine, { species, rules: {} }, [{ board: drawnAntsBoard('aB') }], {
    turns: 500,
  });
  expect(played).toMatchObject({ loops: { 0: 0 }, winningTurns: { 0: 300 } });
});
