import { rename, writeFile } from 'node:fs/promises';

/** A file carries this until it is whole, so that nobody takes part of it for all of it. */
export const UNFINISHED_SUFFIX = '.partial';

/** Leaves the old file or the new one, whenever the process dies. */
export async function writeAtomically(path: string, text: string): Promise<void> {
  await writeFile(path + UNFINISHED_SUFFIX, text, { flush: true });
  await rename(path + UNFINISHED_SUFFIX, path);
}
