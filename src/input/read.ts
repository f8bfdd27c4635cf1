import { closeSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { codeOf, InputError, messageOf } from './input-error.js';
import { isUndecodable, type TextFile } from './text-file.js';
import { inBytes } from './words.js';

/** Reads in pieces, since a pipe or a device has no size to check beforehand. */
export function readTextFile(path: string, maxBytes: number): TextFile {
  const collector = new TextCollector(path, maxBytes);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    for (let full = true; full; ) {
      const piece = Buffer.allocUnsafe(collector.bytes + 1024);
      const length = readSync(descriptor, piece);
      collector.add(piece.subarray(0, length));
      full = length > 0;
    }
  } catch (error) {
    throw error instanceof InputError ? error : unreadable(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  return collector.decode();
}

export async function readStandardInput(maxBytes: number): Promise<TextFile> {
  const collector = new TextCollector('standard input', maxBytes);
  for await (const piece of process.stdin) collector.add(piece);
  return collector.decode();
}

/** Holds text that a program hands over to the same limit as a file. */
export function withinLimit(file: TextFile, maxBytes: number): TextFile {
  if (Buffer.byteLength(file.text) > maxBytes) throw tooLarge(file.name, maxBytes);
  return file;
}

class TextCollector {
  bytes = 0;
  private readonly pieces: Buffer[] = [];

  constructor(
    private readonly name: string,
    private readonly maxBytes: number,
  ) {}

  add(piece: Buffer): void {
    this.pieces.push(piece);
    this.bytes += piece.length;
    if (this.bytes > this.maxBytes) throw tooLarge(this.name, this.maxBytes);
  }

  decode(): TextFile {
    return { name: this.name, text: legacyHookDecode(Buffer.concat(this.pieces)) };
  }
}

function tooLarge(file: string, maxBytes: number): InputError {
  return new InputError(`is larger than the limit of ${inBytes(maxBytes)}`, {
    file,
    hint: 'Check that this is the file you meant.',
  });
}

export function unreadable(file: string, error: unknown): InputError {
  switch (codeOf(error)) {
    case 'ENOENT':
      if (isUndecodable(file)) {
        return new InputError('its name is not valid UTF-8', { file, hint: 'Rename the file.' });
      }
      return new InputError('there is no such file', { file, hint: `Looked for ${resolve(file)}` });
    case 'EISDIR':
      return new InputError('is a folder, not a file', { file, hint: 'Name a file inside it.' });
    default:
      return new InputError(`cannot be read (${messageOf(error)})`, { file });
  }
}
