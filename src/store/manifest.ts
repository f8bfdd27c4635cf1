import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Expectation } from '../experiment/experiment.js';
import { codeOf, InputError, type Place } from '../input/input-error.js';
import { visible } from '../input/words.js';
import { FORMAT_VERSION } from '../versions.js';
import { writeWhole } from './write-whole.js';

export const MANIFEST_FILE = 'manifest.json';
export const REPORT_FILE = 'report.html';

/** The command that wrote a folder. */
export type Kind = 'run' | 'compare' | 'tune' | 'tournament';

export interface Manifest<Subject = unknown> {
  readonly product: 'formicary';
  readonly format_version: number;
  readonly results_version: number;
  readonly product_version: string;
  readonly kind: Kind;
  readonly name: string;
  readonly hash: string;
  readonly complete: boolean;
  /** How many were played, once it is complete. */
  readonly runs: number | null;
  /** What it holds beside the manifest and the report. */
  readonly files: readonly string[];
  readonly expect: readonly Expectation[];
  /** All that decides the results. Its shape depends on `kind`. */
  readonly experiment: Subject;
}

export function hashOf({
  results_version,
  kind,
  experiment,
}: Pick<Manifest, 'results_version' | 'kind' | 'experiment'>): string {
  return createHash('sha256')
    .update(JSON.stringify([results_version, kind, experiment]))
    .digest('hex');
}

/** The folder's manifest, or undefined if it has none of ours. */
export function findManifest(folder: string): Manifest | undefined {
  let manifest: Manifest | null;
  try {
    manifest = JSON.parse(readFileSync(join(folder, MANIFEST_FILE), 'utf8'));
  } catch (error) {
    if (error instanceof SyntaxError || ['ENOENT', 'ENOTDIR', 'EISDIR'].includes(codeOf(error) ?? '')) {
      return undefined;
    }
    throw error;
  }
  if (manifest?.product !== 'formicary') return undefined;
  if (manifest.format_version !== FORMAT_VERSION) {
    throw new InputError(
      `is in format version ${visible(String(manifest.format_version))}, and this Formicary reads up to ${FORMAT_VERSION}`,
      {
        file: folder,
        hint: `It was written by Formicary ${visible(String(manifest.product_version))}: use that or a later one.`,
      },
    );
  }
  // A listed file may be deleted by --overwrite, so it must not lead out of the folder.
  const isPlainName = (name: unknown): boolean => typeof name === 'string' && /^\w[\w-]*\.\w+$/.test(name);
  return Array.isArray(manifest.files) && manifest.files.every(isPlainName) ? manifest : undefined;
}

/** The manifest of a folder that is finished and whole, for the commands that read results. */
export function readFinishedManifest(folder: string): Manifest {
  const manifest = findManifest(folder);
  if (!manifest) {
    throw existsSync(folder)
      ? new InputError('is not a results folder', {
          file: folder,
          hint: `It has no ${MANIFEST_FILE} of Formicary's.`,
        })
      : new InputError('there is no such folder', { file: folder, hint: `Looked for ${resolve(folder)}` });
  }
  if (!manifest.complete) {
    throw new InputError('is unfinished', {
      file: folder,
      hint: 'Run the command that started it again, and it will go on.',
    });
  }
  if (manifest.hash !== hashOf(manifest)) {
    throw damaged('has been edited, so it no longer describes these results', {
      file: join(folder, MANIFEST_FILE),
    });
  }
  return manifest;
}

/** The path of one of a finished folder's files. */
export function resultsFile(folder: string, name: string): string {
  const path = join(folder, name);
  if (existsSync(path)) return path;
  throw damaged('is missing', { file: path });
}

/** For a file of a finished folder that is not as it was written. */
export function damaged(problem: string, place: Place): InputError {
  return new InputError(problem, {
    ...place,
    hint: 'Restore it, or run its command again with --overwrite.',
  });
}

export function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  return writeWhole(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
}
