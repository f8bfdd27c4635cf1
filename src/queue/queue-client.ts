import { Queue } from 'bullmq';
import { messageOf, type Warn } from '../input/input-error.js';
import type { Batch, BatchResult } from '../runner/batch.js';
import { RESULTS_VERSION } from '../versions.js';
import { type Connection, connect, withClosingTimeout } from './connection.js';
import { type Participant, Presence, type Role } from './presence.js';

/**
 * Each results version has its own queue, so a worker can never be handed a batch that it would play differently.
 * Batches with users' code have another, which only a worker that allows code takes from.
 */
export function queueName({ hasCode }: Pick<Role, 'hasCode'>): string {
  return `formicary-${RESULTS_VERSION}${hasCode ? '-code' : ''}`;
}

const POLL_MILLISECONDS = 1000;
const KEPT_EVENTS = 500;

/**
 * A worker replaces the batch with its result. BullMQ would copy a return value into its stream of events,
 * which Redis keeps and every coordinator reads.
 */
export interface JobData {
  readonly batch?: Batch;
  readonly result?: BatchResult;
}

/** What one poll of the queue finds. */
export interface QueueState {
  /** Those with this results version. */
  readonly peers: readonly Participant[];
  /** Those with another. */
  readonly incompatible: readonly Participant[];
  readonly jobIds: readonly string[];
}

/** What coordinators and workers have in common: they join the queue, poll it every second, and remove orphaned jobs. */
export class QueueClient {
  readonly queue: Queue<JobData>;
  readonly presence: Presence;
  private timer: NodeJS.Timeout | undefined;
  private hasLeft = false;

  private constructor(
    readonly connection: Connection,
    readonly role: Role,
    private readonly warn: Warn,
  ) {
    this.queue = new Queue(queueName(role), {
      connection: connection.redis,
      streams: { events: { maxLen: KEPT_EVENTS } },
    });
    // The connection reports its own errors.
    this.queue.on('error', () => {});
    this.presence = new Presence(connection.redis);
  }

  static async join(url: string, role: Role, warn: Warn): Promise<QueueClient> {
    const client = new QueueClient(await connect(url, warn), role, warn);
    try {
      await client.presence.announce(role);
      await client.queue.waitUntilReady();
      return client;
    } catch (error) {
      await client.leave();
      throw new Error(`cannot use Redis at ${client.connection.label}: ${messageOf(error)}`);
    }
  }

  /** A job's id starts with its coordinator's. */
  jobId(serial: number): string {
    return `${this.presence.id}_${serial}`;
  }

  async poll(): Promise<QueueState> {
    // Jobs are listed first, so that a coordinator that has just joined is never missed while its jobs are seen.
    const jobIds = await this.queue.getRanges(['waiting', 'active', 'delayed', 'completed', 'failed'], 0, -1);
    const everyone = await this.presence.list();
    const alive = new Set([this.presence.id, ...everyone.map(({ id }) => id)]);
    await Promise.all(jobIds.filter((id) => !alive.has(id.split('_')[0])).map((id) => this.queue.remove(id)));
    // A restart makes Redis forget the limit.
    await this.queue.trimEvents(everyone.some(({ role }) => role === 'coordinator') ? KEPT_EVENTS : 0);
    const isPeer = ({ resultsVersion }: Participant): boolean => resultsVersion === RESULTS_VERSION;
    return {
      peers: everyone.filter(isPeer),
      incompatible: everyone.filter((other) => !isPeer(other)),
      jobIds,
    };
  }

  keepPolling(onState: (state: QueueState) => unknown): void {
    if (this.hasLeft) return;
    this.timer = setTimeout(() => {
      this.poll()
        .then(onState)
        .catch((error) => this.hasLeft || this.warn(`Redis: ${messageOf(error)}`))
        .finally(() => this.keepPolling(onState));
    }, POLL_MILLISECONDS);
  }

  async leave(): Promise<void> {
    this.hasLeft = true;
    clearTimeout(this.timer);
    this.presence.close();
    await withClosingTimeout(this.queue.close());
    this.connection.redis.disconnect();
  }
}
