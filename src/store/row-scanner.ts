// Finding and copying rows by their bytes, since parsing a billion of them would take an hour.
import { chunksOf } from './checksum.js';

const LINE_FEED = 0x0a;
const QUOTE = 0x22;
const CSV_FILE = /\.csv(\.partial)?$/;

/** Finds where rows end, chunk after chunk. In a CSV file a quoted cell may hold line breaks. */
class RowEnds {
  private isQuoted = false;

  constructor(private readonly isCsv: boolean) {}

  /** The index after each row's line break. */
  in(chunk: Buffer): number[] {
    const ends: number[] = [];
    let quote = this.isCsv ? chunk.indexOf(QUOTE) : -1;
    for (let at = chunk.indexOf(LINE_FEED); ; at = chunk.indexOf(LINE_FEED, at + 1)) {
      for (; quote >= 0 && (quote < at || at < 0); quote = chunk.indexOf(QUOTE, quote + 1)) {
        this.isQuoted = !this.isQuoted;
      }
      if (at < 0) return ends;
      if (!this.isQuoted) ends.push(at + 1);
    }
  }
}

/**
 * Cuts a file into blocks of so many rows each, and returns where each block ends, in bytes.
 * The list stops short if the file does.
 */
export async function blockEnds(path: string, rowCounts: readonly number[]): Promise<number[]> {
  const rowEnds = new RowEnds(CSV_FILE.test(path));
  const ends: number[] = [];
  let [offset, rows] = [0, 0];
  for await (const chunk of chunksOf(path, 0, Infinity)) {
    for (const end of rowEnds.in(chunk)) {
      if (++rows < rowCounts[ends.length]) continue;
      if (ends.push(offset + end) === rowCounts.length) return ends;
      rows = 0;
    }
    offset += chunk.length;
  }
  return ends;
}

export async function countRows(path: string, bytes = Infinity): Promise<number> {
  const rowEnds = new RowEnds(CSV_FILE.test(path));
  let rows = 0;
  for await (const chunk of chunksOf(path, 0, bytes)) rows += rowEnds.in(chunk).length;
  return rows;
}

/** Whole rows of a CSV file, each of which starts with `oldPrefix`, with `prefix` in its place. */
export async function* withPrefix(
  chunks: AsyncIterable<Buffer>,
  oldPrefix: Uint8Array,
  prefix: Uint8Array,
): AsyncGenerator<Buffer> {
  const rowEnds = new RowEnds(true);
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([rest, chunk]);
    const ends = rowEnds.in(chunk);
    const rows = Buffer.allocUnsafe(bytes.length + ends.length * prefix.length);
    let [start, length] = [0, 0];
    for (const end of ends) {
      rows.set(prefix, length);
      length += prefix.length;
      length += bytes.copy(rows, length, start + oldPrefix.length, rest.length + end);
      start = rest.length + end;
    }
    rest = bytes.subarray(start);
    yield rows.subarray(0, length);
  }
}
