import type { Warn } from '../input/input-error.js';
import type { BatchPlayer } from './batch.js';
import { Pool, threadCount } from './pool.js';

export interface Progress {
  readonly runsPlayed: number;
  /** The most there can be. It shrinks when a scenario ends early. */
  readonly runsPlanned: number;
}

/** How a job is played and where it is written. None of these can change a result. */
export interface PlayOptions {
  /** The results folder. Default: `results/<name>-<hash>`. */
  readonly out?: string;
  /** Replace the results that are in the folder. */
  readonly overwrite?: boolean;
  /** Default: one for each core. */
  readonly workers?: number;
  /** Default: the fastest that fits. */
  readonly engine?: string;
  /** Stops the job, which then rejects with the signal's reason. The same call resumes it. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly onWarning?: Warn;
}

export async function withPlayer<Result>(
  options: PlayOptions,
  work: (player: BatchPlayer) => Promise<Result>,
): Promise<Result> {
  const player = new Pool(threadCount(options.workers));
  try {
    return await work(player);
  } finally {
    await player.close();
  }
}
