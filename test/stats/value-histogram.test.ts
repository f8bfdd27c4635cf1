import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rounded } from '../../src/stats/measures.js';
import { addHistograms, barsOf, histogramOf, typicalRun } from '../../src/stats/value-histogram.js';

const of = (values, firstRun = 1) =>
  histogramOf(
    Float64Array.from(values),
    Int32Array.from(values, (_, slot) => 1000 + firstRun + slot),
    firstRun,
  );

const anyValue = fc.oneof(
  fc.integer({ min: -3, max: 120 }),
  fc.integer({ min: -50, max: 50 }).map((tenths) => tenths / 10),
  fc.double({ min: -1e89, max: 1e89, noNaN: true }).map(rounded),
  fc.constant(Number.NaN),
);
const lists = fc.oneof(
  fc.array(anyValue, { maxLength: 60 }),
  fc.array(
    fc.nat(300).map((step) => rounded(1e9 + step / 1000)),
    { maxLength: 60 },
  ),
  fc.array(
    fc.nat(1000).map((step) => step / 100),
    { maxLength: 300, size: 'max' },
  ),
);

test('a histogram is the same however its runs are cut into batches', () => {
  fc.assert(
    fc.property(lists, fc.integer({ min: 1, max: 9 }), (values, size) => {
      let sum = null;
      for (let first = 0; first < values.length; first += size)
        sum = JSON.parse(
          JSON.stringify(addHistograms(sum, of(values.slice(first, first + size), first + 1))),
        );
      expect(JSON.stringify(sum)).toBe(JSON.stringify(of(values)));
    }),
    { numRuns: 300 },
  );
});

test('each bar counts the values between its ends, and every known value is in one', () => {
  fc.assert(
    fc.property(lists, (values) => {
      const known = values.filter((value) => !Number.isNaN(value));
      const bars = known.length > 0 ? barsOf(of(values)) : [];
      for (const [from, to, runs] of bars)
        expect(known.filter((value) => value >= from && value < to)).toHaveLength(runs);
      expect(bars.reduce((sum, [, , runs]) => sum + runs, 0)).toBe(known.length);
    }),
    { numRuns: 300 },
  );
});

test('it keeps at most 100 bins, and the first of the lowest, the highest and the typical runs', () => {
  const values = Array.from({ length: 20_000 }, (_, slot) => ((slot * 7919) % 10_000) / 100);
  const histogram = of(values);
  expect(histogram.bins).toHaveLength(100);
  expect(histogram.lowest).toEqual({ run: 1, turns: 1001, value: 0 });
  expect(histogram.highest).toMatchObject({ run: values.indexOf(99.99) + 1, value: 99.99 });
  expect(typicalRun(histogram).run).toBe(values.findIndex((value) => Math.floor(value) === 49) + 1);
});

test('whole values get bars at least 1 wide, and 0.3 is in the bar that starts at 0.3', () => {
  expect(barsOf(of([0, 1, 1, 3]))).toEqual([
    [0, 1, 1],
    [1, 2, 2],
    [3, 4, 1],
  ]);
  expect(barsOf(of([0, 0.3, 0.99]))[1]).toEqual([0.3, 0.4, 1]);
});
