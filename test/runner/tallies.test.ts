import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dealerFor } from '../../src/experiment/boards/dealer.js';
import { countCreatures } from '../../src/games/board.js';
import { LIMITS } from '../../src/input/limits.js';
import { batchOf } from '../../src/runner/batch.js';
import { playBatch } from '../../src/runner/play-batch.js';
import { addTalliesWithCurves } from '../../src/stats/tally.js';
import { antsRules, sizes } from '../support/arbitraries.js';
import { ANTS_ENGINES, DARWIN_ENGINES } from '../support/engines.js';
import { scenarioFor } from '../support/scenarios.js';

const CASTS = { ants: ['ants', 'beetles'], darwin: ['hopper', 'rover', 'trap'] };

const experiments = fc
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
    return { game, board, ...rest, ...(game === 'ants' && { rules }) };
  });

function tallyOf(scenario, firstRun, runs, { engine, every = 1 } = {}) {
  return playBatch(
    batchOf(
      { scenario, firstRun, runs, collect: { is: 'files', runs: false, curve_every: every } },
      { engine },
    ),
  ).tally;
}

/** Each turn's counts, from the reference engine's boards alone. */
function history(scenario, run) {
  const start = dealerFor(scenario)(run);
  const later =
    scenario.game.name === 'ants'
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

function sumsOf(values) {
  const [squares, cubes] = [2, 3].map((power) => sum(values.map((value) => value ** power)));
  const [min, max] = [Math.min(...values), Math.max(...values)];
  return {
    size: values.length,
    sum: sum(values),
    spread: { squares, cubes, min, max },
  };
}

test('a tally is what the manual defines, counted the slow way', async () => {
  await fc.assert(
    fc.asyncProperty(experiments, async (experiment) => {
      const scenario = await scenarioFor(experiment);
      const runs = Array.from({ length: 12 }, (_, index) => history(scenario, index + 1));
      const { totals, curves } = tallyOf(scenario, 1, runs.length);
      const turns = Array.from(
        { length: Math.max(...runs.map((run) => run.turns.length)) },
        (_, turn) => turn,
      );
      const decided = runs.filter(({ winner }) => winner !== undefined).length;
      expect(totals.sums.undecided_rate).toEqual([{ size: 12, sum: 12 - decided }]);
      expect(totals.sums.turns_mean).toEqual([sumsOf(runs.map((run) => run.turns.length - 1))]);
      expect(curves.running).toEqual(
        turns.map((turn) => runs.filter((run) => turn < run.turns.length).length),
      );
      scenario.species.forEach((_, species) => {
        const at = (turn) => runs.map((run) => (run.turns[turn] ?? run.turns.at(-1))[species]);
        const leads = (last) => last.every((count, other) => other === species || count < last[species]);
        const wins = runs.filter(({ winner }) => winner === species).length;
        expect(totals.sums.survival_rate[species]).toEqual({
          size: 12,
          sum: at(Infinity).filter(Boolean).length,
        });
        expect(totals.sums.win_rate[species]).toEqual({ size: 12, sum: wins });
        expect(totals.sums.win_share[species]).toEqual({ size: decided, sum: wins });
        expect(totals.sums.lead_rate[species].sum).toBe(runs.filter((run) => leads(run.turns.at(-1))).length);
        expect(totals.sums.final_mean[species]).toEqual(sumsOf(at(Infinity)));
        expect(totals.sums.peak_mean[species]).toEqual(
          sumsOf(runs.map((run) => Math.max(...run.turns.map((counts) => counts[species])))),
        );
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

test('a tally is the same on every engine, however the runs are cut into batches', async () => {
  const cuts = fc.array(fc.integer({ min: 1, max: 140 }), { minLength: 2, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(
      experiments,
      cuts,
      fc.integer({ min: 1, max: 7 }),
      async (experiment, lengths, every) => {
        const scenario = await scenarioFor(experiment);
        const whole = JSON.stringify(tallyOf(scenario, 1, sum(lengths), { engine: 'reference', every }));
        for (const { name: engine } of scenario.game.engines.filter(({ name }) => name !== 'reference')) {
          const parts = lengths.map((runs, index) =>
            tallyOf(scenario, 1 + sum(lengths.slice(0, index)), runs, { engine, every }),
          );
          expect(JSON.stringify(parts.reduce(addTalliesWithCurves))).toBe(whole);
        }
      },
    ),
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
])('the fast engines equal typed at the limits, %#', { tags: 'long' }, async (experiment, engine) => {
  const scenario = await scenarioFor({ ...experiment, until: 'last_turn' });
  expect(tallyOf(scenario, 1, 1, { engine, every: 999 })).toEqual(
    tallyOf(scenario, 1, 1, { engine: 'typed', every: 999 }),
  );
});
