import { QueueEvents } from 'bullmq';
import { PlayError } from '../experiment/play-error.js';
import type { Warn } from '../input/input-error.js';
import type { Batch, BatchResult, Executor } from '../runner/batch.js';
import { RESULTS_VERSION } from '../versions.js';
import { withClosingTimeout } from './connection.js';
import { QueueClient, type QueueState } from './queue-client.js';

/** Enough to get past a mishap, and few enough that a batch which always fails soon ends the run. */
const ATTEMPTS = 3;
/** Time for a worker that failed to check itself, and to leave if it is the one at fault. */
const RETRY_MILLISECONDS = 1000;

interface PendingBatch {
  readonly batch: Batch;
  resolve(result: BatchResult): void;
  reject(error: Error): void;
}

/** Has batches played by whichever workers are on the queue. */
export class QueueExecutor implements Executor {
  threads = 1;
  /** By job id. A batch leaves it with its first result, so one that is delivered twice counts once. */
  private readonly pending = new Map<string, PendingBatch>();
  private readonly events: QueueEvents;
  private serial = 0;
  private lastWarning = '';

  private constructor(
    private readonly client: QueueClient,
    private readonly warn: Warn,
  ) {
    this.events = new QueueEvents(client.queue.name, { connection: client.connection.redis });
    this.events.on('error', () => {});
    this.events.on('completed', ({ jobId }) => this.collect(jobId));
    this.events.on('failed', ({ jobId }) => this.collect(jobId));
  }

  static async open(url: string, hasCode: boolean, warn: Warn): Promise<QueueExecutor> {
    const executor = new QueueExecutor(
      await QueueClient.join(url, { role: 'coordinator', threads: 0, hasCode }, warn),
      warn,
    );
    executor.countWorkers(await executor.client.poll());
    executor.client.keepPolling((state) => executor.review(state));
    return executor;
  }

  execute(batch: Batch): Promise<BatchResult> {
    return new Promise((resolve, reject) => {
      const id = this.client.jobId(++this.serial);
      this.pending.set(id, { batch, resolve, reject });
      this.send(id);
    });
  }

  async close(): Promise<void> {
    const ids = [...this.pending.keys()];
    this.pending.clear();
    // A job that is being played cannot be removed. Its worker does that, once it sees that we have gone.
    await withClosingTimeout(
      Promise.all([...ids.map((id) => this.client.queue.remove(id)), this.events.close()]),
    );
    await this.client.leave();
  }

  /** Makes up for what events cannot tell: a Redis that lost its data, or an event that was missed. */
  private async review(state: QueueState): Promise<void> {
    this.countWorkers(state);
    const queued = new Set(state.jobIds);
    for (const id of this.pending.keys()) if (!queued.has(id)) this.send(id);
    for (const id of await this.client.queue.getRanges(['completed', 'failed'], 0, -1)) this.collect(id);
  }

  private countWorkers({ peers, incompatible }: QueueState): void {
    const { hasCode } = this.client.role;
    const threads = peers.reduce((sum, peer) => sum + (peer.hasCode === hasCode ? peer.threads : 0), 0);
    const other = incompatible.find(({ role }) => role === 'worker');
    const warning = [
      threads === 0 &&
        `no worker ${hasCode ? 'that allows code ' : ''}is on ${this.client.connection.label} yet; ` +
          `waiting for \`formicary worker${hasCode ? ' --allow-code' : ''}\``,
      other &&
        `a worker with results version ${other.resultsVersion} takes no part, since this is version ${RESULTS_VERSION}`,
    ]
      .filter(Boolean)
      .join('; ');
    if (warning && warning !== this.lastWarning) this.warn(warning);
    this.lastWarning = warning;
    this.threads = Math.max(threads, 1);
  }

  /** Sending one that Redis still has does nothing. */
  private send(jobId: string): void {
    const batch = this.pending.get(jobId)?.batch;
    this.client.queue
      .add('batch', { batch }, { jobId, attempts: ATTEMPTS, backoff: RETRY_MILLISECONDS })
      .catch((error) => this.fail(jobId, error));
  }

  private collect(id: string): void {
    const pending = this.pending.get(id);
    const { queue, presence } = this.client;
    if (!id.startsWith(presence.id)) return;
    const take = async (): Promise<void> => {
      const job = pending && (await queue.getJob(id));
      if (job?.data.result) {
        this.pending.delete(id);
        pending?.resolve(job.data.result);
      } else if (job?.finishedOn) this.fail(id, job.failedReason);
      if (!this.pending.has(id)) await queue.remove(id);
    };
    take().catch((error) => this.fail(id, error));
  }

  private fail(id: string, cause: unknown): void {
    const pending = this.pending.get(id);
    // A Redis that is still loading its data is tried again at the next poll.
    if (!pending || /^LOADING/.test((cause as Error).message)) return;
    this.pending.delete(id);
    pending.reject(PlayError.from(pending.batch.scenario, pending.batch, cause));
  }
}
