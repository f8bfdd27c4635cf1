import { expect, test } from 'vitest';
import { addExactly } from '../../src/stats/exact-sum.js';
import { standardDeviation, studentMargin, wilsonInterval } from '../../src/stats/intervals.js';

const sampleOf = (values) => ({
  size: values.length,
  sum: values.reduce((sum, value) => sum + value, 0),
  squares: values.reduce((sum, value) => sum + value * value, 0),
});

// Each bound solves |rate − p| = z √(p (1 − p) / n), which is Wilson's definition.
test.each([
  [81, 263],
  [15, 148],
  [1, 29],
  [1, 2],
  [500_000_000, 1_000_000_000],
])('the Wilson bounds of %i in %i', (successes, runs) => {
  const { value, low, high } = wilsonInterval(successes, runs);
  const score = (bound) => (value - bound) / Math.sqrt((bound * (1 - bound)) / runs);
  expect(score(low)).toBeCloseTo(1.959964, 5);
  expect(score(high)).toBeCloseTo(-1.959964, 5);
});

test('Wilson at 0%, at 100%, for one run and for none', () => {
  expect(wilsonInterval(0, 20)).toEqual({ value: 0, low: 0, high: expect.closeTo(0.161125, 6) });
  expect(wilsonInterval(20, 20)).toEqual({ value: 1, low: expect.closeTo(0.838875, 6), high: 1 });
  expect(wilsonInterval(1, 1)).toEqual({ value: 1, low: expect.closeTo(0.206549, 6), high: 1 });
  expect(wilsonInterval(0, 0)).toEqual({ value: null, low: null, high: null });
});

test.each([
  [30, 2.04523],
  [100, 1.984217],
  [1e9, 1.959964],
])("Student's quantile for %i values is %f", (size, quantile) => {
  const sample = { size, sum: size / 2, squares: size / 2 };
  expect((studentMargin(sample) * Math.sqrt(size)) / standardDeviation(sample)).toBeCloseTo(quantile, 5);
});

test('one value has no standard deviation', () => {
  expect(standardDeviation(sampleOf([7]))).toBeNull();
  expect(standardDeviation(sampleOf([2, 4, 4, 4, 5, 5, 7, 9]))).toBeCloseTo(Math.sqrt(32 / 7), 12);
});

test('sums of squares stay exact past 2⁵³', () => {
  // Half a million each of 999,999 and 1,000,001.
  let squares = 0;
  for (let batch = 0; batch < 1000; batch++) {
    squares = addExactly(squares, 500 * (999_999 ** 2 + 1_000_001 ** 2));
  }
  expect(squares).toBe('1000000000001000000');
  expect(standardDeviation({ size: 1e6, sum: 1e12, squares })).toBeCloseTo(1.0000005, 9);
});
