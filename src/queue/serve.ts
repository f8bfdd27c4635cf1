import { type Job, UnrecoverableError, Worker } from 'bullmq';
import { messageOf, type Warn } from '../input/input-error.js';
import type { Batch } from '../runner/batch.js';
import { Pool, threadCount } from '../runner/pool.js';
import { RESULTS_VERSION } from '../versions.js';
import { checkBatch } from './check-batch.js';
import { briefly } from './connection.js';
import { Membership, QUEUE_NAME, type View } from './membership.js';
import { type JobData, toWire } from './wire.js';

// A dead worker's lock runs out, and two checks for stalled jobs later its batches are back in the queue.
const LOCK_MILLISECONDS = 6000;
const STALL_CHECK_MILLISECONDS = 2000;
/** A batch that has outlived this many workers is taken to be what kills them. */
const MOST_STALLS = 10;

export interface ServeOptions {
  readonly queue: string;
  readonly workers?: number;
  /** Makes it finish the batches that it has, and return. */
  readonly signal: AbortSignal;
  readonly onReady: (where: { label: string; threads: number }) => void;
  readonly onWarning: Warn;
}

/** Plays batches from the queue on this machine's threads until it is told to stop. Returns how many. */
export async function serve({ queue, workers, signal, onReady, onWarning }: ServeOptions): Promise<number> {
  const threads = threadCount(workers);
  const membership = await Membership.join(queue, 'worker', threads, onWarning);
  const { redis, label } = membership.connection;
  const pool = new Pool(threads);
  let played = 0;

  async function play(job: Job<JobData>): Promise<void> {
    // An earlier worker played it, and died before it could say so.
    if (job.data.result) return;
    await job.updateData({ result: toWire(await pool.play(checked(job.data.batch))) });
    played++;
  }

  const worker = new Worker<JobData>(QUEUE_NAME, play, {
    connection: redis,
    // One more than the threads, so that none of them waits for the network.
    concurrency: threads + 1,
    lockDuration: LOCK_MILLISECONDS,
    stalledInterval: STALL_CHECK_MILLISECONDS,
    maxStalledCount: MOST_STALLS,
    runRetryDelay: 1000,
  });
  worker.on('failed', (_job, error) => onWarning(`a batch failed: ${messageOf(error)}`));
  // These are lost connections and lost locks. The batch is then played again, and the connection reports itself.
  worker.on('error', () => {});
  const warnOfStrangers = strangerWarner(onWarning);
  warnOfStrangers(await membership.lookRound());
  membership.keepWatch(warnOfStrangers);
  onReady({ label, threads });

  try {
    await Promise.race([aborted(signal), pool.breakdown]);
  } finally {
    await (redis.status === 'ready' ? worker.close() : briefly(worker.close(true)));
    await Promise.all([pool.close(), membership.leave()]);
  }
  return played;
}

function checked(data: unknown): Batch {
  try {
    return checkBatch(data);
  } catch (error) {
    throw new UnrecoverableError(`the worker refused the batch: ${messageOf(error)}`);
  }
}

function strangerWarner(warn: Warn): (view: View) => void {
  const known = new Set<string>();
  return ({ strangers }) => {
    for (const { role, id, resultsVersion } of strangers) {
      if (role !== 'coordinator' || known.has(id)) continue;
      known.add(id);
      warn(
        `taking no work from a run with results version ${resultsVersion}, since this worker has version ` +
          `${RESULTS_VERSION} and would give other results. Install the same Formicary on both.`,
      );
    }
  };
}

function aborted(signal: AbortSignal): Promise<unknown> {
  return signal.aborted
    ? Promise.resolve()
    : new Promise((resolve) => signal.addEventListener('abort', resolve));
}
