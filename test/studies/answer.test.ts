import { expect, test, vi } from 'vitest';
import { summaryTables } from '../../src/cli/run-tables.js';
import { scenarioOf } from '../../src/experiment/experiment.js';
import { figureNamed } from '../../src/experiment/figure-names.js';
import { Results, runExperiment } from '../../src/index.js';
import { figuresOf } from '../../src/stats/measures.js';
import { answerFrom, runAnswerOf } from '../../src/studies/run/answer.js';
import { balanceIn } from '../../src/studies/run/balance.js';
import { runWording } from '../../src/wording/run/answer.js';
import { drawsFrom, sumsOfValues, totalsOfCounts } from '../support/draws.js';
import { scratch } from '../support/files.js';
import { experimentFor } from '../support/scenarios.js';

const ANTS = { game: 'ants', board: { population: { ants: 3, beetles: 3 } } };

/** A sweep of so many scenarios, with two measures of the user's: `gold`, a mean that has no bounds, and `rich`, a rate. */
function sweepOf(scenarios) {
  const measures = { gold: '1 / (ants_low - beetles_low)', rich: 'turns_played > 2' };
  return experimentFor({ ...ANTS, measures, sweep: { turns: { from: 101, to: 100 + scenarios } } });
}

/** Of games in which `gold` has these values, and none is decided. NaN is unknown. */
function totalsOfGold(gold) {
  const { runs, sums } = totalsOfCounts([0, 0], gold.length);
  const rich = { size: runs, sum: gold.filter((value) => value > 15).length };
  return {
    runs,
    sums: { ...sums, turns_mean: [{ size: runs, sum: runs }], gold: [sumsOfValues(gold)], rich: [rich] },
  };
}

function answerFor(experiment, name, allTotals) {
  async function* scenarios() {
    for (const [index, totals] of allTotals.entries()) {
      const record = { totals, distributions: { lengths: { 1: totals.runs } } };
      yield { scenario: scenarioOf(experiment, index + 1), record };
    }
  }
  return answerFrom(experiment, scenarios(), { leading: figureNamed(experiment, name) });
}

/** Values from 2 below the mean to 2 above. */
const around = (mean, length = 100) => Array.from({ length }, (_, run) => mean + (run % 5) - 2);

test('a mean can lead: its largest swing is found, and no game needs a winner', async () => {
  const experiment = await sweepOf(4);
  const answer = await answerFor(
    experiment,
    { measure: 'gold' },
    [10, 11, 20.5, 22].map((mean) => totalsOfGold(around(mean))),
  );
  const { balance } = answer;
  expect(balance).toMatchObject({ basis: 'gold', mostEven: null, steps: 3 });
  expect(balance.verdicts).toEqual(new Array(4).fill({ isExact: false, obstacle: null, winner: null }));
  expect(balance.largestSwing).toMatchObject({ key: 'turns', from: 2, to: 3, rivals: 0 });
  // Student's margin: 1.984 × √(200 / 99) / √100.
  const { before, after } = balance.largestSwing;
  expect([before.value, after.value]).toEqual([11, 20.5]);
  expect(after.high - after.value).toBeCloseTo(0.282, 3);
  expect(answer.mainFigures.map(({ measure }) => measure)).toEqual([
    'gold',
    'rich',
    'turns_mean',
    'final_mean',
  ]);
  const { sentences } = runWording(experiment, answer);
  expect(balance.extremes).toMatchObject({
    lowest: { scenario: 1 },
    highest: { scenario: 4 },
    isClear: true,
  });
  expect(sentences[0]).toMatch(/“gold” rises from 10\.0 to 22\.0 .* 101 turns to 104 turns\.$/);
  expect(sentences.join(' ')).toContain('goes from 11.0 (10.7–11.3) to 20.5 (20.2–20.8)');
});

test('a scenario in which a mean is seldom known is not judged, compared or opened on', async () => {
  const seldom = [...around(500, 10), ...new Array(990).fill(Number.NaN)];
  const often = [...around(10), ...new Array(900).fill(Number.NaN)];
  const all = [[Number.NaN], seldom, often, around(12)].map(totalsOfGold);
  const { balance, featured } = await answerFor(await sweepOf(4), { measure: 'gold' }, all);
  expect(balance.verdicts.map(({ obstacle }) => obstacle)).toEqual([
    'too few games',
    'too few games',
    null,
    null,
  ]);
  expect(balance).toMatchObject({ steps: 1, largestSwing: { from: 3, to: 4 } });
  expect(featured).toBe(4);
  const { basis, extremes } = balance;
  expect([basis, extremes.lowest.value, extremes.highest.value]).toEqual(['gold', 10, 500]);
});

