import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Excel's limit, and LibreOffice Calc's. The header is one of them. */
export const SPREADSHEET_ROWS = 1_048_576;

const NEWLINE = 10;

/** The folder's CSV files of which a spreadsheet would open only the start. */
export function tooLongForSpreadsheets(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.csv') && hasMoreLines(join(folder, name), SPREADSHEET_ROWS))
    .sort();
}

function hasMoreLines(file: string, most: number): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size <= most) return false;
  const buffer = Buffer.allocUnsafe(1 << 20);
  const descriptor = openSync(file, 'r');
  try {
    for (let lines = 0; lines <= most; ) {
      const piece = buffer.subarray(0, readSync(descriptor, buffer));
      if (piece.length === 0) return false;
      for (let at = piece.indexOf(NEWLINE); at >= 0; at = piece.indexOf(NEWLINE, at + 1)) lines++;
    }
    return true;
  } finally {
    closeSync(descriptor);
  }
}
