import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { limitsOf } from '../../src/experiment/estimates.js';
import { compile } from '../../src/experiment/formulas/compile.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { playRuns } from '../../src/experiment/play-runs.js';
import { measuresOf } from '../../src/experiment/scenario.js';
import { ModuleSupervisor } from '../../src/games/code/supervisor.js';
import { checkBatch } from '../../src/queue/check-batch.js';
import { batchOf } from '../../src/runner/batch.js';
import { boundsOf, rounded } from '../../src/stats/measures.js';
import { scratch } from '../support/files.js';
import { experimentFor, scenarioFor } from '../support/scenarios.js';

const ANTS = {
  game: 'ants',
  board: { population: { ants: 30, beetles: 5 } },
  rules: { beetle_starve_after: 4 },
};

const DARWIN = { game: 'darwin', board: { rows: 4, columns: 4, population: { food: 4, rover: 5 } } };

/**
 * The ant is cornered and eaten in turn 2, and the game is played on: the beetle starves in turn 7.
 * Counts of ants and beetles: 1–1, 1–1, 0–1 … 0–1, 0–0.
 */
const CORNERED = {
  game: 'ants',
  turns: 9,
  until: 'last_turn',
  board: { files: 'drawn', rows: 1, columns: 3 },
  inline: { drawn: 'a.B\n' },
};

async function valuesOf(settings, measures, runs = 1, engine = undefined) {
  const scenario = await scenarioFor({ ...settings, measures });
  const { outcomes } = playRuns(scenario, { firstRun: 1, runs, engine, supervisor: new ModuleSupervisor() });
  return Object.fromEntries(Object.keys(measures).map((name) => [name, [...outcomes.measures[name]]]));
}

test.each([
  ['turns_played', 9],
  ['decided_turn', 2],
  ['winner == "beetles"', 1],
  ['ants_start + beetles_start', 2],
  ['ants_extinct_turn', 2],
  ['beetles_extinct_turn', 7],
  ['beetles_peak - beetles_low + beetles_final', 1],
  ['lead_changes', 0],
  ['2 <= decided_turn <= 3 < turns_played', 1],
  ['2 < decided_turn <= 3', 0],
  ['if(ants_low > 0)then 1 else-1', -1],
  ['not(ants_final > 0) and(true)', 1],
  ['010 + .5 + 1e2', 110.5],
  ['(ants_start > 0) + (beetles_start > 0)', 2],
  ['(ants_start > 0) == 1', 1],
  ['-2 ^ 2 + 2 ^ -1 * 4 + 2 ^ 3 ^ 2', 510],
  ['10 - 4 - 3 + 12 / 3 / 2', 5],
  ['true or true and false', 1],
  ['2 * if false then 1 else 2 + 3', 10],
  ['max(1, -7 mod 5, 2) + round(sqrt(10)) * 2 ^ 2', 15],
])('on a drawn board, %s is %d', async (expression, value) => {
  expect(await valuesOf(CORNERED, { it: expression })).toEqual({ it: [value] });
});

test.each([
  ['decided_turn', Number.NaN],
  ['decided_turn * 0', Number.NaN],
  ['decided_turn ^ 0', Number.NaN],
  ['min(decided_turn, 3)', Number.NaN],
  ['1 / (ants_final - 1)', Number.NaN],
  ['1 / (1 / 0)', Number.NaN],
  ['10 ^ 300', Number.NaN],
  ['log(0)', Number.NaN],
  ['if exists(winner) then turns_played else unknown', Number.NaN],
  ['decided_turn < 5 or decided_turn >= 5 or decided_turn == decided_turn or decided_turn != 5', 0],
  ['not (ants_extinct_turn < 5)', 1],
  ['exists(decided_turn)', 0],
  ['winner == "" and winner != "ants"', 1],
])('in an undecided game, %s is %d', async (expression, value) => {
  expect(await valuesOf({ ...CORNERED, turns: 1 }, { it: expression })).toEqual({ it: [value] });
});

test('a formula uses earlier ones, and logic on an unknown condition is unknown', async () => {
  const measures = {
    never: 'if turns_played < 0 then true else unknown',
    twice: '2 * turns_played',
    long: 'twice > 17',
    both: 'long and never',
    guarded: 'exists(never) and never',
  };
  const nan = Number.NaN;
  expect(await valuesOf(CORNERED, measures)).toEqual({
    never: [nan],
    twice: [18],
    long: [1],
    both: [nan],
    guarded: [0],
  });
  const { formulas } = await experimentFor({ ...CORNERED, measures });
  expect(formulas.map(({ kind }) => kind)).toEqual(['rate', 'mean', 'rate', 'rate', 'rate']);
});

