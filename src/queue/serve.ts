import { once } from 'node:events';
import { hostname } from 'node:os';
import { type Job, UnrecoverableError, Worker } from 'bullmq';
import { scenarioOf } from '../experiment/experiment.js';
import { loadExperiment } from '../experiment/load.js';
import { BUILT_IN_GAMES } from '../games/index.js';
import { messageOf, type Warn } from '../input/input-error.js';
import { type Batch, type BatchResult, batchOf } from '../runner/batch.js';
import { Pool, threadCount } from '../runner/pool.js';
import { RESULTS_VERSION } from '../versions.js';
import { checkBatch } from './check-batch.js';
import { type JobData, QueueClient, type QueueState } from './queue-client.js';

// A dead worker's lock runs out, and two checks for stalled jobs later its batches are back in the queue.
const LOCK_MILLISECONDS = 6000;
const STALL_CHECK_MILLISECONDS = 2000;
/** A batch that has outlived this many workers is taken to be what kills them. */
const MOST_STALLS = 10;

export interface ServeOptions {
  readonly queue: string;
  readonly workers?: number;
  /** Also takes batches with users' code. Whoever can write to the Redis can then run code here. */
  readonly allowCode?: boolean;
  /** Makes it finish the batches that it has, and return. */
  readonly signal: AbortSignal;
  readonly onReady: (where: { label: string; threads: number }) => void;
  readonly onWarning: Warn;
}

/** Plays batches from the queue on this machine's threads until it is told to stop. Returns how many. */
export async function serve(options: ServeOptions): Promise<number> {
  const { queue, allowCode, onReady, onWarning } = options;
  const pool = new Pool(threadCount(options.workers));
  const { threads } = pool;
  const clients: QueueClient[] = [];
  try {
    await checkHealth(pool);
    for (const hasCode of allowCode ? [false, true] : [false]) {
      // Both reach the same Redis, so one of them reports its troubles.
      clients.push(
        await QueueClient.join(queue, { role: 'worker', threads, hasCode }, hasCode ? () => {} : onWarning),
      );
    }
    const serving = clients.map((client) => takeBatches(pool, client, options));
    onReady({ label: clients[0].connection.label, threads });
    return (await Promise.all(serving)).reduce((sum, played) => sum + played);
  } finally {
    await Promise.all(clients.map((client) => client.leave()));
    await pool.close();
  }
}

async function takeBatches(
  pool: Pool,
  client: QueueClient,
  { signal, onWarning }: ServeOptions,
): Promise<number> {
  const { redis } = client.connection;
  const { hasCode } = client.role;
  let played = 0;

  async function play(job: Job<JobData>): Promise<void> {
    // An earlier worker played it, and died before it could say so.
    if (job.data.result) return;
    const result = await pool.execute(checked(job.data.batch, hasCode)).catch((error) => {
      throw new Error([`${messageOf(error)} (on ${hostname()})`, error.hint].filter(Boolean).join('\n'));
    });
    await job.updateData({ result: toWire(result) });
    played++;
  }

  const worker = new Worker<JobData>(client.queue.name, play, {
    connection: redis,
    // One more than the threads, so that none of them waits for the network.
    concurrency: pool.threads + 1,
    lockDuration: LOCK_MILLISECONDS,
    stalledInterval: STALL_CHECK_MILLISECONDS,
    maxStalledCount: MOST_STALLS,
    runRetryDelay: 1000,
  });
  // These are lost connections and lost locks. The batch is then played again, and the connection reports itself.
  worker.on('error', () => {});
  const unhealthy = new Promise((_, reject) => {
    worker.on('failed', (_job, error) => {
      onWarning(`a batch failed: ${messageOf(error)}`);
      checkHealth(pool).catch(reject);
    });
  });
  client.keepPolling(hasCode ? () => {} : versionWarner(onWarning));

  try {
    await Promise.race([signal.aborted || once(signal, 'abort'), unhealthy]);
  } finally {
    // Without Redis there is nobody to hand the batches in to.
    const lost = redis.status === 'ready' && new Promise((resolve) => redis.once('close', resolve));
    await Promise.race([worker.close(), lost]);
  }
  return played;
}

/** A broken worker fails batches at once, so it would be handed them all and use up their attempts. */
async function checkHealth(pool: Pool): Promise<void> {
  for (const { name: game, engines, builtInSpecies } of BUILT_IN_GAMES) {
    const population = Object.fromEntries(builtInSpecies.map(({ name }) => [name, 1]));
    const { experiment } = await loadExperiment({ game, turns: 1, board: { population } });
    const trial = {
      scenario: scenarioOf(experiment, 1),
      firstRun: 1,
      runs: 1,
      collect: { is: 'tally' },
    } as const;
    await pool.execute(batchOf(trial, { engine: engines[0].name })).catch((error) => {
      throw new Error(
        `this machine cannot play even a small board, so it takes no batches: ${messageOf(error)}`,
      );
    });
  }
}

/** JSON has no typed arrays, so the texts travel as strings. */
function toWire(result: BatchResult): BatchResult {
  const texts = Object.entries(result.texts).map(([name, text]) => [name, Buffer.from(text).toString()]);
  return { ...result, texts: Object.fromEntries(texts) };
}

function checked(data: unknown, allowCode: boolean): Batch {
  try {
    return checkBatch(data, { allowCode });
  } catch (error) {
    throw new UnrecoverableError(`the worker refused the batch: ${messageOf(error)}`);
  }
}

function versionWarner(warn: Warn): (state: QueueState) => void {
  const known = new Set<string>();
  return ({ incompatible }) => {
    for (const { role, id, resultsVersion } of incompatible) {
      if (role !== 'coordinator' || known.has(id)) continue;
      known.add(id);
      warn(
        `taking no work from a run with results version ${resultsVersion}, since this worker has version ` +
          `${RESULTS_VERSION} and would give other results. Install the same Formicary on both.`,
      );
    }
  };
}
