import { createReadStream } from 'node:fs';
import { crc32 } from 'node:zlib';
import { InputError } from '../input/input-error.js';

const CHUNK_BYTES = 1 << 20;

/** Of a file, or of its first `bytes`. */
export interface Checksum {
  readonly bytes: number;
  readonly crc32: number;
}

export const OF_NOTHING: Checksum = { bytes: 0, crc32: 0 };

export function extended(checksum: Checksum, more: Uint8Array): Checksum {
  // Node takes an empty buffer for a request to start afresh.
  if (more.length === 0) return checksum;
  return { bytes: checksum.bytes + more.length, crc32: crc32(more, checksum.crc32) };
}

export function isSameChecksum(a: Checksum, b: Checksum | undefined): boolean {
  return a.bytes === b?.bytes && a.crc32 === b.crc32;
}

export async function checksumOf(
  path: string,
  mostBytes = Infinity,
  signal?: AbortSignal,
): Promise<Checksum> {
  let checksum = OF_NOTHING;
  for await (const chunk of chunksOf(path, 0, mostBytes)) {
    signal?.throwIfAborted();
    checksum = extended(checksum, chunk);
  }
  return checksum;
}

/** The bytes from `start` up to, but not including, `end`. */
export async function* chunksOf(path: string, start: number, end: number): AsyncGenerator<Buffer> {
  if (end <= start) return;
  yield* createReadStream(path, { start, end: end - 1, highWaterMark: Math.min(CHUNK_BYTES, end - start) });
}

/** A file of a results folder that is not as Formicary wrote it. */
export class ChangedFile extends InputError {
  constructor(file: string, problem = 'has been changed since it was written') {
    super(problem, {
      file,
      hint:
        'Put the original back if you have it. Otherwise copy this one elsewhere if you want to keep it, ' +
        'and run the command that made the folder again with --overwrite, which plays it anew.',
    });
  }
}
