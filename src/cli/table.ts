import stringWidth from 'string-width';
import { visible } from '../input/words.js';

/** The first row is the heading. A column of figures is aligned to the right. */
export function table(rows: readonly (readonly (string | number | boolean)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => visible(String(cell))));
  const columns = cells[0].map((_, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, stringWidth(row[column])), 0),
    isFigures: cells.slice(1).every((row) => /^([-+ ]*\d|-?$)/.test(row[column])),
  }));
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat(columns[column].width - stringWidth(cell));
    return columns[column].isFigures ? gap + cell : cell + gap;
  };
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
