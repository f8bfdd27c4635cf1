import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/experiment/load.js';
import { scenarioOf } from '../../src/experiment/scenario.js';
import { countCreatures } from '../../src/games/board.js';
import { gameNamed } from '../../src/games/index.js';
import { LIMITS } from '../../src/input/limits.js';
import { dealerFor } from '../../src/runner/dealer.js';
import { playBatch } from '../../src/runner/play-batch.js';
import { addTally } from '../../src/stats/tally.js';
import { antsRules, sizes } from '../support/arbitraries.js';
import { ANTS_ENGINES, DARWIN_ENGINES } from '../support/engines.js';

const CASTS = { ants: ['ants', 'beetles'], darwin: ['hopper', 'rover', 'trap'] };

const scenarios = fc
  .record({
    game: fc.constantFrom('ants', 'darwin'),
    size: sizes(7),
    shares: fc.array(fc.nat(33), { minLength: 3, maxLength: 3 }),
    rules: antsRules,
    seed: fc.nat(),
    turns: fc.nat(30),
    until: fc.constantFrom('decided', 'last_turn'),
  })
  .map(({ game, size, shares, rules, ...rest }) => {
    const counts = CASTS[game].map((name, index) => [
      name,
      Math.floor((size.rows * size.columns * shares[index]) / 100),
    ]);
    const board = { ...size, population: Object.fromEntries(counts) };
    return scenarioOf(
      loadExperiment({ game, board, ...rest, ...(game === 'ants' && { rules }) }).experiment,
      1,
    );
  });

function tallyOf(scenario, firstRun, runs, { engine, every = 1 } = {}) {
  return playBatch({ scenario, firstRun, runs, engine, output: { runs: false, curve_every: every } }).tally;
}

/** Each turn's counts, from the reference engine's boards alone. */
function history(scenario, run) {
  const start = dealerFor(scenario)(run);
  const later =
    scenario.game === 'ants'
      ? ANTS_ENGINES.reference(start.board, scenario.turns, scenario.rules)
      : DARWIN_ENGINES.reference(scenario.species, start, scenario.turns);
  const turns = [start.board, ...later].map((board) => {
    const counts = new Int32Array(scenario.species.length);
    countCreatures(board, counts);
    return [...counts];
  });
  const alive = (counts) => counts.filter(Boolean).length;
  const decided = turns.findIndex((counts) => alive(counts) <= 1);
  const winner = turns.find((counts) => alive(counts) === 1)?.findIndex(Boolean);
  return {
    turns: scenario.until === 'decided' && decided >= 0 ? turns.slice(0, decided + 1) : turns,
    winner,
  };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

test('a tally is what the manual defines, counted the slow way', () => {
  fc.assert(
    fc.property(scenarios, (scenario) => {
      const runs = Array.from({ length: 12 }, (_, index) => history(scenario, index + 1));
      const { totals, curves } = tallyOf(scenario, 1, runs.length);
      const turns = Array.from(
        { length: Math.max(...runs.map((run) => run.turns.length)) },
        (_, turn) => turn,
      );
      expect(totals.decided).toBe(runs.filter(({ winner }) => winner !== undefined).length);
      expect(totals.turnsSum).toBe(sum(runs.map((run) => run.turns.length - 1)));
      expect(curves.running).toEqual(
        turns.map((turn) => runs.filter((run) => turn < run.turns.length).length),
      );
      scenario.species.forEach((_, species) => {
        const at = (turn) => runs.map((run) => (run.turns[turn] ?? run.turns.at(-1))[species]);
        const leads = (last) => last.every((count, other) => other === species || count < last[species]);
        expect(totals.species[species]).toEqual({
          survivals: at(Infinity).filter(Boolean).length,
          wins: runs.filter(({ winner }) => winner === species).length,
          leads: runs.filter((run) => leads(run.turns.at(-1))).length,
          finalSum: sum(at(Infinity)),
          finalSquares: sum(at(Infinity).map((count) => count ** 2)),
          peakSum: sum(runs.map((run) => Math.max(...run.turns.map((counts) => counts[species])))),
        });
        expect(curves.species[species]).toEqual({
          sum: turns.map((turn) => sum(at(turn))),
          squares: turns.map((turn) => sum(at(turn).map((count) => count ** 2))),
          alive: turns.map((turn) => at(turn).filter(Boolean).length),
          min: turns.map((turn) => Math.min(...at(turn))),
          max: turns.map((turn) => Math.max(...at(turn))),
          runningSum: turns.map((turn) => sum(runs.map((run) => run.turns[turn]?.[species] ?? 0))),
        });
      });
    }),
    { numRuns: 100 },
  );
});

test('a tally is the same on every engine, however the runs are cut into batches', () => {
  const cuts = fc.array(fc.integer({ min: 1, max: 140 }), { minLength: 2, maxLength: 3 });
  fc.assert(
    fc.property(scenarios, cuts, fc.integer({ min: 1, max: 7 }), (scenario, lengths, every) => {
      const whole = JSON.stringify(tallyOf(scenario, 1, sum(lengths), { engine: 'reference', every }));
      for (const { name: engine } of gameNamed(scenario.game).engines.filter(
        ({ name }) => name !== 'reference',
      )) {
        const [first, ...later] = lengths.map((runs, index) =>
          tallyOf(scenario, 1 + sum(lengths.slice(0, index)), runs, { engine, every }),
        );
        for (const tally of later) addTally(first, tally);
        expect(JSON.stringify(first)).toBe(whole);
      }
    }),
    { numRuns: 100 },
  );
});

// The kernels lay out their memory for these, so a limit that is raised without them fails here.
test.each([
  [
    {
      game: 'ants',
      turns: LIMITS.turns,
      rules: { beetle_starve_after: LIMITS.turns },
      board: { rows: 3, columns: 4, population: { ants: 4, beetles: 1 } },
    },
    'simd',
  ],
  [
    {
      game: 'darwin',
      turns: LIMITS.turns,
      board: { rows: 5, columns: 5, population: { food: 2, trap: 2, hopper: 2 } },
    },
    'wasm',
  ],
  [
    {
      game: 'darwin',
      turns: 2,
      board: { rows: LIMITS.side, columns: LIMITS.side, population: { rover: 1_000_000, trap: 1_000_000 } },
    },
    'wasm',
  ],
])('the fast engines equal typed at the limits, %#', (experiment, engine) => {
  const scenario = scenarioOf(loadExperiment({ ...experiment, until: 'last_turn' }).experiment, 1);
  expect(tallyOf(scenario, 1, 1, { engine, every: 999 })).toEqual(
    tallyOf(scenario, 1, 1, { engine: 'typed', every: 999 }),
  );
});
