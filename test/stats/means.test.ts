import { expect, test } from 'vitest';
import { NOT_NEGATIVE, UNBOUNDED } from '../../src/stats/bounds.js';
import { meanDifference } from '../../src/stats/differences.js';
import { wilsonInterval } from '../../src/stats/intervals.js';
import { meanInterval } from '../../src/stats/means.js';
import { productsOf } from '../../src/stats/paired-means.js';
import { shareOf } from '../support/drawn.js';
import { drawsFrom, sumsOfValues } from '../support/draws.js';

const TO_100 = { least: 0, most: 100 };
const TRIALS = 2000;

const sampleOf = (values, bounds = UNBOUNDED) => ({ sums: sumsOfValues(values), bounds });
const intervalOf = (values, bounds = UNBOUNDED) => meanInterval(sumsOfValues(values), bounds);

function pairedDifference(a, b, bounds) {
  const products = productsOf(Float64Array.from(a), Float64Array.from(b));
  return meanDifference(sampleOf(a, bounds), sampleOf(b, bounds), products);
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
  ['35 survivors, a few of them many', TO_100, 350, rarely(0.1, fewOrMany), 1],
  ['120 survivors, a few of them many', TO_100, 600, rarely(0.2, fewOrMany), 1],
  ['nearly always the last turn', TO_100, 300, (draws) => 100 - rarely(0.02, fewOrMany)(draws), 1],
  [
    'short games, and a rare one to the last turn',
    TO_100,
    200,
    ({ random }) => (random() < 0.005 ? 100 : 3 + 3 * random()),
    1,
  ],
  [
    'nearly always 0, or else negative',
    { least: -100, most: 0 },
    300,
    (draws) => -rarely(0.005, () => 50)(draws),
    1,
  ],
  ['five runs', TO_100, 5, fewOrMany, 1],
  ['0 or 1, of unknown range, 400 runs', UNBOUNDED, 400, rarely(0.07, () => 1), 0.98],
  ['a long tail, 40 runs', UNBOUNDED, 40, longTailed, 0.98],
  ['a long negative tail, 400 runs', UNBOUNDED, 400, (draws) => -longTailed(draws), 0.98],
  ['normal, 5 runs', UNBOUNDED, 5, ({ normal }) => 100 * normal(), 0.98],
  ['normal, 100 runs', UNBOUNDED, 100, ({ normal }) => 100 * normal(), 0.965],
])('a mean is covered: %s', { tags: 'long' }, async (name, bounds, size, draw, most) => {
  const { truth, drawn } = populationOf(name, draw);
  const covered = await shareOf(name, TRIALS, () => {
    const { low, high } = intervalOf(drawn(size), bounds);
    return low !== null && low <= truth && truth <= high;
  });
  expect(covered).toBeGreaterThan(0.935);
  expect(covered).toBeLessThanOrEqual(most);
});

test.each([
  ['35 runs differ, a few of them by much', 350, rarely(0.1, fewOrMany), TO_100],
  ['120 runs differ, a few of them by much', 600, rarely(0.2, fewOrMany), TO_100],
  ['every run differs', 100, ({ normal }) => 10 * normal(), UNBOUNDED],
])('a paired difference is covered: %s', { tags: 'long' }, async (name, size, draw, bounds) => {
  const { truth, drawn } = populationOf(name, draw);
  const before = new Array(size).fill(5);
  const covered = await shareOf(name, TRIALS, () => {
    const { low, high } = pairedDifference(
      before,
      drawn(size).map((change) => 5 + change),
      bounds,
    );
    return low <= truth && truth <= high;
  });
  expect(covered).toBeGreaterThan(0.935);
});

const unless = (isUnknown, value) => (isUnknown ? Number.NaN : Math.round(value));

test.each([
  [
    'the sides move against each other, and one run is unknown',
    100,
    ({ normal }, run, x = 100 * normal()) => [Math.round(x), unless(run === 0, -x)],
  ],
  [
    'they move together, and each is unknown in a third of the runs',
    100,
    ({ normal, random }, _, x = 100 * normal()) => [
      unless(random() < 1 / 3, x),
      unless(random() < 1 / 3, x + 10 * normal()),
    ],
  ],
  [
    'one side is known in 8 runs of 200',
    200,
    ({ normal }, run, x = 100 * normal()) => [Math.round(x), unless(run >= 8, x)],
  ],
])('a paired difference is covered where %s', { tags: 'long' }, async (name, size, pairOf) => {
  const draws = drawsFrom(name);
  const covered = await shareOf(name, TRIALS, () => {
    const pairs = Array.from({ length: size }, (_, run) => pairOf(draws, run));
    const { low, high } = pairedDifference(...[0, 1].map((side) => pairs.map((pair) => pair[side])));
    return low <= 0 && 0 <= high;
  });
  expect(covered).toBeGreaterThan(0.935);
  expect(covered).toBeLessThan(0.98);
});

test('pairs that are all known have the interval of their differences, and one unknown run hardly widens it', () => {
  const { normal } = drawsFrom('pairs');
  const a = Array.from({ length: 400 }, () => Math.round(100 * normal()));
  const b = a.map((value) => value + Math.round(10 * Math.exp(normal())));
  const { low, high } = intervalOf(b.map((value, run) => value - a[run]));
  expect(pairedDifference(a, b)).toMatchObject({
    low: expect.closeTo(low, 9),
    high: expect.closeTo(high, 9),
  });
  const gapped = pairedDifference(a, b.with(0, Number.NaN));
  expect((gapped.high - gapped.low) / (high - low)).toBeLessThan(1.2);
});

test('an unpaired difference between long tails is covered, and its p-value agrees with its interval', {
  tags: 'long',
}, async () => {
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
  const { low, high } = intervalOf([...new Array(197).fill(0), 100, 100, 100], TO_100);
  expect(low / 100).toBeCloseTo(wilsonInterval(3, 200).low, 7);
  expect(high / 100).toBeCloseTo(wilsonInterval(3, 200).high, 7);
});

test('a constant has a narrow interval, which is one-sided at a bound', () => {
  const unseen = wilsonInterval(0, 1000).high;
  const always = (value, bounds) => intervalOf(new Array(1000).fill(value), bounds);
  expect(always(100, TO_100)).toEqual({ value: 100, low: expect.closeTo(100 - 100 * unseen, 6), high: 100 });
  expect(always(0, NOT_NEGATIVE)).toEqual({ value: 0, low: 0, high: expect.closeTo(unseen, 4) });
  const { value, low, high } = always(3e-7);
  expect([value, low / value, high / value]).toEqual([
    3e-7,
    expect.closeTo(1 - unseen, 4),
    expect.closeTo(1 + unseen, 4),
  ]);
});

test('one run has an interval only within a known range', () => {
  expect(intervalOf([5], NOT_NEGATIVE)).toEqual({ value: 5, low: null, high: null });
  expect(intervalOf([100], TO_100).low).toBeCloseTo(100 * wilsonInterval(1, 1).low, 7);
});
