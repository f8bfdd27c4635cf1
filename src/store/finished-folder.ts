import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Experiment, experimentFrom } from '../experiment/experiment.js';
import type { ExperimentSpec } from '../experiment/spec.js';
import { mapCode, withoutBundles } from '../experiment/user-modules.js';
import { InputError } from '../input/input-error.js';
import { ChangedFile, checksumOf, extended, isSameChecksum, OF_NOTHING } from './checksum.js';
import { findManifest, isEdited, type Kind, MANIFEST_FILE, type Manifest } from './manifest.js';
import { checkReusable } from './upgrade/changes.js';
import {
  hasChecksums,
  isIntactWithoutChecksum,
  upgradeAnswer,
  upgradeExperiment,
} from './upgrade/contents.js';

/** What a study other than `run` found, from which its printout and its page are made. */
export const ANSWER_FILE = 'answer.json';
/** The users' modules, by digest. The manifest names them, and holds nothing that can be run. */
export const CODE_FILE = 'code.json';

/** A finished results folder of any kind and format, as today's format has it. Each file is checked before it is read. */
export class FinishedFolder {
  private readonly checks = new Map<string, Promise<void>>();

  constructor(
    readonly path: string,
    readonly manifest: Manifest,
  ) {}

  /** With `kind`, it refuses a folder of any other. */
  static open(path: string, kind?: Kind): FinishedFolder {
    const manifest = findManifest(path);
    if (!manifest) {
      throw existsSync(path)
        ? new InputError('is not a results folder', {
            file: path,
            hint: `It has no ${MANIFEST_FILE} of Formicary's.`,
          })
        : new InputError('there is no such folder', { file: path, hint: `Looked for ${resolve(path)}` });
    }
    if (!manifest.complete) {
      throw new InputError('is unfinished', {
        file: path,
        hint: 'Run the command that started it again, and it will resume.',
      });
    }
    if (isEdited(manifest)) throw editedManifest(path);
    if (kind && manifest.kind !== kind) {
      throw new InputError(`holds the results of \`${manifest.kind}\`, and this needs those of \`${kind}\``, {
        file: path,
      });
    }
    return new FinishedFolder(path, manifest);
  }

  /** It refuses a folder whose runs cannot stand for today's. */
  static openForReuse(path: string, kind: Kind): FinishedFolder {
    const folder = FinishedFolder.open(path, kind);
    checkReusable(path, folder.manifest);
    return folder;
  }

  /** Ask before reading a file that only some jobs write, or that an old folder may lack. */
  has(name: string): boolean {
    return this.manifest.files.includes(name);
  }

  /** Its modules can be run only if `allowCode` is given. */
  experiment({ allowCode = false } = {}): Experiment {
    const spec = this.manifest.experiment as ExperimentSpec;
    const bundles = allowCode && this.has(CODE_FILE) ? this.bundles() : undefined;
    const held = bundles
      ? mapCode(spec, (code) => ({ ...code, bundle: bundles[code.digest] }))
      : withoutBundles(spec);
    return upgradeExperiment(this.manifest, experimentFrom(held));
  }

  /** The text of its modules, by digest. */
  bundles(): Record<string, string> {
    return JSON.parse(this.text(CODE_FILE));
  }

  answer<Answer>(): Answer {
    return upgradeAnswer(this, ANSWER_FILE, this.text(ANSWER_FILE)) as Answer;
  }

  /** All of a small file. */
  text(name: string): string {
    const bytes = readFileSync(this.existing(name));
    const expected = this.manifest.checksums?.[name];
    if (hasChecksums(this.manifest) && !isSameChecksum(extended(OF_NOTHING, bytes), expected)) {
      throw new ChangedFile(join(this.path, name));
    }
    return bytes.toString();
  }

  /** The path of a file, once it is known to be as it was written. */
  async verified(name: string, signal?: AbortSignal): Promise<string> {
    const check = this.checks.get(name) ?? this.check(name, signal);
    this.checks.set(name, check);
    await check;
    return join(this.path, name);
  }

  private async check(name: string, signal?: AbortSignal): Promise<void> {
    const path = this.existing(name);
    const expected = this.manifest.checksums?.[name];
    const isIntact = hasChecksums(this.manifest)
      ? statSync(path).size === expected?.bytes &&
        isSameChecksum(await checksumOf(path, expected.bytes, signal), expected)
      : await isIntactWithoutChecksum(this, name);
    if (!isIntact) throw new ChangedFile(path);
  }

  private existing(name: string): string {
    const path = join(this.path, name);
    if (existsSync(path)) return path;
    throw new ChangedFile(path, 'is missing');
  }
}

export function editedManifest(folder: string): InputError {
  return new ChangedFile(
    join(folder, MANIFEST_FILE),
    'has been edited, so it no longer describes these results',
  );
}
