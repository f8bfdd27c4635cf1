import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis, type RedisOptions } from 'ioredis';
import { InputError, messageOf, type Warn } from '../input/input-error.js';

const FIRST_CONNECTION_MILLISECONDS = 5000;
const RECONNECT_MILLISECONDS = 500;
/** A connection that gives no answer for this long is reopened. This must outlast BullMQ's blocking reads. */
const SILENCE_MILLISECONDS = 20_000;
const CLOSING_MILLISECONDS = 300;

/** By the error code in Redis's refusal. */
const REMEDIES: Readonly<Record<string, string>> = {
  OOM: 'Redis is out of memory: raise its `maxmemory`, or free some',
  MISCONF: "Redis cannot save to its disk: free some space there, or start it with --save ''",
  READONLY: 'this Redis is a read-only replica: give the URL of its primary',
};

export interface Connection {
  readonly redis: Redis;
  /** The URL without its user or password. */
  readonly label: string;
}

/** Fails quickly if Redis cannot be reached at the start. After that, it reconnects for as long as it takes. */
export async function connect(text: string, warn: Warn): Promise<Connection> {
  const url = readUrl(text);
  const label = `${url.protocol}//${url.host}${url.pathname}`;
  let state: 'new' | 'up' | 'down' = 'new';
  const redis = new Redis(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    socketTimeout: SILENCE_MILLISECONDS,
    disconnectTimeout: CLOSING_MILLISECONDS,
    retryStrategy: () => (state === 'new' ? null : RECONNECT_MILLISECONDS),
    reconnectOnError: addRemedy,
    ...tlsOptions(url),
  });
  // connect() only says that the connection closed; the reason comes as an event.
  const errors: unknown[] = [];
  redis.on('error', (error) => state === 'new' && errors.push(error));
  const timeout = sleep(FIRST_CONNECTION_MILLISECONDS, new Error('no answer'), { ref: false });
  const failure = await Promise.race([redis.connect().catch((error) => error), timeout]);
  if (failure || errors.length > 0) {
    redis.disconnect();
    throw new Error(
      `cannot use Redis at ${label}: ${reasonOf(errors[0] ?? failure)}\nCheck that it is running, and the address and password in the URL.`,
    );
  }

  state = 'up';
  redis.on('reconnecting', () => {
    if (state === 'up') warn(`lost Redis at ${label}; waiting for it to come back`);
    state = 'down';
  });
  redis.on('ready', () => {
    state = 'up';
  });
  return { redis, label };
}

/** Closing must not wait for a Redis that is down. */
export async function withClosingTimeout(closing: Promise<unknown>): Promise<void> {
  await Promise.race([closing.catch(() => {}), sleep(CLOSING_MILLISECONDS, undefined, { ref: false })]);
}

function readUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (
    url?.hostname &&
    /^rediss?:$/.test(url.protocol) &&
    /^(\/\d*)?$/.test(url.pathname) &&
    !url.href.includes('#') &&
    isDecodable(url.href)
  ) {
    return url;
  }
  // The text is not repeated, since it may hold a password.
  throw new InputError('the queue is not a URL such as redis://:password@host:6379', {
    hint: 'In a password, write # as %23, % as %25, / as %2F and ? as %3F.',
  });
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

/** Hosted Redis picks the database by the server name (SNI), which ioredis does not send. An address may not be one. */
function tlsOptions({ protocol, hostname }: URL): Pick<RedisOptions, 'tls'> {
  const isAddress = hostname.startsWith('[') || isIP(hostname) !== 0;
  return protocol === 'rediss:' && !isAddress ? { tls: { servername: hostname } } : {};
}

/** ioredis shows this hook every refusal, on BullMQ's copies of the connection too, before it rejects the command. */
function addRemedy(refusal: Error): false {
  // Not always the first word: a script's refusal may be wrapped in another message.
  const code = refusal.message.split(/\W+/).find((word) => Object.hasOwn(REMEDIES, word));
  if (code) refusal.message = `${REMEDIES[code]} (${code})`;
  return false;
}

/** A name with several addresses fails with an error for each, and no message of its own. */
function reasonOf(error: unknown): string {
  return messageOf(error instanceof AggregateError ? error.errors[0] : error);
}
