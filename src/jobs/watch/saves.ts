import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { isDynamicPattern } from 'tinyglobby';
import { findFiles, portablePath, type ReadListener } from '../../input/find-files.js';
import { messageOf, type Warn } from '../../input/input-error.js';

/** An editor may save in steps, between which the file is empty or gone. */
const SETTLING_MILLISECONDS = 50;

/** A file or a pattern, as it was just before it was read. */
interface Read {
  readonly stamp: string;
  stampNow(): string;
}

/**
 * Tells when something that was read has changed. An event only makes it look, so neither an editor's other files nor
 * the results can set it off, and a save that comes before the watcher is ready is not missed.
 */
export class Saves implements ReadListener {
  private readonly reads = new Map<string, Read>();
  /** The paths to watch, each with how many levels of what is inside it. */
  private readonly depths = new Map<string, number>();
  private watcher: FSWatcher | undefined;
  private renewal: NodeJS.Timeout | undefined;
  private look: NodeJS.Timeout | undefined;

  /** `home` is the experiment's folder. `onSave` is given the time of the first sign of the save. */
  constructor(
    private readonly home: string,
    private readonly onSave: (time: number) => void,
    private readonly warn: Warn,
  ) {}

  /** Call it before reading everything again. */
  forget(): void {
    this.reads.clear();
  }

  file(path: string): void {
    this.note(path, () => stampOf(path));
    this.cover(resolve(path), 0);
    if (existsSync(path)) this.cover(realpathSync(path), 0);
  }

  pattern(pattern: string, directory: string): void {
    const parts = portablePath(pattern).split('/');
    const firstWild = parts.findIndex((part) => isDynamicPattern(part));
    const isDeep = firstWild < 0 || pattern.includes('**');
    const base = firstWild < 0 ? parts : parts.slice(0, firstWild);
    this.cover(resolve(directory, base.join('/')), isDeep ? Infinity : parts.length - firstWild);
    this.note(`${directory}\0${pattern}`, () => matchesOf(pattern, directory));
  }

  async close(): Promise<void> {
    clearTimeout(this.renewal);
    clearTimeout(this.look);
    await this.watcher?.close();
  }

  private note(key: string, stampNow: () => string): void {
    if (!this.reads.has(key)) this.reads.set(key, { stamp: stampNow(), stampNow });
  }

  private cover(path: string, depth: number): void {
    if ((this.depths.get(path) ?? -1) >= depth) return;
    this.depths.set(path, depth);
    this.renewal ??= setTimeout(() => this.renew(), SETTLING_MILLISECONDS);
  }

  /** It watches folders, since a file that is saved by renaming is another file, and a missing one cannot be watched. */
  private renew(): void {
    const depths = new Map(this.depths);
    const paths = [...depths.keys()];
    const leading = new Set(paths.flatMap((path) => [path, ...foldersAbove(path)]));
    const isWatched = (path: string): boolean =>
      leading.has(path) || foldersAbove(path).some((folder, above) => above < (depths.get(folder) ?? 0));
    const roots = paths.map((path) =>
      foldersAbove(path).includes(this.home) ? this.home : (foldersAbove(path).find(existsSync) ?? path),
    );
    const check = (): void => this.checkSoon();
    this.renewal = undefined;
    void this.watcher?.close();
    this.watcher = watch([...new Set(roots)], {
      ignoreInitial: true,
      ignored: (path) => !isWatched(resolve(path)),
    })
      .on('ready', check)
      .on('all', check)
      // The others leave out a change that comes soon after another.
      .on('raw', check)
      .on('error', (error) => this.warn(`a save may go unnoticed: ${messageOf(error)}`));
  }

  private checkSoon(): void {
    const time = performance.now();
    this.look ??= setTimeout(() => {
      this.look = undefined;
      if ([...this.reads.values()].every(({ stamp, stampNow }) => stamp === stampNow())) return;
      this.forget();
      this.onSave(time);
    }, SETTLING_MILLISECONDS);
  }
}

function stampOf(path: string): string {
  try {
    const { ino, size, ctimeNs } = statSync(path, { bigint: true });
    return [ino, size, ctimeNs].join();
  } catch (error) {
    return messageOf(error);
  }
}

function matchesOf(pattern: string, directory: string): string {
  try {
    return findFiles(pattern, directory).sort().join('\n');
  } catch (error) {
    return messageOf(error);
  }
}

/** The nearest first. */
function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
