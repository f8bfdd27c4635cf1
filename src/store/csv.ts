import { stringify } from 'csv-stringify/sync';
import type { Estimate } from '../stats/intervals.js';
import { isBuiltIn, rounded, SMALL } from '../stats/measures.js';

/** A number is written as it is, so fractions go through `decimal`. Null is an unknown value. */
export type Cell = string | number | boolean | null | { readonly negative: string };

export function csvLines(rows: readonly (readonly Cell[])[]): string {
  return stringify(rows as Cell[][], {
    // Users' text that starts like a formula gets a ' in front, so that a spreadsheet shows it as text.
    escape_formulas: true,
    cast: {
      boolean: String,
      object: ({ negative }) => ({ value: String(negative), escape_formulas: false }),
    },
  });
}

/** Some cells of a row, without its line break. */
export function csvCells(cells: readonly Cell[]): string {
  return csvLines([cells]).slice(0, -1);
}

export function decimal(value: number | null): Cell {
  if (value === null) return null;
  const text = Math.abs(value).toFixed(6);
  return value < 0 && Number(text) > 0 ? { negative: `-${text}` } : text;
}

/** As `decimal`, but a small figure of a user's measure keeps six significant digits. */
export function decimalIn(measure: string): (value: number | null) => Cell {
  return isBuiltIn(measure) ? decimal : ownDecimal;
}

export function ownDecimal(value: number | null): Cell {
  if (value === null || Math.abs(value) >= SMALL) return decimal(value);
  const text = smallText(rounded(value));
  return text.startsWith('-') ? { negative: text } : text;
}

/** Of a small value that has been rounded. It has six decimals like any other, unless they would not hold it. */
export function smallText(value: number): string {
  const text = value.toFixed(6);
  return Number(text) === value ? text : String(value);
}

/** The first line of a file whose rows start with a scenario and its swept values. */
export function scenarioHeader(
  sweep: readonly { readonly key: string }[],
  columns: readonly string[],
): string {
  return csvLines([['scenario', ...sweep.map(({ key }) => key), ...columns]]);
}

export function estimateColumns(name: string): string[] {
  return [name, `${name}_low`, `${name}_high`];
}

export function estimateCells({ value, low, high }: Estimate): Cell[] {
  return [decimal(value), decimal(low), decimal(high)];
}
