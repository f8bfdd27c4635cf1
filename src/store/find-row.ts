import { createReadStream } from 'node:fs';

const LINE_FEED = '\n';
const CHUNK_BYTES = 1 << 20;

/**
 * The first `length` bytes of the row that starts with `key`, or undefined if no row does.
 * A search of the bytes, since parsing a billion rows to find one would take an hour.
 */
export async function findRow(path: string, key: string, length: number): Promise<Buffer | undefined> {
  const needle = Buffer.from(LINE_FEED + key);
  let window = Buffer.alloc(0);
  let start = -1;
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    window = Buffer.concat([window.subarray(start < 0 ? -needle.length : start), chunk]);
    start = window.indexOf(needle);
    if (start >= 0 && window.length > start + length) break;
  }
  return start < 0 ? undefined : window.subarray(start + 1, start + 1 + length);
}
