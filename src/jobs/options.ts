import type { Warn } from '../input/input-error.js';
import type { DriveOptions } from '../runner/driver.js';
import type { FolderOptions } from '../store/folder-plan.js';
import type { PageOptions } from './report.js';

/** How a job is played and where it is written. None of these can change a result. */
export interface PlayOptions extends Omit<DriveOptions, 'whilePlaying'> {
  /** The results folder. Default: `results/<name>-<hash>`. */
  readonly out?: string;
  /** Replace the results that are in the folder. */
  readonly overwrite?: boolean;
  /** Default: one for each core. */
  readonly workers?: number;
  /** A `redis://` or `rediss://` URL: play on the workers of that queue, instead of on this machine. */
  readonly queue?: string;
  readonly onWarning?: Warn;
}

export interface ReuseOptions {
  /** A finished results folder, from which to take every run that this job would repeat. */
  readonly reuse?: string;
}

/** What the command line adds. */
export interface JobOptions extends PlayOptions, DriveOptions, FolderOptions, PageOptions {}

export function warnerOf({ onWarning }: PlayOptions): Warn {
  return onWarning ?? (() => {});
}
