import { accessSync, constants, existsSync, readdirSync, statfsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Expectation } from '../experiment/experiment.js';
import { isClutter } from '../input/find-files.js';
import { InputError, messageOf } from '../input/input-error.js';
import { inBytes, quoted } from '../input/words.js';
import { FORMAT_VERSION, PRODUCT_VERSION, RESULTS_VERSION } from '../versions.js';
import { CHECKPOINT_FILE } from './journal.js';
import { findManifest, hashOf, type Kind, MANIFEST_FILE, type Manifest, REPORT_FILE } from './manifest.js';
import { UNFINISHED_SUFFIX } from './write-whole.js';

const HASH_DIGITS = 10;
/** What a process leaves if it is killed in the middle of writing one of them. */
export const LEFTOVERS = [MANIFEST_FILE, CHECKPOINT_FILE, REPORT_FILE].map(
  (name) => name + UNFINISHED_SUFFIX,
);

export interface FolderJob {
  readonly kind: Kind;
  readonly name: string;
  /** All that decides the results, as plain JSON. */
  readonly experiment: unknown;
  readonly expect?: readonly Expectation[];
  /** The files to write, each with its first line. */
  readonly headers: Readonly<Record<string, string>>;
  readonly leastBytes?: number;
}

export interface FolderPlan {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly job: FolderJob;
  readonly overwrite: boolean;
}

export function planFolder(
  job: FolderJob,
  { out, overwrite = false }: { out?: string; overwrite?: boolean },
): FolderPlan {
  if (out === '') throw new InputError('the name of the results folder is empty');
  const { kind, name, experiment, expect = [], headers } = job;
  const hash = hashOf({ results_version: RESULTS_VERSION, kind, experiment });
  const manifest: Manifest = {
    product: 'formicary',
    format_version: FORMAT_VERSION,
    results_version: RESULTS_VERSION,
    product_version: PRODUCT_VERSION,
    kind,
    name,
    hash,
    complete: false,
    runs: null,
    files: Object.keys(headers),
    expect,
    experiment,
  };
  return {
    folder: out ?? join('results', `${name}-${hash.slice(0, HASH_DIGITS)}`),
    manifest,
    job,
    overwrite,
  };
}

/** Returns the manifest of the results that the folder holds. Throws if the job may not or cannot be written there. */
export function inspectFolder(plan: FolderPlan): Manifest | undefined {
  const { folder, manifest, overwrite } = plan;
  const refuse = (problem: string, hint: string): InputError =>
    new InputError(problem, { file: folder, hint });
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw refuse('is a file', 'Name a folder with --out.');
  }
  const names = existsSync(folder)
    ? readdirSync(folder).filter((name) => !LEFTOVERS.includes(name) && !isClutter(name))
    : [];
  const found = findManifest(folder);
  const foreign = found
    ? manifest.files.find((name) => names.includes(name) && !found.files.includes(name))
    : names[0];
  if (found && !overwrite && (found.hash !== manifest.hash || hashOf(found) !== found.hash)) {
    const isSameSettings = found.hash === hashOf({ ...manifest, results_version: found.results_version });
    throw refuse(
      isSameSettings && found.results_version !== manifest.results_version
        ? `holds results of version ${found.results_version}, and this Formicary gives version ${RESULTS_VERSION}`
        : 'holds the results of another experiment (a changed board or species file makes it another)',
      'Choose another folder with --out, or replace these results with --overwrite.',
    );
  }
  if (foreign !== undefined) {
    throw refuse(
      `holds files that are not Formicary's, such as ${quoted(foreign)}`,
      'Choose a new or empty folder with --out.',
    );
  }
  if (overwrite || !found?.complete) checkDisk(plan, found);
  return found;
}

/** An unfinished start on this very job is no obstacle, so the same command goes on even with --overwrite. */
export function wouldReplace({ overwrite, manifest }: FolderPlan, found: Manifest): boolean {
  return overwrite && (found.complete || found.hash !== manifest.hash);
}

export function filesOf({ files }: Manifest): string[] {
  return files.flatMap((name) => [name, name + UNFINISHED_SUFFIX]);
}

function checkDisk({ folder, job: { leastBytes = 0 } }: FolderPlan, found: Manifest | undefined): void {
  let existing = resolve(folder);
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    accessSync(`${existing}/`, constants.W_OK);
  } catch (error) {
    throw unwritable(folder, error);
  }
  const { bavail, bsize } = statfsSync(existing);
  const sizes = (found ? filesOf(found) : []).map(
    (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0,
  );
  const room = sizes.reduce((sum, size) => sum + size, bavail * bsize);
  if (leastBytes <= room) return;
  throw new InputError(
    `the results would take at least ${inBytes(leastBytes)}, and the disk has room for ${inBytes(room)}`,
    {
      file: folder,
      hint: 'Write less with `output: { runs: false, curve_every: 10 }`, or choose another disk with --out.',
    },
  );
}

export function unwritable(folder: string, cause: unknown): InputError {
  return new InputError(`cannot be written (${messageOf(cause)})`, {
    file: folder,
    hint: 'Choose another folder with --out.',
  });
}
