import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../input/input-error.js';
import { type Checkpoint, readCheckpoint } from './checkpoint.js';
import { ChangedFile, checksumOf, isSameChecksum } from './checksum.js';
import { UNFINISHED_SUFFIX } from './write-whole.js';

/** Where an unfinished folder has a file. It has its final name if the process died while publishing. */
export function unfinishedPath(folder: string, name: string): string {
  const [final, partial] = [join(folder, name), join(folder, name + UNFINISHED_SUFFIX)];
  if (!existsSync(final)) {
    if (existsSync(partial)) return partial;
    throw new ChangedFile(partial, 'is missing');
  }
  if (!existsSync(partial)) return final;
  throw new InputError(
    `is not Formicary's, and would be replaced when ${name + UNFINISHED_SUFFIX} is finished`,
    {
      file: final,
      hint: 'Move it elsewhere, and run the same command again.',
    },
  );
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
