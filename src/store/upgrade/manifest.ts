// Format 1 kept a study's own settings under `experiment`, with tune's experiment inside them.
import { posix } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { visible } from '../../input/words.js';
import { FORMAT_VERSION } from '../../versions.js';

const FORMATS = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

/** The fields of a manifest that are needed here. */
interface Versioned {
  readonly format_version: number;
  readonly product_version: string;
  readonly kind: string;
  readonly experiment?: object;
  readonly study?: object;
}

/** A folder that a later Formicary wrote. */
export class NewerFormat extends InputError {}

/** Throws if this Formicary cannot read the folder's format. */
export function upgradeManifest<Manifest extends Versioned>(folder: string, written: Manifest): Manifest {
  if (!FORMATS.includes(written.format_version)) {
    throw new NewerFormat(
      `is in format version ${visible(String(written.format_version))}, and this Formicary reads up to ${FORMAT_VERSION}`,
      {
        file: folder,
        hint: `It was written by Formicary ${visible(String(written.product_version))}: use that or a later one.`,
      },
    );
  }
  if (written.format_version > 1 || written.kind === 'run') return written;
  const { experiment, ...study } = (written.experiment ?? {}) as { experiment?: object };
  return { ...written, experiment, study };
}

/** The inverse of `upgradeManifest`. */
export function asWritten<Manifest extends Versioned>(manifest: Manifest): Manifest {
  if (manifest.format_version > 1 || manifest.kind === 'run') return manifest;
  return {
    ...manifest,
    experiment: { experiment: manifest.experiment, ...manifest.study },
    study: undefined,
  };
}

/** A new job's manifest, less what the format of `old` did not keep: listings, and the folders of skipped files. */
export function comparableWith<Manifest extends Versioned>(old: Manifest, manifest: Manifest): Manifest {
  if (old.format_version > 1) return manifest;
  const study: { skipped?: string[] } | undefined = manifest.study;
  const skipped = study?.skipped?.map((name) => posix.basename(name));
  return { ...manifest, listings: undefined, study: skipped ? { ...study, skipped } : study };
}
