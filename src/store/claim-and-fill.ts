import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf, type Warn } from '../input/input-error.js';
import { CHECKPOINT_FILE, type Checkpoint, checkpointText, START, writeCheckpoint } from './checkpoint.js';
import { ChangedFile, extended, OF_NOTHING } from './checksum.js';
import { EFFECTS_HEADERS } from './effects-files.js';
import { FinishedFolder } from './finished-folder.js';
import {
  type ExistingResults,
  type FolderPlan,
  filesOf,
  inspectFolder,
  LEFTOVERS,
  subfoldersOf,
  unwritable,
  wouldReplace,
} from './folder-plan.js';
import { FRAMES_FILE } from './frames/file.js';
import { Journal } from './journal.js';
import { withLock } from './lock.js';
import {
  findManifest,
  isEdited,
  MANIFEST_FILE,
  type Manifest,
  REPORT_FILE,
  writeManifest,
} from './manifest.js';
import { RECORDS_FILE } from './scenario-record.js';
import { checkNoCopies } from './unfinished-folder.js';
import { noteOnOldFiles } from './upgrade/changes.js';
import { comparableWith } from './upgrade/manifest.js';
import { checkpointToResume, removeStaged } from './upgrade/resume.js';

const OUT_OF_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EIO'];

export interface FolderWork {
  /** Plays the rest of the job into the journal. */
  work(journal: Journal): Promise<void>;
  /** Gives the finished folder its page. The lock is still held, so that no other job's results get that page. */
  present?(finished: FinishedFolder): Promise<void>;
  readonly warn: Warn;
  readonly signal?: AbortSignal;
}

/** Claims the folder and has it filled, unless it is finished already. */
export async function fillFolder(plan: FolderPlan, folderWork: FolderWork): Promise<FinishedFolder> {
  const { folder } = plan;
  try {
    makeFolder(folder);
    return await withLock(folder, async () => {
      const finished = await keepOrWrite(plan, folderWork);
      await folderWork.present?.(finished);
      return finished;
    });
  } catch (cause) {
    if (!OUT_OF_ROOM.includes(codeOf(cause) ?? '')) throw cause;
    const remedy = 'Make room, then run the same command again: it resumes from where it was.';
    throw new Error(`${folder}: cannot write (${messageOf(cause)})\n${remedy}`, { cause });
  }
}

async function keepOrWrite(plan: FolderPlan, folderWork: FolderWork): Promise<FinishedFolder> {
  const { folder, manifest } = plan;
  // Whatever the caller found, another process may have had the lock until now.
  const found = inspectFolder(plan);
  const isFinished = found?.manifest.complete && !plan.overwrite;
  if (isFinished && !hasOtherGamesToWatch(found.manifest, manifest)) {
    return keepResults(plan, found.manifest, folderWork);
  }
  const checkpoint = isFinished
    ? await reopen(plan, found.manifest, folderWork)
    : found && (await resumeOrClear(plan, found, folderWork));
  await writeManifest(folder, manifest);
  return writeResults(plan, new Journal(folder, plan.job.headers, checkpoint), folderWork);
}

export function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw OUT_OF_ROOM.includes(codeOf(error) ?? '') ? error : unwritable(folder, error);
  }
}

async function resumeOrClear(
  plan: FolderPlan,
  found: ExistingResults,
  folderWork: FolderWork,
): Promise<Checkpoint | undefined> {
  const { folder, overwrite } = plan;
  const { warn, signal } = folderWork;
  checkNoCopies(folder, found.manifest);
  if (wouldReplace(plan, found)) await warnOfChanges(new FinishedFolder(folder, found.manifest), folderWork);
  else {
    try {
      const checkpoint = await checkpointToResume(plan, found.manifest, signal);
      if (checkpoint) return checkpoint;
      if (existsSync(join(folder, CHECKPOINT_FILE)))
        warn(`${folder}: its checkpoint cannot be used, so the job starts again`);
    } catch (error) {
      if (!(error instanceof ChangedFile && overwrite)) throw error;
      warn(`${error.message}, so the job starts again`);
    }
  }
  signal?.throwIfAborted();
  await removeResults(folder, found.manifest);
  return undefined;
}

