import { expect, test } from 'vitest';
import { boundsOf } from '../../src/stats/bounds.js';
import { meanDifference } from '../../src/stats/differences.js';
import { wilsonInterval } from '../../src/stats/intervals.js';
import { meanInterval } from '../../src/stats/means.js';
import { FINAL_MEAN, TURNS_MEAN, usersMeasure } from '../../src/stats/measures.js';
import { shareOf } from '../support/drawn.js';
import { drawsFrom, sumsOfValues } from '../support/draws.js';

const LIMITS = { squares: 100, creatures: 100, leastTurns: 0, turns: 100 };
// Unscaled, so that the values below can be small whole numbers.
const USERS = { ...usersMeasure({ name: 'score', kind: 'mean' }), scale: 1 };
const TRIALS = 2000;

function sampleOf(values, measure = USERS) {
  const sums = sumsOfValues(values);
  return { sums, bounds: boundsOf(measure, sums, LIMITS) };
}

function intervalOf(values, measure) {
  const { sums, bounds } = sampleOf(values, measure);
  return meanInterval(sums, bounds);
}

/** A population of 20,000, whose mean is therefore known, and a way to draw from it. */
function populationOf(name, draw) {
  const draws = drawsFrom(name);
  const all = Array.from({ length: 20_000 }, () => Math.round(draw(draws)));
  const truth = all.reduce((sum, value) => sum + value) / all.length;
  const drawn = (size) => new Float64Array(size).map(() => all[Math.floor(draws.random() * all.length)]);
  return { truth, drawn };
}

const fewOrMany = ({ random }) => (random() < 0.05 ? 90 : 1 + 5 * random());
const rarely = (chance, draw) => (draws) => (draws.random() < chance ? draw(draws) : 0);
const longTailed = ({ normal }) => 100 * Math.exp(normal());

test.each([
  ['35 survivors, a few of them many', FINAL_MEAN, 350, rarely(0.1, fewOrMany), 1],
  ['120 survivors, a few of them many', FINAL_MEAN, 600, rarely(0.2, fewOrMany), 1],
  ['nearly always the last turn', TURNS_MEAN, 300, (draws) => 100 - rarely(0.02, fewOrMany)(draws), 1],
  ['nearly always 0, or else negative', USERS, 300, (draws) => -rarely(0.005, () => 50)(draws), 1],
  ['five runs', FINAL_MEAN, 5, fewOrMany, 1],
  ['a long tail, 40 runs', USERS, 40, longTailed, 0.98],
  ['a long negative tail, 400 runs', USERS, 400, (draws) => -longTailed(draws), 0.98],
  ['normal, 100 runs', USERS, 100, ({ normal }) => 100 * normal(), 0.965],
])('a mean is covered: %s', async (name, measure, size, draw, most) => {
  const { truth, drawn } = populationOf(name, draw);
  const covered = await shareOf(name, TRIALS, () => {
    const { low, high } = intervalOf(drawn(size), measure);
    return low !== null && low <= truth && truth <= high;
  });
  expect(covered).toBeGreaterThan(0.935);
  expect(covered).toBeLessThanOrEqual(most);
});

test.each([
  ['35 runs differ, a few of them by much', 350, rarely(0.1, fewOrMany)],
  ['120 runs differ, a few of them by much', 600, rarely(0.2, fewOrMany)],
  ['every run differs', 100, ({ normal }) => 10 * normal()],
])('a paired difference is covered: %s', async (name, size, draw) => {
  const { truth, drawn } = populationOf(name, draw);
  const before = sampleOf(new Array(size).fill(5));
  const covered = await shareOf(name, TRIALS, () => {
    const changes = drawn(size);
    const after = sampleOf(changes.map((change) => 5 + change));
    const { low, high } = meanDifference(before, after, sumsOfValues(changes));
    return low <= truth && truth <= high;
  });
  expect(covered).toBeGreaterThan(0.935);
});

test('an unpaired difference between long tails is covered, and its p-value agrees with its interval', async () => {
  const { drawn } = populationOf('unpaired', longTailed);
  const covered = await shareOf('unpaired, 40 runs against 200', TRIALS, () => {
    const { low, high, pValue } = meanDifference(sampleOf(drawn(40)), sampleOf(drawn(200)));
    expect(pValue < 0.05).toBe(low > 0 || high < 0);
    return pValue >= 0.05;
  });
  expect(covered).toBeGreaterThan(0.935);
});

test("without skewness the intervals are Student's and Welch's", () => {
  const spreadBy = (centre, step) =>
    Array.from({ length: 30 }, (_, run) => centre + (run % 2 ? step : -step));
  // Each standard error is step / √29, and Student's quantiles for 29 and 58 are 2.04523 and 2.001717.
  expect(intervalOf(spreadBy(-50, 3)).high).toBeCloseTo(-50 + (2.04523 * 3) / Math.sqrt(29), 4);
  const { low } = meanDifference(sampleOf(spreadBy(10, 3)), sampleOf(spreadBy(20, 3)));
  expect(low).toBeCloseTo(10 - 2.001717 * 3 * Math.sqrt(2 / 29), 4);
});

test("a count that is 0 or the most has Wilson's interval", () => {
  const { low, high } = intervalOf([...new Array(197).fill(0), 100, 100, 100], FINAL_MEAN);
  expect(low / 100).toBeCloseTo(wilsonInterval(3, 200).low, 7);
  expect(high / 100).toBeCloseTo(wilsonInterval(3, 200).high, 7);
});

test('a constant has a narrow interval, which is one-sided at a bound', () => {
  const unseen = 100 * wilsonInterval(0, 1000).high;
  const always = (value, measure) => intervalOf(new Array(1000).fill(value), measure);
  expect(always(100, TURNS_MEAN)).toEqual({ value: 100, low: expect.closeTo(100 - unseen, 6), high: 100 });
  expect(always(0, USERS)).toEqual({
    value: 0,
    low: expect.closeTo(-unseen, 6),
    high: expect.closeTo(unseen, 6),
  });
});
