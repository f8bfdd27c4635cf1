import { accessSync, constants, existsSync, lstatSync, readdirSync, statfsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Listing } from '../experiment/program-listing.js';
import type { Expectation, FigureKey } from '../experiment/spec.js';
import { codeIn, withoutBundles } from '../experiment/user-modules.js';
import type { Code } from '../games/game.js';
import { isClutter } from '../input/find-files.js';
import { InputError, messageOf } from '../input/input-error.js';
import { inBytes, quoted, visible } from '../input/words.js';
import { FORMAT_VERSION, PRODUCT_VERSION, RESULTS_VERSION } from '../versions.js';
import { UNFINISHED_SUFFIX } from './atomic-write.js';
import { CHECKPOINT_FILE } from './checkpoint.js';
import { ANSWER_FILE, CODE_FILE, editedManifest } from './finished-folder.js';
import { FRAMES_FILE } from './frames/file.js';
import { jsonLine } from './json-lines.js';
import {
  findManifest,
  hashOf,
  isEdited,
  MANIFEST_FILE,
  type Manifest,
  REPORT_FILE,
  type Subject,
} from './manifest.js';
import { checkInputsAreSafe } from './protect-inputs.js';
import { RECORDS_FILE } from './scenario-record.js';
import { whyOutdated } from './upgrade/changes.js';
import { comparableWith } from './upgrade/manifest.js';

const HASH_DIGITS = 10;
/** What a process leaves if it is killed in the middle of writing one of them. */
export const LEFTOVERS = [MANIFEST_FILE, CHECKPOINT_FILE, REPORT_FILE].map(
  (name) => name + UNFINISHED_SUFFIX,
);

/** What a study will put in its folder. */
export interface FolderJob extends Subject {
  readonly name: string;
  readonly expect?: readonly Expectation[];
  readonly headline?: FigureKey;
  readonly speciesFiles?: Readonly<Record<string, string>>;
  readonly listings?: readonly Listing[];
  /** Those that it plays beside the experiment's. Its `study` names them, without their bundles. */
  readonly modules?: readonly Code[];
  /** The files to write, each with its first line. */
  readonly headers: Readonly<Record<string, string>>;
  /** The files and results folders that the job reads, and so must leave alone. */
  readonly inputs: readonly string[];
  readonly leastBytes?: number;
  /** For files whose size only play can tell. The sample is taken only if the most would not fit. */
  readonly sizeByPlay?: {
    readonly mostBytes: number;
    sample(options: { turnSeconds?: number }): Promise<number>;
  };
}

export interface FolderOptions {
  readonly out?: string;
  readonly overwrite?: boolean;
  /** What the user typed, for messages that say what to type next. */
  readonly command?: string;
}

export interface FolderPlan extends Omit<FolderOptions, 'out'> {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly job: FolderJob;
}

/** What a folder holds already. */
export interface ExistingResults {
  readonly manifest: Manifest;
  /** Whether these are the job's own results, finished or not. */
  readonly isSameJob: boolean;
}

export function planFolder(job: FolderJob, { out, overwrite, command }: FolderOptions): FolderPlan {
  if (out === '') throw new InputError('the name of the results folder is empty');
  const { kind, name, study, expect = [] } = job;
  const experiment = job.experiment && withoutBundles(job.experiment);
  const modules = [...(job.experiment ? codeIn(job.experiment) : []), ...(job.modules ?? [])];
  const bundles = modules.map(({ digest, bundle }) => [digest, bundle]);
  const headers = {
    ...job.headers,
    [RECORDS_FILE]: '',
    ...(kind !== 'run' && { [ANSWER_FILE]: '' }),
    ...(bundles.length > 0 && { [CODE_FILE]: jsonLine(Object.fromEntries(bundles)), [FRAMES_FILE]: '' }),
  };
  const hash = hashOf(RESULTS_VERSION, { kind, experiment, study });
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
    checksums: undefined,
    expect,
    headline: job.headline,
    species_files: job.speciesFiles,
    study,
    experiment,
    listings: job.listings?.length ? job.listings : undefined,
  };
  const folder = out ?? join('results', `${name}-${hash.slice(0, HASH_DIGITS)}`);
  return { folder, manifest, job: { ...job, headers }, overwrite, command };
}

