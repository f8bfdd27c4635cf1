// The kernel has busy turns and quiet ones, and a fallback for sorting. These boards and programs are shaped to reach each.
import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { creatureAt } from '../../src/games/board.js';
import { BUILT_IN_SPECIES } from '../../src/games/darwin/built-in-species.js';
import { writeProgram } from '../../src/games/darwin/instructions.js';
import { referenceEngine } from '../../src/games/darwin/reference-engine.js';
import { typedEngine } from '../../src/games/darwin/typed-engine.js';
import { wasmEngine } from '../../src/games/darwin/wasm-engine.js';
import { LIMITS } from '../../src/input/limits.js';
import { randomBoard, sizes, soundProgram } from '../support/arbitraries.js';

const [FOOD, HOPPER, ROVER, TRAP] = BUILT_IN_SPECIES.map(({ program }) => program);
const coinSeeds = fc.oneof(fc.nat(), fc.constantFrom(0, 1, 2 ** 31 - 1));

function numbered(...instructions) {
  return instructions.map((text, line) => `${line}: ${text}\n`).join('');
}

/** Tosses until tails, then once more for the way to turn: any number of coins in one move. */
const GAMBLER = numbered('if_random 0', 'if_random 5', 'left', 'hop', 'go 0', 'right', 'infect', 'go 0');

function scattered(size, population, seed) {
  const random = seedrandom(String(seed));
  const below = (limit) => Math.floor(limit * random());
  const bySquare = new Map();
  population.forEach((count, species) => {
    for (let placed = 0; placed < count; placed++) {
      const square = below(size.rows * size.columns);
      bySquare.set(square, creatureAt(square, species, below(4)));
    }
  });
  return { ...size, creatures: Int32Array.from(bySquare.values()) };
}

/** Plays the starts one after another on one simulation, and notes the position after each stride of turns. */
function positions(engine, programs, starts, strides) {
  const species = programs.map((program, index) => ({ name: `${index}`, letter: `${index}`, program }));
  const simulation = engine.openSimulation({ species, rules: {} }, starts[0].board);
  return starts.flatMap((start) => {
    simulation.start(start);
    return strides.map((turns) => {
      for (let left = turns; left > 0; ) left -= simulation.advance(left);
      return `${simulation.counts}: ${simulation.snapshot().creatures}`;
    });
  });
}

function expectSamePlay(programs, starts, strides, truth = referenceEngine) {
  expect(positions(wasmEngine, programs, starts, strides)).toEqual(
    positions(truth, programs, starts, strides),
  );
}

test('a few restless creatures among many that sleep or glide play as on reference, game after game', () => {
  const size = fc.record({ rows: fc.integer({ min: 8, max: 40 }), columns: fc.integer({ min: 8, max: 40 }) });
  const restless = fc.oneof(soundProgram, fc.constantFrom(ROVER, GAMBLER));
  const strides = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 4, maxLength: 8 });
  fc.assert(
    fc.property(size, restless, fc.nat(), coinSeeds, strides, (size, program, seed, coinSeed, strides) => {
      const starts = [
        [14, 6, 4, 2],
        [2, 9, 1, 0],
      ].map((population) => ({ board: scattered(size, population, seed), coinSeed }));
      expectSamePlay([FOOD, HOPPER, TRAP, program], starts, strides);
    }),
    { numRuns: 60 },
  );
});

test('crowds that toss many coins in a move play as on reference, game after game', () => {
  fc.assert(
    fc.property(sizes(40), soundProgram, fc.nat(), coinSeeds, (size, program, seed, coinSeed) => {
      const starts = [0, 1].map((game) => ({ board: randomBoard(size, seed + game, 3, 4), coinSeed }));
      expectSamePlay([GAMBLER, ROVER, program], starts, [1, 2, 7, 30]);
    }),
    { numRuns: 60 },
  );
});

test('a wide crowd, in which a hop passes hundreds in reading order, plays as on reference', () => {
  const board = scattered({ rows: 5, columns: 600 }, [700, 700], 1);
  expectSamePlay([GAMBLER, ROVER], [{ board, coinSeed: 5 }], [1, 2, 10]);
});

test('the most species, with the longest programs, play as on reference', () => {
  const count = LIMITS.species + BUILT_IN_SPECIES.length;
  const programs = Array.from({ length: count }, (_, species) => {
    const random = seedrandom(String(species));
    const pick = (items) => items[Math.floor(items.length * random())];
    // Every jump lands on an action, so the program is sound.
    const lines = Array.from({ length: LIMITS.programLines - 1 }, (_, line) =>
      line % 2 === 0
        ? { operation: pick(['hop', 'hop', 'left', 'right', 'infect']) }
        : {
            operation: pick(['if_random', 'if_enemy', 'if_same', 'if_wall', 'if_empty']),
            target: 2 * Math.floor((random() * LIMITS.programLines) / 2),
          },
    );
    return writeProgram([...lines, { operation: 'go', target: 0 }]);
  });
  const board = scattered({ rows: 20, columns: 20 }, new Array(count).fill(6), 1);
  expectSamePlay(programs, [{ board, coinSeed: 5 }], [1, 20, 60]);
});

test.each([
  { rows: 1, columns: LIMITS.side, population: [300, 100, 100] },
  { rows: LIMITS.side, columns: 1, population: [300, 100, 100] },
  { rows: LIMITS.side, columns: LIMITS.side, population: [3000, 3000, 0] },
  { rows: LIMITS.side, columns: LIMITS.side, population: [3000, 3000, 30_000] },
])('$rows×$columns with $population plays as on typed', ({ population, ...size }) => {
  const board = scattered(size, population, 1);
  expectSamePlay([TRAP, ROVER, GAMBLER], [{ board, coinSeed: 5 }], [40], typedEngine);
});
