import { statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { type CodeOptions, startCodeProcess } from '../games/code/code-process.js';
import type { Code, Game } from '../games/game.js';
import { findFiles, portablePath, type ReadListener } from '../input/find-files.js';
import { InputError, type Warn } from '../input/input-error.js';
import { readTextFile, withinLimit } from '../input/read.js';
import type { TextFile } from '../input/text-file.js';
import type { Listing } from './program-listing.js';
import type { KeyPath, Source } from './settings/raw-settings.js';
import type { ExperimentSettings } from './settings/written.js';

/**
 * `levels` turns generated boards into loaded ones, so its experiment may have a `board.jitter`.
 * To `show` one run takes no figures, and so no trial runs, whose faults would come before its frames.
 */
export type Purpose = 'play' | 'levels' | 'show';

/** What every step from settings to an experiment needs. */
export interface Context {
  readonly source: Source;
  readonly settings: ExperimentSettings & Required<Pick<ExperimentSettings, 'board'>>;
  readonly game: Game;
  readonly files: ExperimentFiles;
  /** Grows as species files are read. */
  readonly listings: Listing[];
  readonly purpose: Purpose;
  readonly codeOptions: CodeOptions;
  readonly warn: Warn;
}

/** The files that an experiment names, on the disk or under its `inline`. */
export class ExperimentFiles {
  /** The paths of those read from the disk. */
  readonly inputs = new Set<string>();
  inline: Readonly<Record<string, string>> = {};

  constructor(
    private readonly source: Source,
    private readonly listener?: ReadListener,
  ) {}

  isInline(name: string): boolean {
    return Object.hasOwn(this.inline, name);
  }

  isFile(name: string): boolean {
    if (this.isInline(name)) return true;
    this.listener?.file(this.pathOf(name));
    return statSync(this.pathOf(name), { throwIfNoEntry: false })?.isFile() === true;
  }

  /** The names that a pattern stands for, relative to the experiment. */
  matching(pattern: string): string[] {
    if (this.isInline(pattern)) return [pattern];
    const directory = resolve(this.source.directory);
    this.listener?.pattern(pattern, directory);
    return findFiles(pattern, directory).map((file) =>
      portablePath(relative(directory, resolve(directory, file))),
    );
  }

  read(name: string, maxBytes: number): TextFile {
    if (!this.isInline(name)) {
      this.inputs.add(this.pathOf(name));
      this.listener?.file(this.pathOf(name));
      return readTextFile(this.pathOf(name), maxBytes);
    }
    return withinLimit({ name, text: this.inline[name] }, maxBytes);
  }

  async bundle(name: string): Promise<Code> {
    startCodeProcess();
    const { bundleModule } = await import('../games/code/bundle.js');
    const { code, inputs } = await bundleModule(this.pathOf(name), name, this.listener);
    for (const input of inputs) this.inputs.add(input);
    return code;
  }

  /** A file that cannot be opened has no line to point to, but the setting that names it has. */
  async namedAt<Result>(path: KeyPath, open: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await open();
    } catch (error) {
      throw error instanceof InputError && !error.place.line
        ? this.source.error(path, error.message, error.hint)
        : error;
    }
  }

  private pathOf(name: string): string {
    return isAbsolute(name) ? name : join(this.source.directory, name);
  }
}