async function warnOfChanges(old: FinishedFolder, { warn, signal }: FolderWork): Promise<void> {
  if (!old.manifest.complete || isEdited(old.manifest)) return;
  for (const name of old.manifest.files.filter((file) => existsSync(join(old.path, file)))) {
    await old.verified(name, signal).catch((error) => {
      if (!(error instanceof ChangedFile)) throw error;
      if (error.place.file === join(old.path, name))
        warn(`${error.message}, and --overwrite now replaces it`);
    });
  }
}

async function writeResults(
  { folder, manifest }: FolderPlan,
  journal: Journal,
  { work }: FolderWork,
): Promise<FinishedFolder> {
  try {
    await work(journal);
  } finally {
    await journal.close();
  }
  journal.publish();
  const finished = { ...manifest, complete: true, runs: journal.runs, checksums: journal.checksums };
  await writeManifest(folder, finished);
  removeScratch(folder);
  return new FinishedFolder(folder, finished);
}

/** A headline changes no run, but it does choose the games whose frames are stored. */
function hasOtherGamesToWatch(found: Manifest, wanted: Manifest): boolean {
  return (
    found.files.includes(FRAMES_FILE) && JSON.stringify(found.headline) !== JSON.stringify(wanted.headline)
  );
}

/** Takes a finished folder of `run` back to the end of its one round, so that the study writes again what follows it. */
async function reopen(
  { folder, job }: FolderPlan,
  found: Manifest,
  { signal }: FolderWork,
): Promise<Checkpoint> {
  const finished = new FinishedFolder(folder, found);
  for (const name of found.files) await finished.verified(name, signal);
  checkNoCopies(folder, found);
  const files = { ...found.checksums };
  for (const name of [FRAMES_FILE, ...Object.keys(EFFECTS_HEADERS)].filter((each) => each in files)) {
    files[name] = extended(OF_NOTHING, Buffer.from(job.headers[name]));
  }
  const runs = found.runs ?? 0;
  const rounds = [{ runs, recordBytes: files[RECORDS_FILE].bytes }];
  const checkpoint = { runs, files, position: { ...START, rounds } };
  await writeCheckpoint(folder, checkpointText(checkpoint));
  remove(folder, [REPORT_FILE]);
  return checkpoint;
}

/** Checks a finished folder, and updates what its hash leaves out: `expect` and `headline`, which show in the report, and the listings. */
async function keepResults(
  plan: FolderPlan,
  found: Manifest,
  { signal, warn }: FolderWork,
): Promise<FinishedFolder> {
  const { folder } = plan;
  const { expect, headline, listings } = comparableWith(found, plan.manifest);
  const kept = new FinishedFolder(folder, { ...found, expect, headline, listings });
  for (const name of found.files) await kept.verified(name, signal);
  removeScratch(folder);
  const hasChanged = (part: keyof Manifest): boolean =>
    JSON.stringify(found[part]) !== JSON.stringify(kept.manifest[part]);
  const note = noteOnOldFiles(found);
  if (note) warn(`${folder}: ${note}`);
  const hasOtherAnswer = hasChanged('expect') || hasChanged('headline');
  if (note || hasOtherAnswer) remove(folder, [REPORT_FILE]);
  if (hasOtherAnswer || hasChanged('listings')) await writeManifest(folder, kept.manifest);
  return kept;
}

/** Removes a folder's results, finished or not, and the folder too unless anything else is in it. */
export async function discardResults(folder: string): Promise<void> {
  const found = findManifest(folder);
  if (found) {
    await removeResults(folder, found);
    remove(folder, [MANIFEST_FILE]);
  }
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

/** Removes only what Formicary wrote, in an order that is safe to be killed in. */
async function removeResults(folder: string, found: Manifest): Promise<void> {
  removeScratch(folder);
  remove(folder, [REPORT_FILE]);
  await writeManifest(folder, { ...found, complete: false, runs: null, checksums: undefined });
  remove(folder, filesOf(found));
  for (const path of subfoldersOf(found).map((name) => join(folder, name))) {
    if (existsSync(path) && readdirSync(path).length === 0) rmdirSync(path);
  }
}

function removeScratch(folder: string): void {
  removeStaged(folder);
  remove(folder, [CHECKPOINT_FILE, ...LEFTOVERS]);
}

function remove(folder: string, names: readonly string[]): void {
  for (const name of names) rmSync(join(folder, name), { force: true });
}
