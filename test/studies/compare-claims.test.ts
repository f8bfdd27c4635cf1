import { expect, test } from 'vitest';
import { scenarioOf } from '../../src/experiment/experiment.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { pairPart } from '../../src/runner/collectors.js';
import { createOutcomes, NOBODY } from '../../src/stats/outcomes.js';
import { comparePaired, compareRecords } from '../../src/studies/compare/compare-scenario.js';
import { writeFindings } from '../../src/studies/compare/findings.js';
import { randomFrom, shareOf } from '../support/drawn.js';

const NAMES = ['food', 'rover', 'trap'];

async function scenarioWith(species) {
  const population = Object.fromEntries(NAMES.slice(0, species).map((name) => [name, 5]));
  const measures = { length: 'turns_played', rover_won: 'winner == "rover"' };
  return scenarioOf(
    (await loadExperiment({ game: 'darwin', turns: 500, board: { population }, measures })).experiment,
    1,
  );
}

/** Made-up games, from two fractions each: one picks the winner by `chances`, and one a length with a long tail. */
function outcomesOf(draws, chances) {
  const outcomes = createOutcomes(draws.length, chances.length);
  const ends = chances.map((_, last) => chances.slice(0, last + 1).reduce((sum, chance) => sum + chance));
  for (const [slot, [luck, delay]] of draws.entries()) {
    const winner = ends.findIndex((end) => luck < end);
    outcomes.winners[slot] = winner;
    outcomes.turnsPlayed[slot] =
      winner === NOBODY ? 500 : Math.min(Math.ceil(-40 * Math.log(1 - delay)), 500);
    for (const species of chances.keys()) {
      outcomes.finals[slot * chances.length + species] =
        winner === NOBODY ? 5 : species === winner ? 5 * chances.length : 0;
    }
  }
  outcomes.measures.length = Float64Array.from(outcomes.turnsPlayed);
  outcomes.measures.rover_won = Float64Array.from(outcomes.winners, (winner) => Number(winner === 1));
  return outcomes;
}

/** `kept` is the share of B's runs that go as A's did. Without it the sides are unpaired. */
function drawnComparison(scenario, { runs, a, b = a, kept }, random) {
  const first = Array.from({ length: runs }, () => [random(), random()]);
  const second = first.map((draw) => (random() < kept ? draw : [random(), random()]));
  const range = { scenario, against: scenario, firstRun: 1, collect: { is: 'pairs' } };
  const { tally } = pairPart(range, outcomesOf(first, a), outcomesOf(second, b));
  return kept === undefined
    ? compareRecords({ scenario, record: { totals: tally.a } }, { scenario, record: { totals: tally.b } })
    : comparePaired(scenario, scenario, tally);
}

function findingsIn(compared) {
  async function* all() {
    yield* compared;
  }
  return writeFindings({ keys: [], scenarios: compared.length, rowsEach: 30, all }, { write() {} });
}

test.each([
  ['2 species, 20 unpaired runs', 1, { runs: 20, a: [0.5, 0.5] }, 600],
  ['2 species, 500 paired runs, 2% differ', 1, { runs: 500, a: [0.3, 0.69], kept: 0.98 }, 300],
  ['3 species, 200 unpaired runs, one rarely wins', 1, { runs: 200, a: [0.02, 0.5, 0.4] }, 300],
  ['10 scenarios of 100 paired runs', 10, { runs: 100, a: [0.45, 0.45], kept: 0.5 }, 100],
])('with no true change, findings are rare: %s', { tags: 'long' }, async (name, scenarios, model, trials) => {
  const scenario = await scenarioWith(model.a.length);
  const found = await shareOf(`findings: ${name}`, trials, async (random) => {
    const compared = Array.from({ length: scenarios }, () => drawnComparison(scenario, model, random));
    return (await findingsIn(compared)).findings > 0;
  });
  expect(found).toBeLessThanOrEqual(0.05);
});

const repeatsOf = (rows) =>
  Object.fromEntries(
    rows.map(({ species, measure, same_as }) => [species ? `${species}.${measure}` : measure, same_as]),
  );

test.each([undefined, 1])('eight rates that mirror each other are one finding (kept: %s)', async (kept) => {
  const model = { runs: 1000, a: [0.3, 0.7], b: [0.5, 0.5], kept };
  const { rows, findings, differences } = await findingsIn([
    drawnComparison(await scenarioWith(2), model, randomFrom(1)),
  ]);
  expect(rows.filter(({ kind, significant }) => kind === 'rate' && significant)).toHaveLength(9);
  expect(repeatsOf(rows)).toMatchObject({
    'food.win_share': undefined,
    'rover.survival_rate': 'food.win_share',
    rover_won: 'food.win_share',
    'rover.final_mean': 'food.final_mean',
    length: 'turns_mean',
  });
  // The share and the population, beside the undecided games and the length.
  expect({ findings, differences }).toEqual({ findings: 2, differences: 4 });
});

test("three species' changes are each their own", async () => {
  const model = { runs: 2000, a: [0.2, 0.3, 0.5], b: [0.5, 0.2, 0.3] };
  const { rows } = await findingsIn([drawnComparison(await scenarioWith(3), model, randomFrom(1))]);
  expect(
    rows.filter(({ kind, significant, same_as }) => kind === 'rate' && significant && !same_as),
  ).toMatchObject(NAMES.map((species) => ({ species, measure: 'win_share' })));
});

test('repeats do not raise the bar for a finding', async () => {
  const scenario = await scenarioWith(2);
  const random = randomFrom(1);
  const isBetweenBars = ({ rows }) =>
    rows[2].difference.pValue > 0.05 / 15 && rows[2].difference.pValue < 0.05 / 4;
  const compared = Array.from({ length: 50 }, () =>
    drawnComparison(scenario, { runs: 200, a: [0.4, 0.6], b: [0.53, 0.47] }, random),
  ).find(isBetweenBars);
  expect((await findingsIn([compared])).rows[2]).toMatchObject({ measure: 'win_share', significant: true });
});
