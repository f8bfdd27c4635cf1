import fc from 'fast-check';
import { expect, test } from 'vitest';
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
