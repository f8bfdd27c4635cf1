import { closeSync, openSync, readSync } from 'node:fs';
import { ChangedFile, chunksOf } from './checksum.js';
import { blockEnds } from './row-scanner.js';

const LINE_FEED = 0x0a;

export function jsonLine(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}

/** One at a time, so that memory does not grow with the file. */
export async function* readJsonLines<Value>(path: string, start = 0, end = Infinity): AsyncGenerator<Value> {
  let pieces: Buffer[] = [];
  for await (const chunk of chunksOf(path, start, end)) {
    let from = 0;
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, from)) {
      yield parse(path, Buffer.concat([...pieces, chunk.subarray(from, at)]));
      [pieces, from] = [[], at + 1];
    }
    pieces.push(chunk.subarray(from));
  }
}

/** Returns a function that reads any of the file's lines by its number, from 1. */
export async function indexJsonLines<Value>(
  path: string,
  lines: number,
): Promise<(line: number) => Promise<Value>> {
  const ends = await blockEnds(path, new Array<number>(lines).fill(1));
  if (ends.length < lines) throw new ChangedFile(path);
  return async (line) => parse(path, bytesBetween(path, ends[line - 2] ?? 0, ends[line - 1]));
}

/** A page reads thousands of lines one by one, and a stream for each would cost more than the line. */
function bytesBetween(path: string, start: number, end: number): Buffer {
  const bytes = Buffer.alloc(end - start);
  const descriptor = openSync(path, 'r');
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, { position: start }));
  } finally {
    closeSync(descriptor);
  }
}

function parse<Value>(path: string, bytes: Buffer): Value {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw new ChangedFile(path);
  }
}
