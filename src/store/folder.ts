import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../input/input-error.js';
import {
  type FolderPlan,
  filesOf,
  inspectFolder,
  LEFTOVERS,
  unwritable,
  wouldReplace,
} from './folder-plan.js';
import { CHECKPOINT_FILE, Journal } from './journal.js';
import { withLock } from './lock.js';
import { type Manifest, REPORT_FILE, resultsFile, writeManifest } from './manifest.js';

const OUT_OF_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EIO'];

/**
 * Claims the folder and has `work` complete its journal, unless the folder is finished already.
 * Returns how many runs that took.
 */
export async function fillFolder<State>(
  plan: FolderPlan,
  work: (journal: Journal<State>) => Promise<void>,
): Promise<number> {
  const { folder, manifest, overwrite } = plan;
  try {
    makeFolder(folder);
    return await withLock(folder, async () => {
      // Whatever the caller found, another process may have had the lock until now.
      const found = inspectFolder(plan);
      if (found?.complete && !overwrite) {
        await keepResults(plan, found);
        return 0;
      }
      if (found && wouldReplace(plan, found)) await removeResults(folder, found);
      await writeManifest(folder, manifest);
      return writeResults(plan, work);
    });
  } catch (cause) {
    if (!OUT_OF_ROOM.includes(codeOf(cause) ?? '')) throw cause;
    const remedy = 'Make room, then run the same command again: it goes on from where it was.';
    throw new Error(`${folder}: cannot write (${messageOf(cause)})\n${remedy}`, { cause });
  }
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw OUT_OF_ROOM.includes(codeOf(error) ?? '') ? error : unwritable(folder, error);
  }
}

async function writeResults<State>(
  { folder, manifest, job }: FolderPlan,
  work: (journal: Journal<State>) => Promise<void>,
): Promise<number> {
  const journal = new Journal<State>(folder, job.headers);
  const runsBefore = journal.runs;
  try {
    if (!journal.isConcluded) await work(journal);
  } finally {
    await journal.close();
  }
  journal.publish();
  await writeManifest(folder, { ...manifest, complete: true, runs: journal.runs });
  removeScratch(folder);
  return journal.runs - runsBefore;
}

/** Only `expect` can have changed, and it shows in the report. */
async function keepResults({ folder, manifest: { expect } }: FolderPlan, found: Manifest): Promise<void> {
  for (const name of found.files) resultsFile(folder, name);
  removeScratch(folder);
  if (JSON.stringify(found.expect) === JSON.stringify(expect)) return;
  remove(folder, [REPORT_FILE]);
  await writeManifest(folder, { ...found, expect });
}

/** Removes only what Formicary wrote, in an order that is safe to be killed in. */
async function removeResults(folder: string, found: Manifest): Promise<void> {
  removeScratch(folder);
  remove(folder, [REPORT_FILE]);
  await writeManifest(folder, { ...found, complete: false, runs: null });
  remove(folder, filesOf(found));
}

function removeScratch(folder: string): void {
  remove(folder, [CHECKPOINT_FILE, ...LEFTOVERS]);
}

function remove(folder: string, names: readonly string[]): void {
  for (const name of names) rmSync(join(folder, name), { force: true });
}
