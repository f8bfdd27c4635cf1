import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNBOUNDED } from '../../src/stats/bounds.js';
import { exactSumOf, quotient, sumOfProducts } from '../../src/stats/exact-sum.js';
import { meanInterval } from '../../src/stats/means.js';
import { rounded } from '../../src/stats/measures.js';
import { addProducts, productsOf } from '../../src/stats/paired-means.js';
import { addSums } from '../../src/stats/sums.js';
import { sumsOfValues } from '../support/draws.js';

const known = fc
  .oneof(
    fc.integer({ min: -9, max: 9 }),
    fc
      .tuple(fc.integer(), fc.integer({ min: -100, max: 79 }))
      .map(([digits, power]) => Number(`${digits}e${power}`)),
  )
  .map(rounded);
const value = fc.oneof({ arbitrary: known, weight: 9 }, fc.constant(Number.NaN));
const throughJson = (data) => JSON.parse(JSON.stringify(data));

test('sums of values of any size are the same, however they are cut and ordered', () => {
  fc.assert(
    fc.property(fc.array(fc.array(value), { minLength: 1 }), (batches) => {
      const parts = batches.map((batch) => throughJson(sumsOfValues(batch)));
      const whole = JSON.stringify(sumsOfValues(batches.flat()));
      expect([parts, parts.toReversed()].map((order) => JSON.stringify(order.reduce(addSums)))).toEqual([
        whole,
        whole,
      ]);
    }),
  );
});

test('so are the products of pairs', () => {
  const of = (pairs) => productsOf(...[0, 1].map((side) => Float64Array.from(pairs, (pair) => pair[side])));
  fc.assert(
    fc.property(fc.array(fc.array(fc.tuple(value, value)), { minLength: 1 }), (batches) => {
      expect(batches.map((batch) => throughJson(of(batch))).reduce(addProducts)).toEqual(of(batches.flat()));
    }),
  );
});

test('a sum has the digits that the values print as', () => {
  expect(sumsOfValues([0.1, 0.2, 1.5e-20]).sum).toBe('300000000000000000015e-21');
  expect(sumsOfValues([0.5, 1.5]).sum).toBe(2);
});

test('the mean of equal values is that value', () => {
  fc.assert(
    fc.property(known, fc.integer({ min: 1, max: 50 }), (each, size) => {
      expect(quotient(sumsOfValues(new Array(size).fill(each)).sum, size)).toBe(each);
    }),
  );
});

test.each([-7, -80, 80])('an interval scales with its values, by 1e%d', (power) => {
  const values = [1, 2, 2, 3, 5, 8, 21];
  const [plain, scaled] = [0, power].map((exponent) =>
    meanInterval(sumsOfValues(values.map((digits) => Number(`${digits}e${exponent}`))), UNBOUNDED),
  );
  for (const part of ['value', 'low', 'high'])
    expect(scaled[part] / Number(`1e${power}`)).toBeCloseTo(plain[part], 9);
});

test('a sum of products of whole numbers is exact on both sides of 2⁵³', () => {
  const factor = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.integer({ min: 9e7, max: 1e8 }));
  fc.assert(
    fc.property(fc.array(fc.array(factor, { minLength: 1, maxLength: 3 }), { minLength: 1 }), (terms) => {
      const products = terms.map((factors) => factors.reduce((product, each) => product * BigInt(each), 1n));
      expect(sumOfProducts(...terms)).toBe(exactSumOf(products.reduce((sum, product) => sum + product)));
    }),
  );
});