test('a gap between the lowest and the highest that may be chance is said to be so', async () => {
  const experiment = await sweepOf(3);
  const sentencesFor = async (means, runs) => {
    const all = means.map((mean) => totalsOfGold(around(mean, runs)));
    return runWording(experiment, await answerFor(experiment, { measure: 'gold' }, all)).sentences.join(' ');
  };
  expect(await sentencesFor([10, 10.1, 10.2])).toContain('no clear effect');
  expect(await sentencesFor([10, 10.1, 12])).not.toContain('no clear effect');
  expect(await sentencesFor([10, 10, 10])).not.toMatch(/rises|falls|step/);
  expect(await sentencesFor([10, 20, 30], 20)).toMatch(/10 to 30 .*fewer than 30 games have a value/);
  expect(await sentencesFor([Number.NaN, Number.NaN, Number.NaN])).toMatch(
    /^[^.]*unknown in every scenario\.$/,
  );
});

test('steps of a mean that may be as large are rivals', async () => {
  const all = [10, 15.1, 20].map((mean) => totalsOfGold(around(mean)));
  const { balance } = await answerFor(await sweepOf(3), { measure: 'gold' }, all);
  expect(balance.largestSwing).toMatchObject({ from: 1, to: 2, rivals: 1 });
});

test.each([
  ['normal', ({ normal }) => Math.round(100 * normal())],
  ['skewed', ({ random }) => Math.round(-100 * Math.log(1 - random()))],
])('no swing is found in a %s mean that has none', async (name, drawValue) => {
  const [experiment, draws, trials] = [await sweepOf(10), drawsFrom(`no swing: ${name}`), 300];
  const gold = figureNamed(experiment, { measure: 'gold' });
  const drawn = () => totalsOfGold(Array.from({ length: 40 }, () => drawValue(draws)));
  const swings = Array.from(
    { length: trials },
    () => balanceIn(experiment, Array.from({ length: 10 }, drawn), gold).largestSwing,
  );
  // 5%, with three standard errors for so few trials.
  expect(swings.filter(Boolean).length / trials).toBeLessThan(0.05 + 3 * Math.sqrt((0.05 * 0.95) / trials));
});

test("a species' mean leads for that species alone, in the terminal too", async () => {
  const experiment = await sweepOf(2);
  const withFinals = (...means) => {
    const { runs, sums } = totalsOfGold(around(0));
    return { runs, sums: { ...sums, final_mean: means.map((mean) => sumsOfValues(around(mean))) } };
  };
  const answer = await answerFor(experiment, { species: 'beetles', measure: 'final_mean' }, [
    withFinals(5, 5),
    withFinals(50, 9),
  ]);
  expect(answer.balance).toMatchObject({ focus: 1, largestSwing: { species: 1, after: { value: 9 } } });
  expect(await summaryTables(experiment, answer)).toMatch(/beetles\.final_mean.*\n.*\n.* 9\.00 \(/);
});

test.each([
  ['gold', [10, 20]],
  ['rich', [0, 1]],
])('%s can lead where there are no species', async (measure, [before, after]) => {
  const experiment = { ...(await sweepOf(2)), species: [] };
  const all = [10, 20].map((mean) => {
    const { runs, sums } = totalsOfGold(around(mean));
    const ofGame = experiment.measures.map((row) => [
      row.name,
      figuresOf(row, 0).map(() => sums[row.name][0]),
    ]);
    return { runs, sums: Object.fromEntries(ofGame) };
  });
  const { balance, featured, mainFigures } = await answerFor(experiment, { measure }, all);
  expect(balance.largestSwing).toMatchObject({ before: { value: before }, after: { value: after } });
  expect(featured).toBe(measure === 'gold' ? 2 : 1);
  expect(mainFigures[0].measure).toBe(measure);
  expect(mainFigures.every(({ species }) => species === undefined)).toBe(true);
});

test('a job reads its records once for its answer, which is plain data', async () => {
  const passes = vi.spyOn(Results.prototype, 'scenarios');
  const sweep = { turns: [5, 50], 'board.rows': [5, 6] };
  const settings = { ...ANTS, runs: 40, precision: 0.01, sweep, expect: { 'ants.win_rate': { min: 0.9 } } };
  const results = await runExperiment(settings, { out: scratch()(), workers: 1 });
  expect(passes).toHaveBeenCalledTimes(1);
  passes.mockRestore();
  const answer = await runAnswerOf(results);
  expect(answer.expectations).toMatchObject({ holds: false, checks: 4 });
  expect(answer.imprecise.length).toBeGreaterThan(0);
  expect(JSON.parse(JSON.stringify(answer))).toEqual(answer);
});
