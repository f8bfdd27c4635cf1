import type { Warn } from '../input/input-error.js';
import { fillFolder } from '../store/folder.js';
import { type FolderPlan, inspectFolder } from '../store/folder-plan.js';
import type { Journal } from '../store/journal.js';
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
  /** A `redis://` or `rediss://` URL: play on the workers of that queue, instead of on this machine. */
  readonly queue?: string;
  /** Stops the job, which then rejects with the signal's reason. The same call resumes it. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly onWarning?: Warn;
}

/** Has `work` fill the folder, unless it is finished already. Returns how many runs that took. */
export async function playInto<State>(
  plan: FolderPlan,
  options: PlayOptions,
  work: (journal: Journal<State>, player: BatchPlayer) => Promise<void>,
): Promise<number> {
  if (inspectFolder(plan)?.complete && !plan.overwrite) {
    return fillFolder<State>(plan, (journal) => withPlayer(options, (player) => work(journal, player)));
  }
  // The player comes first, so that a queue that cannot be reached costs nobody their old results.
  return withPlayer(options, (player) => {
    options.signal?.throwIfAborted();
    return fillFolder<State>(plan, (journal) => work(journal, player));
  });
}

async function withPlayer<Result>(
  options: PlayOptions,
  work: (player: BatchPlayer) => Promise<Result>,
): Promise<Result> {
  const player = await openPlayer(options);
  try {
    return await work(player);
  } finally {
    await player.close();
  }
}

async function openPlayer({ queue, workers, onWarning = () => {} }: PlayOptions): Promise<BatchPlayer> {
  if (queue === undefined) return new Pool(threadCount(workers));
  const { QueuePlayer } = await import('../queue/queue-player.js');
  return QueuePlayer.open(queue, onWarning);
}