test("a formula uses an own game's measures, and cannot take their names", async () => {
  const path = scratch({
    'game.js': `export default { species: ['a'], playTurn() {}, measures: { odd: (w) => w.turn % 2 === 1, size: (w) => w.rows } };`,
  });
  const settings = { game: path('game.js'), turns: 3, board: { population: { a: 1 } } };
  expect(await valuesOf(settings, { it: 'if odd then size else 0' })).toEqual({ it: [10] });
  await expect(experimentFor({ ...settings, measures: { size: '1' } })).rejects.toThrow(
    'the game has a measure',
  );
});

test('a species with an awkward name has facts in single quotes', async () => {
  const settings = {
    game: 'darwin',
    turns: 1,
    species: { 'my-food': 'still' },
    inline: { still: 'left\ngo 0\n' },
    board: { population: { 'my-food': 3 } },
  };
  expect(await valuesOf(settings, { it: "'my-food_final'" })).toEqual({ it: [3] });
});

test('every engine gives the same values', async () => {
  const facts = [
    'decided_turn',
    'lead_changes',
    'ants_start',
    'ants_low',
    'beetles_low',
    'beetles_extinct_turn',
  ];
  const measures = Object.fromEntries(facts.map((fact) => [`the_${fact}`, fact]));
  const settings = { ...ANTS, turns: 150 };
  const truth = await valuesOf(settings, measures, 40, 'reference');
  expect(new Set(truth.the_lead_changes).size).toBeGreaterThan(2);
  for (const engine of ['typed', 'simd'])
    expect(await valuesOf(settings, measures, 40, engine)).toEqual(truth);
});

test('history is followed only if a formula needs it', async () => {
  const historyFor = async (it) =>
    playRuns(await scenarioFor({ ...ANTS, measures: { it } }), { firstRun: 1, runs: 1 }).outcomes.history;
  expect(await historyFor('decided_turn + ants_peak')).toBeUndefined();
  expect(await historyFor('if true then 1 else ants_low')).toBeDefined();
});

describe('a mistake is found on loading', () => {
  test.each([
    ['turn_played', 'did you mean `turns_played`?'],
    ['turns > 4', 'did you mean `turns_played`?'],
    ['false and ants_lwo < 3', 'did you mean `ants_low`?'],
    ['later', 'not a fact or an earlier measure'],
    ['winner = "ants"', 'write `==`'],
    ['ants_low < 3 && true', 'write `and`'],
    ["winner == 'ants'", 'write `"ants"` in double quotes'],
    ['winner == ants', 'write `"ants"` in double quotes'],
    ['winner == "ant"', 'not a species here; did you mean `ants`?'],
    ['winner == “ants”', 'straight double quotes'],
    ['winner == "ants', 'quote that is not closed'],
    ['winner ~= "ants"', 'has `~=`'],
    ['turns_played % 2', 'write `mod`'],
    ['true ? 1 : 0', 'if A then B else C'],
    ['winner', "gives a species' name"],
    ['not winner == "ants"', 'not a condition'],
    ['turns_played < 0 and (true or (false and ants_final))', 'not a condition'],
    ['if true then 1 else if false then winner + 1 else 2', 'uses `+` on'],
    ['true or winner == 1', "between a species' name and a number"],
    ['if true then 1 else false', 'a number in one branch and a condition in another'],
    ['decided_turn == unknown', 'write `exists(x)`'],
    ['unknown', 'always unknown'],
    ['turns_played > (0,5)', 'comma outside a function'],
    ['max(ants_final)', 'two values or more'],
    ['round(ants_final, 2)', 'it takes one'],
    ['sqr(ants_final)', 'did you mean `sqrt`?'],
    ['(1 + 2', '`(` that is not closed'],
    ['if true then 1', 'needs all of'],
    ['* 2', 'cannot start with `*`'],
    ['1 +', 'ends too soon, after `+`'],
    ['1 + ants_final ants_peak + 2', 'cannot be read at `ants_final ants_peak`'],
    ['constructor', 'not a fact'],
    ['1+'.repeat(500).concat('1'), 'limit of 1,000 characters'],
  ])('%s', async (expression, problem) => {
    const path = scratch({
      'x.yaml': `game: ants\nboard:\n  population: { ants: 1 }\nmeasures:\n  it: ${JSON.stringify(expression)}\n  later: 1\n`,
    });
    const error = await loadExperiment(path('x.yaml')).catch((thrown) => thrown);
    expect(error.problem).toContain(problem);
    expect(error.place.line).toBe(5);
  });

  test('in the last of many branches', async () => {
    const it = `${'(true or false) and '.repeat(45)}ants_final`;
    await expect(experimentFor({ ...ANTS, measures: { it } })).rejects.toThrow('not a condition');
  });

  test.each([
    'run',
    'turns',
    'winner',
    'ants_low',
    'win_rate',
    'turns_mean',
    'min',
    'constructor',
    'a.b',
    '=1',
  ])('the name %s', async (name) => {
    await expect(experimentFor({ ...ANTS, measures: { [name]: '1' } })).rejects.toThrow('cannot be named');
  });
});

