import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../input/input-error.js';
import { UNFINISHED_SUFFIX } from './atomic-write.js';
import { type Checkpoint, readCheckpoint } from './checkpoint.js';
import { ChangedFile, checksumOf, isSameChecksum } from './checksum.js';
import type { Manifest } from './manifest.js';

/** Where an unfinished folder has a file. It has its final name if the process died while publishing. */
export function unfinishedPath(folder: string, name: string): string {
  const [final, partial] = [join(folder, name), join(folder, name + UNFINISHED_SUFFIX)];
  if (existsSync(partial)) return partial;
  if (existsSync(final)) return final;
  throw new ChangedFile(partial, 'is missing');
}

/** Formicary never leaves a file under both of its names, so one of such a pair is a user's copy. */
export function checkNoCopies(folder: string, { files, complete }: Manifest): void {
  for (const name of files) {
    const names = [name, name + UNFINISHED_SUFFIX];
    if (!names.every((each) => existsSync(join(folder, each)))) continue;
    throw new InputError("is not Formicary's, and would be replaced", {
      file: join(folder, names[complete ? 1 : 0]),
      hint: 'Move it elsewhere, and run the same command again.',
    });
  }
}

/** The checkpoint to resume from, if there is one. Throws if a file is not as the checkpoint says. */
export async function verifiedCheckpoint(
  folder: string,
  signal?: AbortSignal,
): Promise<Checkpoint | undefined> {
  const checkpoint = readCheckpoint(folder);
  for (const [name, expected] of Object.entries(checkpoint?.files ?? {})) {
    const path = unfinishedPath(folder, name);
    if (!isSameChecksum(await checksumOf(path, expected.bytes, signal), expected))
      throw new ChangedFile(path);
  }
  return checkpoint;
}