/** Throws if the job may not or cannot be written to its folder. It changes nothing. */
export function inspectFolder(plan: FolderPlan): ExistingResults | undefined {
  const { folder, manifest, job, overwrite } = plan;
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new InputError('is a file', { file: folder, hint: 'Name a folder with --out.' });
  }
  const held = findManifest(folder);
  const ours = [
    MANIFEST_FILE,
    CHECKPOINT_FILE,
    REPORT_FILE,
    ...filesOf(manifest),
    ...(held ? filesOf(held) : []),
  ];
  checkInputsAreSafe(job.inputs, folder, ours);
  const obstacle = held && obstacleIn(plan, held);
  if (obstacle && !overwrite) throw obstacle;
  const isKept = held?.complete && !overwrite;
  const foreign = isKept ? undefined : foreignFile(plan, held);
  if (foreign !== undefined) {
    throw new InputError(`holds files that are not Formicary's, such as ${quoted(foreign)}`, {
      file: folder,
      hint: 'Choose a new or empty folder with --out.',
    });
  }
  if (!isKept) checkDisk(plan, held);
  return held && { manifest: held, isSameJob: !obstacle };
}

/** Unfinished results of the same job are resumed, even with --overwrite. */
export function wouldReplace(
  { overwrite = false }: FolderPlan,
  { manifest, isSameJob }: ExistingResults,
): boolean {
  return overwrite && (manifest.complete || !isSameJob);
}

export function filesOf({ files }: Manifest): string[] {
  return files.flatMap((name) => [name, name + UNFINISHED_SUFFIX]);
}

export function subfoldersOf({ files }: Manifest): string[] {
  return [...new Set(files.map(dirname))].filter((name) => name !== '.');
}

/** Why the results that are there are not this job's, if they are not. */
function obstacleIn({ folder, manifest, command }: FolderPlan, held: Manifest): InputError | undefined {
  if (isEdited(held)) return editedManifest(folder);
  const subject = comparableWith(held, manifest);
  const isSame = (part: keyof Subject): boolean =>
    JSON.stringify(held[part]) === JSON.stringify(subject[part]);
  const outdated = isSame('kind') && whyOutdated(held);
  if (outdated) {
    const choose = held.complete
      ? 'Choose'
      : `Finish it with Formicary ${visible(held.product_version)}, choose`;
    return new InputError(`${outdated}, so it is left untouched`, {
      file: folder,
      hint: `${choose} another folder with --out, or replace these results and start again with ${command ? `\n  ${command} ` : ''}--overwrite`,
    });
  }
  if (isSame('kind') && isSame('experiment') && isSame('study')) return undefined;
  return new InputError(
    'holds the results of another experiment (a changed board, species or module makes it another)',
    {
      file: folder,
      hint: 'Choose another folder with --out, or replace these results with --overwrite.',
    },
  );
}

/** A user's file that is in the way: any, in a folder without results, and otherwise one that the job would write over. */
function foreignFile({ folder, manifest }: FolderPlan, held: Manifest | undefined): string | undefined {
  if (!existsSync(folder)) return undefined;
  if (!held) return readdirSync(folder).find((name) => !LEFTOVERS.includes(name) && !isClutter(name));
  // A link counts too: in place of a subfolder, it would lead writing and removing out of the folder.
  const isNoFolder = (name: string): boolean =>
    lstatSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory() === false;
  const isOthers = (name: string): boolean => !held.files.includes(name) && existsSync(join(folder, name));
  return [...subfoldersOf(manifest), ...subfoldersOf(held)].find(isNoFolder) ?? manifest.files.find(isOthers);
}

function checkDisk({ folder, job: { leastBytes = 0 } }: FolderPlan, found: Manifest | undefined): void {
  const room = roomIn(folder, found);
  if (leastBytes <= room) return;
  throw new InputError(
    `the results would take at least ${inBytes(leastBytes)}, and the disk has room for ${inBytes(room)}`,
    {
      file: folder,
      hint: 'Write less with `output: { runs: false, curve_every: 10 }`, or choose another disk with --out.',
    },
  );
}

export async function checkDiskByPlay(
  { folder, job: { leastBytes = 0, sizeByPlay } }: FolderPlan,
  found: Manifest | undefined,
  options: { turnSeconds?: number },
): Promise<void> {
  if (!sizeByPlay) return;
  const room = roomIn(folder, found);
  const bytes = leastBytes + sizeByPlay.mostBytes > room ? await sizeByPlay.sample(options) : 0;
  if (bytes <= room) return;
  throw new InputError(
    `with their series and maps, the results would take about ${inBytes(bytes)}, and the disk has room for ${inBytes(room)}`,
    {
      file: folder,
      hint: 'Keep fewer turns with `output: { curve_every: 10 }`, use fewer series, maps or scenarios, or choose another disk with --out.',
    },
  );
}

/** With what the folder's own files take. */
function roomIn(folder: string, found: Manifest | undefined): number {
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
  return sizes.reduce((sum, size) => sum + size, bavail * bsize);
}

export function unwritable(folder: string, cause: unknown): InputError {
  return new InputError(`cannot be written (${messageOf(cause)})`, {
    file: folder,
    hint: 'Choose another folder with --out.',
  });
}
