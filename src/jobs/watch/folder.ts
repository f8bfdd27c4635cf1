import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { isClutter } from '../../input/find-files.js';
import { InputError } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import { discardResults, makeFolder } from '../../store/claim-and-fill.js';
import { findManifest, MANIFEST_FILE, type Manifest, REPORT_FILE } from '../../store/manifest.js';

/** Lists the hashes of the results that watching has put in the folder. It replaces no others. */
const MARKER = '.watched';

/** A results folder that always holds the latest finished results, with the ones before them in `previous`. */
export class WatchFolder {
  readonly previous: string;
  /** Where the next results are played, so that the page is there all the while. */
  readonly next: string;
  readonly comparison: string;

  constructor(readonly path: string) {
    if (path === '') throw new InputError('the name of the results folder is empty');
    this.previous = join(path, 'previous');
    this.next = join(path, '.next');
    this.comparison = join(path, '.comparison');
  }

  /** The finished results that it holds. */
  get current(): Manifest | undefined {
    const manifest = findManifest(this.path);
    return manifest?.complete ? manifest : undefined;
  }

  /** Throws if watching would replace something that it did not make. `overwrite` lets it take over finished or unfinished results. */
  claim(overwrite = false): void {
    const { path, previous } = this;
    makeFolder(path);
    const marked = existsSync(join(path, MARKER))
      ? readFileSync(join(path, MARKER), 'utf8').split('\n')
      : undefined;
    const [held, before] = [path, previous].map(findManifest);
    const isOthers = (manifest: Manifest | undefined): boolean =>
      manifest !== undefined && !marked?.includes(manifest.hash);
    const names = readdirSync(path).filter((name) => !isClutter(name));
    const foreign = isOthers(before)
      ? 'previous'
      : marked
        ? undefined
        : names.find((name) => !held || this.isScratch(name));
    if (foreign !== undefined) throw this.inTheWay(foreign);
    if (isOthers(held) && !overwrite) {
      throw new InputError('holds results that --watch did not make', {
        file: path,
        hint: 'Choose another folder with --out, or let it replace these results with --overwrite.',
      });
    }
    this.mark(held, before);
  }

  /** Makes the finished results in `next` the current ones. Those of the same runs only replace them. */
  async advance(): Promise<void> {
    const { path, previous, next, current } = this;
    const [held, before, coming] = [
      findManifest(path),
      findManifest(previous),
      findManifest(next) as Manifest,
    ];
    const foreign =
      held && coming.files.find((name) => !held.files.includes(name) && existsSync(join(path, name)));
    if (foreign) throw this.inTheWay(foreign);
    this.mark(held, before, coming);
    if (current && current.hash !== coming.hash) {
      await discardResults(previous);
      mkdirSync(previous, { recursive: true });
      if (existsSync(join(path, REPORT_FILE)))
        copyFileSync(join(path, REPORT_FILE), join(previous, REPORT_FILE));
      move([MANIFEST_FILE, ...current.files], path, previous);
    } else if (held && !current) await discardResults(path);
    move([...coming.files, MANIFEST_FILE, REPORT_FILE], next, path);
    this.mark(coming, findManifest(previous));
    await discardResults(next);
  }

  /** Leaves only finished results. */
  async tidy(): Promise<void> {
    for (const scratch of [this.next, this.comparison]) await discardResults(scratch);
    if (findManifest(this.path) || existsSync(this.previous)) return;
    rmSync(join(this.path, MARKER), { force: true });
    await discardResults(this.path);
  }

  private isScratch(name: string): boolean {
    return [this.previous, this.next, this.comparison].includes(join(this.path, name));
  }

  private mark(...manifests: (Manifest | undefined)[]): void {
    writeFileSync(
      join(this.path, MARKER),
      manifests.map((manifest) => (manifest ? `${manifest.hash}\n` : '')).join(''),
    );
  }

  private inTheWay(name: string): InputError {
    return new InputError(`holds files that --watch did not make, such as ${quoted(name)}`, {
      file: this.path,
      hint: 'Choose a new or empty folder with --out.',
    });
  }
}

function move(names: readonly string[], from: string, to: string): void {
  for (const name of names) if (existsSync(join(from, name))) renameSync(join(from, name), join(to, name));
}