test("a queue's worker checks formulas as a file's are", async () => {
  const scenario = await scenarioFor({ ...ANTS, measures: { it: 'ants_low < 3' } });
  const batch = batchOf({ scenario, firstRun: 1, runs: 1, collect: { is: 'tally' } });
  const checkWith = (change) => () =>
    checkBatch(
      {
        ...batch,
        scenario: { ...batch.scenario, formulas: [{ ...scenario.formulas[0], ...change }] },
      },
      { allowCode: false },
    );
  expect(checkWith({})).not.toThrow();
  expect(checkWith({ expression: 'ants_lwo < 3' })).toThrow('did you mean');
  expect(checkWith({ kind: 'mean' })).toThrow('is not a mean');
  expect(checkWith({ name: 'winner' })).toThrow('cannot be named');
});

test.each([
  ['turns_played', 0, 200],
  ['if winner == "food" then decided_turn else unknown', 0, 200],
  ['if rover_final > 3 then 1 else 0', 0, 1],
  ['(rover_final > 3) + exists(winner)', 0, 2],
  ['rover_final - food_final', -9, 9],
  ['abs(turns_played - 50) / 3', 0, 50],
  ['100 / (lead_changes + 1)', 0.497512, 100],
  ['(turns_played - 150) ^ 2', 0, 22_500],
  ['0.5 ^ rover_low', 0.001953, 1],
  ['turns_played * 1e-9', 0, 2e-7],
  ['min(turns_played, 1e999)', 0, 200],
  ['if 5 <= turns_played <= 20 and true then turns_played else unknown', 5, 20],
  ['if not (turns_played > 20) then turns_played else 0', 0, 20],
  ['if turns_played < decided_turn then 0 else turns_played', 0, 200],
  ['earlier - earlier mod 5', -5, 400],
  ['rover_final / (rover_final + food_final)', 0, Infinity],
  ['1.3 ^ (10 * turns_played)', 1, Infinity],
  ['log(turns_played)', -Infinity, Infinity],
])('with 9 creatures and 200 turns, %s is from %d to %d', async (it, least, most) => {
  const measures = { earlier: '2 * turns_played', it };
  const scenario = await scenarioFor({ ...DARWIN, turns: 200, measures });
  expect(boundsOf(scenario.measures.at(-1), limitsOf(scenario))).toEqual({ least, most });
});

test('no value of any formula is outside its bounds', async () => {
  const facts = ['turns_played', 'decided_turn', 'lead_changes', 'rover_final', 'food_low', 'food_start'];
  const leaf = fc.constantFrom(...facts, '0', '1', '2', '0.5', '7', 'true');
  const { number } = fc.letrec((tie) => {
    const joined = (parts, write) => fc.tuple(...parts).map((texts) => write(...texts));
    const [any, sign] = [tie('number'), fc.constantFrom('<', '<=', '>', '>=', '==')];
    return {
      number: fc.oneof(
        { maxDepth: 3 },
        leaf,
        joined(
          [any, fc.constantFrom('+', '-', '*', '/', '^', 'mod'), any],
          (a, op, b) => `(${a} ${op} ${b})`,
        ),
        joined(
          [fc.constantFrom('-', 'abs', 'sqrt', 'floor', 'ceil', 'round', 'log'), any],
          (name, a) => `(${name}(${a}))`,
        ),
        joined([fc.constantFrom('min', 'max'), any, any], (name, a, b) => `${name}(${a}, ${b})`),
        joined([tie('condition'), any, any], (test, a, b) => `(if ${test} then ${a} else ${b})`),
      ),
      condition: fc.oneof(
        { maxDepth: 2 },
        joined([leaf, sign, leaf], (a, op, b) => `${a} ${op} ${b}`),
        joined(
          [tie('condition'), fc.constantFrom('and', 'or'), tie('condition')],
          (a, op, b) => `not (${a} ${op} ${b})`,
        ),
      ),
    };
  });
  const scenario = await scenarioFor({ ...DARWIN, turns: 12, measures: { it: 'food_low' } });
  const { outcomes } = playRuns(scenario, { firstRun: 1, runs: 60 });
  fc.assert(
    fc.property(number, (written) => {
      const expression = `0 + ${written}`;
      const measure = measuresOf(scenario.game, {
        ...scenario,
        formulas: [{ name: 'it', kind: 'mean', expression }],
      }).at(-1);
      const { least, most } = boundsOf(measure, limitsOf(scenario));
      const values = compile(expression, { ...scenario, formulas: [] }, 'it')
        .valuesIn(outcomes)
        .map(rounded);
      // A power's bounds are multiplied out, which may round otherwise.
      const slack = (value) => 1e-6 * Math.max(Math.abs(value), 1e-6);
      expect(
        [...values].filter((value) => value < least - slack(value) || value > most + slack(value)),
      ).toEqual([]);
    }),
    { numRuns: 500 },
  );
});
