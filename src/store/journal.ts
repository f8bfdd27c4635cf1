import {
  closeSync,
  existsSync,
  fdatasync,
  fstatSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { UNFINISHED_SUFFIX, writeWhole } from './write-whole.js';

export const CHECKPOINT_FILE = 'checkpoint.json';

const CHECKPOINT_MILLISECONDS = 500;
/** With a huge state, checkpoints are spaced out so that they take at most a fifth of the time. */
const REST_AFTER_CHECKPOINT = 4;

/** What to append, by file name. */
export type Texts = Readonly<Record<string, string | Uint8Array>>;

interface Checkpoint<State> {
  readonly runs: number;
  /** The bytes of each file that `state` accounts for. Whatever follows them is cut off on resuming. */
  readonly lengths: Record<string, number>;
  readonly state?: State;
  readonly isConcluded: boolean;
}

export function readCheckpoint<State>(folder: string): Checkpoint<State> | undefined {
  try {
    const checkpoint: Checkpoint<State> = JSON.parse(readFileSync(join(folder, CHECKPOINT_FILE), 'utf8'));
    return typeof checkpoint.runs === 'number' && checkpoint.lengths ? checkpoint : undefined;
  } catch {
    // Without one the job starts over, and comes to the same bytes.
    return undefined;
  }
}

/** A job's growing files, with checkpoints from which it can go on after any kind of stop. */
export class Journal<State> {
  /** As last committed, by this process or an earlier one. */
  state: State | undefined;
  runs = 0;
  /** Whether the job's last words are written. */
  isConcluded = false;
  private readonly files = new Map<string, { descriptor: number; length: number }>();
  private timer: NodeJS.Timeout | undefined;
  private saving: Promise<void> = Promise.resolve();
  private isSaved = true;
  private isClosing = false;
  /** After a failed write the files and the state disagree, so nothing more may be saved. */
  private failure: unknown;

  constructor(
    private readonly folder: string,
    headers: Readonly<Record<string, string>>,
  ) {
    const names = Object.keys(headers);
    for (const name of names) {
      // The last process died while it was giving the files their final names.
      if (existsSync(join(folder, name))) renameSync(join(folder, name), this.pathOf(name));
    }
    const found = readCheckpoint<State>(folder);
    const isWhole = (name: string): boolean =>
      (statSync(this.pathOf(name), { throwIfNoEntry: false })?.size ?? -1) >=
      (found?.lengths[name] ?? Infinity);
    const checkpoint = names.every(isWhole) ? found : undefined;
    for (const name of names) {
      const file = { descriptor: openSync(this.pathOf(name), 'a'), length: checkpoint?.lengths[name] ?? 0 };
      this.files.set(name, file);
      truncateSync(this.pathOf(name), file.length);
    }
    this.state = checkpoint?.state;
    this.runs = checkpoint?.runs ?? 0;
    this.isConcluded = checkpoint?.isConcluded ?? false;
    if (!checkpoint) {
      rmSync(join(folder, CHECKPOINT_FILE), { force: true });
      this.append(headers);
    }
    this.scheduleCheckpoint(CHECKPOINT_MILLISECONDS);
  }

  /** `state` must be plain JSON, and may change only just before a commit, with no `await` between. */
  commit({ texts = {}, runs, state }: { texts?: Texts; runs: number; state: State | undefined }): void {
    if (this.failure) throw this.failure;
    this.append(texts);
    this.state = state;
    this.runs += runs;
    this.isSaved = false;
  }

  conclude(texts: Texts): void {
    this.commit({ texts, runs: 0, state: this.state });
    this.isConcluded = true;
  }

  /** Saves what has been committed, and closes the files. */
  async close(): Promise<void> {
    this.isClosing = true;
    clearTimeout(this.timer);
    await this.saving;
    await this.checkpoint();
    try {
      if (this.failure) throw this.failure;
      this.checkOwnership();
    } finally {
      for (const { descriptor } of this.files.values()) closeSync(descriptor);
    }
  }

  /** Gives the closed files their final names. */
  publish(): void {
    for (const name of this.files.keys()) renameSync(this.pathOf(name), join(this.folder, name));
  }

  private append(texts: Texts): void {
    try {
      for (const [name, text] of Object.entries(texts)) {
        const file = this.files.get(name);
        if (!file) throw new Error(`${name} is not one of this job's files`);
        const bytes = typeof text === 'string' ? Buffer.from(text) : text;
        writeFileSync(file.descriptor, bytes);
        file.length += bytes.length;
      }
    } catch (error) {
      this.failure = error;
      throw error;
    }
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
      const lengths = Object.fromEntries([...this.files].map(([name, { length }]) => [name, length]));
      const text = JSON.stringify({
        runs: this.runs,
        lengths,
        state: this.state,
        isConcluded: this.isConcluded,
      } satisfies Checkpoint<State>);
      // The rows must be on the disk before the checkpoint that vouches for them.
      await Promise.all([...this.files.values()].map(({ descriptor }) => promisify(fdatasync)(descriptor)));
      this.checkOwnership();
      await writeWhole(join(this.folder, CHECKPOINT_FILE), text);
    } catch (error) {
      this.failure = error;
    }
  }

  /** If the folder has been removed and made again, what is at its path belongs to another job. */
  private checkOwnership(): void {
    const [[name, { descriptor }]] = this.files;
    if (statSync(this.pathOf(name), { throwIfNoEntry: false })?.ino === fstatSync(descriptor).ino) return;
    throw new Error(`${this.folder}: was moved, removed or replaced while its results were being written`);
  }

  private pathOf(name: string): string {
    return join(this.folder, name + UNFINISHED_SUFFIX);
  }
}
