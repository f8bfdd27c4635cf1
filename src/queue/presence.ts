import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { RESULTS_VERSION } from '../versions.js';

const PING_MILLISECONDS = 1000;

export interface Role {
  readonly role: 'coordinator' | 'worker';
  readonly threads: number;
  /** Whether it is on the queue for batches with users' code. */
  readonly hasCode: boolean;
}

export interface Participant extends Role {
  readonly resultsVersion: number;
  readonly id: string;
}

/**
 * Who is on the queue. Each subscribes to a channel whose name describes it. Redis drops the channel the moment
 * its process dies, and ioredis restores it after a restart, so there is nothing to expire or clean up.
 */
export class Presence {
  readonly id = randomUUID();
  private readonly subscriber: Redis;
  private readonly pinger: NodeJS.Timeout;
  /** Channels are shared by all of a server's databases. */
  private readonly prefix: string;

  constructor(private readonly redis: Redis) {
    this.subscriber = redis.duplicate().on('error', () => {});
    this.prefix = `formicary:${redis.options.db}:`;
    // ioredis notices a silent connection only while a command waits for its answer.
    this.pinger = setInterval(() => {
      if (this.subscriber.status === 'ready') this.subscriber.ping().catch(() => {});
    }, PING_MILLISECONDS).unref();
  }

  async announce({ role, threads, hasCode }: Role): Promise<void> {
    const fields = [role, RESULTS_VERSION, threads, this.id, ...(hasCode ? ['code'] : [])];
    await this.subscriber.subscribe(this.prefix + fields.join(':'));
  }

  async list(): Promise<Participant[]> {
    const channels = (await this.redis.pubsub('CHANNELS', `${this.prefix}*`)) as string[];
    return channels.map((channel) => {
      const [role, resultsVersion, threads, id, code] = channel.slice(this.prefix.length).split(':');
      return {
        role: role as Participant['role'],
        resultsVersion: Number(resultsVersion),
        threads: Number(threads),
        id,
        hasCode: code !== undefined,
      };
    });
  }

  close(): void {
    clearInterval(this.pinger);
    this.subscriber.disconnect();
  }
}
