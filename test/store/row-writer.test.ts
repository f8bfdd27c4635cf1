import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rounded } from '../../src/stats/measures.js';
import { csvLines, decimal } from '../../src/store/csv.js';
import { RowWriter } from '../../src/store/row-writer.js';

test("a measure's cell is whole or has six decimals, and is empty if unknown", () => {
  const millionths = fc.oneof(
    fc.integer(),
    fc.maxSafeInteger(),
    fc.integer().map((whole) => whole * 1e6),
    fc.constant(Number.NaN),
  );
  fc.assert(
    fc.property(fc.array(millionths, { minLength: 1 }), (scaled) => {
      const values = scaled.map((value) => value / 1e6);
      const row = new RowWriter();
      for (const value of values) row.anyNumber(value);
      row.endRow();
      const cells = values.map((value) =>
        Number.isNaN(value) ? '' : value.toFixed(Number.isInteger(value) ? 0 : 6),
      );
      expect(Buffer.from(row.bytes()).toString()).toBe(`${cells.join(',')}\n`);
    }),
  );
});

test('a small value keeps six significant digits, and reads back as it was summed', () => {
  const values = [1.23456789e-7, -0.000123456789, 0.0005, 0.00099999996, 0.00123456789, -1e-95].map(rounded);
  const row = new RowWriter();
  for (const value of values) row.anyNumber(value);
  row.endRow();
  const text = Buffer.from(row.bytes()).toString();
  expect(text).toBe('1.23457e-7,-0.000123457,0.000500,0.001000,0.001235,0\n');
  expect(text.split(',').map(Number)).toEqual(values);
});

test('a figure is written as `decimal` has it, also halfway between two millionths', () => {
  const halfway = fc.nat().map((millionths) => (millionths + 0.5) / 1e6);
  const figure = fc.oneof(fc.double(), fc.double({ min: 0, max: 2e6 }), halfway, fc.constant(null));
  fc.assert(
    fc.property(figure, (value) => {
      const row = new RowWriter();
      row.wholeNumber(1);
      row.decimal(value);
      row.endRow();
      expect(Buffer.from(row.bytes()).toString()).toBe(csvLines([[1, decimal(value)]]));
    }),
  );
});
