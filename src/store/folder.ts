import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, InputError, messageOf } from '../input/input-error.js';
import { type FolderPlan, filesOf, inspectFolder, LEFTOVER } from './folder-plan.js';
import { CHECKPOINT_FILE, Journal } from './journal.js';
import { withLock } from './lock.js';
import { type Manifest, REPORT_FILE, resultsFile, writeManifest } from './manifest.js';

/**
 * Claims the folder and has `work` complete its journal, unless the folder is finished already.
 * Returns how many runs that took.
 */
export async function fillFolder<State>(
  plan: FolderPlan,
  work: (journal: Journal<State>) => Promise<void>,
): Promise<number> {
  const { folder, manifest } = plan;
  inspectFolder(plan);
  whenWritable(folder, () => mkdirSync(folder, { recursive: true }));
  return withLock(folder, async () => {
    const found = inspectFolder(plan);
    if (found?.complete && !plan.overwrite) {
      for (const name of found.files) resultsFile(folder, name);
      if (JSON.stringify(found.expect) !== JSON.stringify(manifest.expect)) {
        rmSync(join(folder, REPORT_FILE), { force: true });
        writeManifest(folder, { ...found, expect: manifest.expect });
      }
      removeScratch(folder);
      return 0;
    }
    whenWritable(folder, () => {
      if (found && plan.overwrite) removeResults(folder, found);
      writeManifest(folder, manifest);
    });
    return writeResults(plan, work).catch((error) => {
      throw explainWriteFailure(folder, error);
    });
  });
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
  writeManifest(folder, { ...manifest, complete: true, runs: journal.runs });
  removeScratch(folder);
  return journal.runs - runsBefore;
}

/** Removes only what Formicary wrote, in an order that is safe to be killed in. */
function removeResults(folder: string, found: Manifest): void {
  removeScratch(folder);
  writeManifest(folder, { ...found, complete: false, runs: null });
  for (const name of [REPORT_FILE, ...filesOf(found)]) rmSync(join(folder, name), { force: true });
}

function removeScratch(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (name === CHECKPOINT_FILE || LEFTOVER.test(name)) rmSync(join(folder, name));
  }
}

function whenWritable(folder: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    if (
      !['EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'EEXIST', 'ENOENT', 'ENAMETOOLONG'].includes(
        codeOf(error) ?? '',
      )
    ) {
      throw explainWriteFailure(folder, error);
    }
    throw new InputError(`cannot be written (${messageOf(error)})`, {
      file: folder,
      hint: 'Choose another folder with --out.',
    });
  }
}

function explainWriteFailure(folder: string, cause: unknown): unknown {
  if (!['ENOSPC', 'EDQUOT', 'EFBIG', 'EIO'].includes(codeOf(cause) ?? '')) return cause;
  return new Error(
    `${folder}: cannot write (${messageOf(cause)})\nMake room, then run the same command again: it goes on from where it was.`,
    { cause },
  );
}
