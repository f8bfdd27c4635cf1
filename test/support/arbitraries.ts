import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { creatureAt } from '../../src/games/board.js';
import { ACTIONS, CONTROLS, writeProgram } from '../../src/games/darwin/instructions.js';
import { findFault } from '../../src/games/darwin/program-check.js';

export function sizes(longest) {
  const side = fc.oneof(
    { arbitrary: fc.constant(1), weight: 1 },
    { arbitrary: fc.integer({ min: 2, max: Math.min(longest, 12) }), weight: 6 },
    { arbitrary: fc.integer({ min: 2, max: longest }), weight: 1 },
  );
  return fc.record({ rows: side, columns: side });
}

/** From nearly empty to full, and from evenly mixed to all of one species. */
export function randomBoard({ rows, columns }, seed, species, facings = 1) {
  const random = seedrandom(String(seed));
  const density = Math.min(1, 1.1 * random() ** 2 + 0.02);
  const skew = 0.5 + 4 * random() ** 2;
  const creatures = [];
  for (let square = 0; square < rows * columns; square++) {
    if (random() >= density) continue;
    creatures.push(
      creatureAt(square, Math.floor(species * random() ** skew), Math.floor(facings * random())),
    );
  }
  return { rows, columns, creatures: Int32Array.from(creatures) };
}

const period = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.constantFrom(16, 33, 1_000_000));

export const antsRules = fc.record({
  ant_breed_every: period,
  beetle_breed_every: period,
  beetle_starve_after: period,
});

/** Any instructions at all, sound or not. */
export const anyProgram = fc
  .integer({ min: 1, max: 9 })
  .chain((length) =>
    fc
      .array(
        fc.oneof(
          fc.record({ operation: fc.constantFrom(...ACTIONS) }),
          fc.record({ operation: fc.constantFrom(...CONTROLS), target: fc.nat(length) }),
        ),
        { minLength: length, maxLength: length },
      )
      .map((body) => [...body, { operation: 'go', target: 0 }]),
  );

export const soundProgram = anyProgram.filter((program) => !findFault(program)).map(writeProgram);
