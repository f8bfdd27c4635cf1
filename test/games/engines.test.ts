import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LANES, MAX_SIDE, SimdLanes } from '../../src/games/ants/simd-lanes.js';
import { BUILT_IN_SPECIES } from '../../src/games/darwin/built-in-species.js';
import { antsRules, randomBoard, sizes, soundProgram } from '../support/arbitraries.js';
import { ANTS_ENGINES, antsSetup, DARWIN_ENGINES } from '../support/engines.js';

const drawn = (boards) => boards.map(({ creatures }) => creatures.join());

describe('Ants', () => {
  test('every engine equals reference, turn by turn', () => {
    fc.assert(
      fc.property(sizes(70), fc.nat(), antsRules, (size, seed, rules) => {
        const board = randomBoard(size, seed, 2);
        const expected = drawn(ANTS_ENGINES.reference(board, 20, rules));
        expect(drawn(ANTS_ENGINES.typed(board, 20, rules))).toEqual(expected);
        expect(drawn(ANTS_ENGINES.simd(board, 20, rules))).toEqual(expected);
      }),
    );
  });

  test('simd lanes that start at different turns, and are used again, do not disturb each other', () => {
    const turns = 11;
    const lanes = new SimdLanes();
    fc.assert(
      fc.property(sizes(14), fc.nat(), antsRules, (size, seed, rules) => {
        lanes.setUp({ setup: antsSetup(rules), size, turns: turns + 1, until: 'last_turn' });
        const expected = Array.from({ length: LANES }, () => []);
        for (let clock = 0; clock < 2 * turns + 8; clock++) {
          for (let lane = 0; lane < LANES; lane++) {
            if (clock % (turns + 2) !== lane % 7) continue;
            const board = randomBoard(size, `${seed} ${clock} ${lane}`, 2);
            lanes.start(lane, board, turns + 1);
            expected[lane] = drawn(ANTS_ENGINES.typed(board, turns, rules));
          }
          for (let index = lanes.playTurn() - 1; index >= 0; index--) lanes.end(lanes.stoppedLane(index));
          const playing = [...expected.keys()].filter((lane) => expected[lane].length > 0);
          expect(drawn(playing.map((lane) => lanes.snapshot(lane, size)))).toEqual(
            playing.map((lane) => expected[lane].shift()),
          );
        }
      }),
      { numRuns: 40 },
    );
  });

  test('simd equals typed on its largest board', () => {
    for (const seed of [1, 2, 3]) {
      const board = randomBoard({ rows: MAX_SIDE, columns: MAX_SIDE }, seed, 2);
      expect(drawn(ANTS_ENGINES.simd(board, 17))).toEqual(drawn(ANTS_ENGINES.typed(board, 17)));
    }
  });
});

test('every Darwin engine equals reference, turn by turn, whatever the programs', () => {
  const program = fc.oneof(
    soundProgram,
    fc.constantFrom(...BUILT_IN_SPECIES.map((species) => species.program)),
  );
  const programs = fc.array(program, { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(sizes(90), fc.nat(), programs, fc.nat(), (size, seed, texts, coinSeed) => {
      const species = texts.map((text, index) => ({ name: `${index}`, letter: `${index}`, program: text }));
      const start = { board: randomBoard(size, seed, species.length, 4), coinSeed };
      const expected = drawn(DARWIN_ENGINES.reference(species, start, 60));
      expect(drawn(DARWIN_ENGINES.typed(species, start, 60))).toEqual(expected);
      expect(drawn(DARWIN_ENGINES.wasm(species, start, 60))).toEqual(expected);
    }),
  );
});
