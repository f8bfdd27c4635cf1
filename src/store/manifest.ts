import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Listing } from '../experiment/program-listing.js';
import type { Expectation, ExperimentSpec, FigureKey } from '../experiment/spec.js';
import { codeOf, InputError } from '../input/input-error.js';
import { writeAtomically } from './atomic-write.js';
import type { Checksum } from './checksum.js';
import { asWritten, upgradeManifest } from './upgrade/manifest.js';

export const MANIFEST_FILE = 'manifest.json';
export const REPORT_FILE = 'report.html';

/** The command that wrote a folder. */
export type Kind = 'run' | 'compare' | 'tune' | 'tournament' | 'levels' | 'evolve';

/** All that decides a folder's results. */
export interface Subject {
  readonly kind: Kind;
  /** The experiment that was played or searched, if there is one. */
  readonly experiment?: ExperimentSpec;
  /** The study's own settings, such as its targets or its entrants. */
  readonly study?: object;
}

export interface Manifest extends Subject {
  readonly product: 'formicary';
  readonly format_version: number;
  readonly results_version: number;
  readonly product_version: string;
  readonly name: string;
  readonly hash: string;
  readonly complete: boolean;
  /** How many it holds, once it is complete. */
  readonly runs: number | null;
  /** What it holds beside the manifest and the report. */
  readonly files: readonly string[];
  /** Of those files, once it is complete. An old folder may have none. */
  readonly checksums?: Readonly<Record<string, Checksum>>;
  readonly expect: readonly Expectation[];
  readonly headline?: FigureKey;
  /** By species, as the experiment names them. Only their contents are in the hash. */
  readonly species_files?: Readonly<Record<string, string>>;
  readonly listings?: readonly Listing[];
}

export function hashOf(
  resultsVersion: number,
  { kind, experiment, study }: { kind: Kind; experiment?: object; study?: object },
): string {
  return createHash('sha256')
    .update(JSON.stringify([resultsVersion, kind, ...[experiment, study].filter(Boolean)]))
    .digest('hex');
}

export function isEdited(manifest: Manifest): boolean {
  return manifest.hash !== hashOf(manifest.results_version, asWritten(manifest));
}

/** The folder's manifest, of any format up to this one, or undefined if it has none of ours. */
export function findManifest(folder: string): Manifest | undefined {
  const written = readManifest(join(folder, MANIFEST_FILE)) as Manifest | null | undefined;
  if (written?.product !== 'formicary') return undefined;
  const manifest = upgradeManifest(folder, written);
  // A listed file may be deleted by --overwrite, so it must not lead out of the folder.
  const isPlainName = (name: unknown): boolean =>
    typeof name === 'string' && /^(\w+\/)?\w[\w-]*\.\w+$/.test(name);
  return Array.isArray(manifest.files) && manifest.files.every(isPlainName) ? manifest : undefined;
}

function readManifest(file: string): unknown {
  let text = '';
  try {
    text = readFileSync(file, 'utf8');
    return JSON.parse(text.trimStart());
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes(codeOf(error) ?? '')) return undefined;
    if (!(error instanceof SyntaxError)) throw new InputError(`cannot be read (${codeOf(error)})`, { file });
    if (!/"product":\s*"formicary"/.test(text)) return undefined;
    throw new InputError("is damaged, so Formicary cannot tell which of the folder's files are its own", {
      file,
      hint: 'Put the original back if you have it. Otherwise move the folder away, and run the command that made it again.',
    });
  }
}

export function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  return writeAtomically(join(folder, MANIFEST_FILE), `${JSON.stringify(asWritten(manifest), null, 2)}\n`);
}
