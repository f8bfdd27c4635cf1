import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { launch, start, until } from './cli.js';
import { scratch } from './files.js';
import { freePort } from './ports.js';
import { findTool } from './tools.js';

export const REDIS_SERVER = findTool('redis-server');

/** A server of the test's own, which keeps nothing on disk. */
export async function startRedis({ port, args = [] } = {}) {
  port ??= await freePort();
  const server = launch(REDIS_SERVER, [
    '--bind',
    '127.0.0.1',
    '--port',
    port,
    '--save',
    '',
    '--dir',
    scratch()(),
    ...args,
  ]);
  await until(() => server.output.stdout.includes('Ready to accept'));
  return { ...server, port, url: `redis://127.0.0.1:${port}` };
}

export function client({ url }) {
  const redis = new Redis(url).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  return redis;
}

export async function startWorker({ url }, { args = [], ...options } = {}) {
  const worker = start(['worker', '--queue', url, '--workers', 1, ...args], options);
  await until(() => worker.output.stderr.includes('Waiting for batches'));
  return worker;
}
