import { stringify } from 'csv-stringify/sync';
import type { Estimate } from '../stats/intervals.js';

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

export function wholeOrDecimal(value: number | null): Cell {
  return Number.isInteger(value) ? value : decimal(value);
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
