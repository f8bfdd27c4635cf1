import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ants } from '../../src/games/ants/index.js';
import { darwin } from '../../src/games/darwin/index.js';
import { NEVER } from '../../src/stats/outcomes.js';
import { antsRules, randomBoard, sizes } from '../support/arbitraries.js';
import { drawnAntsBoard, playStarts } from '../support/batches.js';
import { antsSetup } from '../support/engines.js';

const SLOW_ANTS = { ant_breed_every: 1000 };

/** Pairs are the ants' and then the beetles'. The comments give both counts, from turn 0. */
const EXAMPLES = [
  [
    // 2:1 1:1 1:1 2:1
    'the low can come in the middle of a game',
    'Ba....a',
    { turns: 3 },
    { starts: [2, 1], lows: [1, 1], extinctTurns: [NEVER, NEVER] },
  ],
  [
    // 1:0 1:0 1:0 2:0
    'turn 0 counts for the low, and for a species that was never there',
    'a..',
    { turns: 3, until: 'last_turn' },
    { starts: [1, 0], lows: [1, 0], extinctTurns: [NEVER, 0] },
  ],
  [
    // 1:1 1:1 0:1 0:1 0:1 0:1 0:1 0:0 0:0
    'a species is extinct from the first turn that ends without it',
    'B.a',
    { turns: 8, until: 'last_turn' },
    { lows: [0, 0], extinctTurns: [2, 7] },
  ],
  [
    // 1:1 1:1 0:1
    'the first species to lead takes the lead from nobody',
    'B.a',
    { turns: 8 },
    { extinctTurns: [2, NEVER], leadChanges: [0] },
  ],
  [
    // 2:1 1:1 1:1 2:1
    'a tie is no change of lead if the same species leads again',
    'Ba....a',
    { turns: 3 },
    { leadChanges: [0] },
  ],
  [
    // 2:1 1:1 0:1
    'the lead can change by way of a tie',
    'Baa',
    { turns: 8 },
    { leadChanges: [1] },
  ],
  [
    // 2:1 1:1 1:2 1:1 1:0
    'and change back',
    'Ba..........a',
    { turns: 8, rules: { ...SLOW_ANTS, beetle_breed_every: 2, beetle_starve_after: 2 } },
    { leadChanges: [2] },
  ],
];

describe.each(ants.engines)('on $name', (engine) => {
  test.each(EXAMPLES)('%s', (_fact, drawing, { rules, ...limits }, facts) => {
    const { history } = playStarts(engine, antsSetup(rules), [{ board: drawnAntsBoard(drawing) }], limits);
    for (const [name, values] of Object.entries(facts)) expect([...history[name]], name).toEqual(values);
  });
});

const limits = fc.record({ turns: fc.nat(40), until: fc.constantFrom('decided', 'last_turn') });

test.each([
  { game: ants, rules: antsRules, facings: 1 },
  { game: darwin, rules: fc.constant({}), facings: 4 },
])('every engine of $game.name records the same history', ({ game, rules, facings }) => {
  const species = game.builtInSpecies;
  // More runs than `simd` has lanes, so that some start late.
  const runs = fc.constantFrom(3, 140);
  fc.assert(
    fc.property(sizes(6), fc.nat(), rules, runs, limits, (size, seed, rules, length, limits) => {
      const starts = Array.from({ length }, (_, run) => ({
        board: randomBoard(size, `${seed} ${run}`, species.length, facings),
        coinSeed: run,
      }));
      const played = game.engines.map((engine) => playStarts(engine, { species, rules }, starts, limits));
      for (const fast of played.slice(0, -1)) expect(fast).toEqual(played.at(-1));
    }),
    { numRuns: 40 },
  );
});
