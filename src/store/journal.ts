import {
  closeSync,
  existsSync,
  fdatasync,
  fstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { UNFINISHED_SUFFIX } from './atomic-write.js';
import {
  CHECKPOINT_FILE,
  type Checkpoint,
  checkpointText,
  type ResumePoint,
  START,
  writeCheckpoint,
} from './checkpoint.js';
import { type Checksum, extended, OF_NOTHING } from './checksum.js';

const CHECKPOINT_MILLISECONDS = 500;
/** With a huge tally, checkpoints are spaced out so that they take at most a fifth of the time. */
const REST_AFTER_CHECKPOINT = 4;

/** What to append, by file name. */
export type Texts = Readonly<Record<string, string | Uint8Array>>;

/** A job's growing files, with checkpoints from which it can resume after any kind of stop. */
export class Journal {
  /** As last committed, by this process or an earlier one. */
  private committed: Checkpoint;
  private readonly files = new Map<string, { descriptor: number; checksum: Checksum }>();
  private timer: NodeJS.Timeout | undefined;
  private saving: Promise<void> = Promise.resolve();
  private isSaved = true;
  private isClosing = false;
  /** After a failed write the files and the position disagree, so nothing more may be saved. */
  private failure: unknown;

  /** The caller has checked the files against the checkpoint. Without one, they start again from their headers. */
  constructor(
    private readonly folder: string,
    headers: Readonly<Record<string, string>>,
    checkpoint: Checkpoint | undefined,
  ) {
    if (!checkpoint) rmSync(join(folder, CHECKPOINT_FILE), { force: true });
    for (const name of Object.keys(headers)) {
      // The last process died while it was giving the files their final names.
      if (existsSync(join(folder, name))) renameSync(join(folder, name), this.pathOf(name));
      mkdirSync(dirname(this.pathOf(name)), { recursive: true });
      const checksum = checkpoint?.files[name] ?? OF_NOTHING;
      this.files.set(name, { descriptor: openSync(this.pathOf(name), 'a'), checksum });
      truncateSync(this.pathOf(name), checksum.bytes);
    }
    if (!checkpoint) this.append(headers);
    this.committed = checkpoint ?? { runs: 0, files: this.checksums, position: START };
    this.scheduleCheckpoint(CHECKPOINT_MILLISECONDS);
  }

  get runs(): number {
    return this.committed.runs;
  }

  get position(): ResumePoint {
    return this.committed.position;
  }

  /** Of all that has been appended. */
  get checksums(): Record<string, Checksum> {
    return Object.fromEntries([...this.files].map(([name, { checksum }]) => [name, checksum]));
  }

  /** Where a file is until it is published. */
  pathOf(name: string): string {
    return join(this.folder, name + UNFINISHED_SUFFIX);
  }

  /** What is appended and not then committed is cut off on resuming. */
  append(texts: Texts): void {
    if (this.failure) throw this.failure;
    try {
      for (const [name, text] of Object.entries(texts)) {
        const file = this.files.get(name);
        if (!file) throw new Error(`${name} is not one of this job's files`);
        const bytes = typeof text === 'string' ? Buffer.from(text) : text;
        writeFileSync(file.descriptor, bytes);
        file.checksum = extended(file.checksum, bytes);
      }
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }

  /** `position` must be plain JSON. Its tally may change only just before a commit, with no `await` between. */
  commit(runs: number, position: ResumePoint): void {
    this.committed = { runs: this.runs + runs, files: this.checksums, position };
    this.isSaved = false;
  }

  /** Saves what has been committed, and closes the files. */
  async close(): Promise<void> {
    this.isClosing = true;
    clearTimeout(this.timer);
    await this.saving;
    // Even with no new commit, what was appended must reach the disk before it is published.
    this.isSaved = false;
    await this.checkpoint();
    for (const { descriptor } of this.files.values()) closeSync(descriptor);
    if (this.failure) throw this.failure;
  }

  /** Gives the closed files their final names. */
  publish(): void {
    for (const name of this.files.keys()) renameSync(this.pathOf(name), join(this.folder, name));
  }

  private scheduleCheckpoint(delay: number): void {
    const next = (busy: number): void =>
      this.scheduleCheckpoint(Math.max(CHECKPOINT_MILLISECONDS, REST_AFTER_CHECKPOINT * busy));
    if (this.isClosing) return;
    this.timer = setTimeout(() => {
      const started = performance.now();
      const saved = this.checkpoint();
      const busy = performance.now() - started;
      this.saving = saved.then(() => next(busy));
    }, delay).unref();
  }

  private async checkpoint(): Promise<void> {
    if (this.isSaved || this.failure) return;
    this.isSaved = true;
    try {
      const text = checkpointText(this.committed);
      // The rows must be on the disk before the checkpoint that vouches for them.
      await Promise.all([...this.files.values()].map(({ descriptor }) => promisify(fdatasync)(descriptor)));
      this.checkOwnership();
      await writeCheckpoint(this.folder, text);
    } catch (error) {
      this.failure = error;
    }
  }

  /** An editor that saves a file, or someone who makes the folder again, leaves another file at its path. */
  private checkOwnership(): void {
    for (const [name, { descriptor, checksum }] of this.files) {
      const found = statSync(this.pathOf(name), { throwIfNoEntry: false });
      if (found?.ino === fstatSync(descriptor).ino && found.size === checksum.bytes) continue;
      throw new Error(`${this.pathOf(name)}: was changed, removed or replaced while it was being written`);
    }
  }
}
