import { createReadStream } from 'node:fs';

const CHUNK_BYTES = 1 << 20;

/**
 * Where the rows that begin with these keys start, in bytes. The keys must be in the file's order, and the list
 * stops at the first that is missing. It searches the bytes, since parsing a billion rows would take an hour.
 */
export async function findRows(path: string, keys: readonly string[]): Promise<number[]> {
  const needles = keys.map((key) => Buffer.from(`\n${key}`));
  const offsets: number[] = [];
  let window = Buffer.alloc(0);
  let bytesRead = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    if (offsets.length === keys.length) break;
    window = Buffer.concat([window.subarray(-needles[offsets.length].length), chunk]);
    bytesRead += chunk.length;
    while (offsets.length < keys.length) {
      const found = window.indexOf(needles[offsets.length]);
      if (found < 0) break;
      window = window.subarray(found + 1);
      offsets.push(bytesRead - window.length);
    }
  }
  return offsets;
}
