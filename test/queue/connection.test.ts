import { once } from 'node:events';
import { connect as connectTo, createServer } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/queue/connection.js';
import { Presence } from '../../src/queue/presence.js';
import { formicary, until } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { client, REDIS_SERVER, startRedis } from '../support/redis.js';

async function portOf(server, host = '127.0.0.1') {
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => server.close());
  return server.address().port;
}

test.each([
  ['localhost', ['localhost']],
  ['127.0.0.1', []],
])('rediss://%s names the server, unless by its address', async (host, expected) => {
  const names = [];
  const SNICallback = (name, done) => {
    names.push(name);
    done(new Error('this server has no certificate'));
  };
  const port = await portOf(createTlsServer({ SNICallback }), host);
  await expect(connect(`rediss://${host}:${port}`, () => {})).rejects.toThrow(/cannot use Redis/);
  expect(names).toEqual(expected);
});

test.each([':secret%ff', 'secret%c3:x', ':secret%zz'])(
  '%s in a URL is explained, and not repeated',
  async (login) => {
    const error = await connect(`redis://${login}@127.0.0.1:0`, () => {}).catch((cause) => cause);
    expect(error).toMatchObject({ name: 'InputError', hint: expect.stringContaining('% as %25') });
    expect(error.message).not.toContain('secret');
  },
);

describe.skipIf(!REDIS_SERVER)('with Redis', () => {
  test('a full Redis ends a run with the remedy', async () => {
    const { url } = await startRedis({ args: ['--maxmemory', '1'] });
    const path = scratch({ 'e.yaml': 'game: ants\nboard: { population: { ants: 3, beetles: 1 } }' });
    const { code, stderr } = await formicary(['run', path('e.yaml'), '--queue', url, '--out', path('out')]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/Redis is out of memory.*maxmemory/);
  });

  test('a participant whose connection goes silent announces itself again', { tags: 'long' }, async () => {
    const server = await startRedis();
    const links = [];
    const proxy = createServer((near) => {
      const far = connectTo(server.port, '127.0.0.1');
      for (const socket of [near, far]) socket.on('error', () => {});
      near.pipe(far).pipe(near);
      links.push({ near, far });
    });
    const redis = new Redis(await portOf(proxy), '127.0.0.1', { lazyConnect: true, socketTimeout: 500 });
    const presence = new Presence(redis);
    onTestFinished(() => presence.close());
    await presence.announce({ role: 'worker', threads: 3, hasCode: false });

    // As a router does that forgets a connection: Redis sees it end, and the client sees nothing.
    const [{ near, far }] = links;
    near.unpipe(far);
    far.unpipe(near);
    far.destroy();
    const observer = client(server);
    const channels = async () => (await observer.pubsub('CHANNELS')).length;
    await until(async () => links.length > 1 && (await channels()) === 1);
    expect(await observer.pubsub('CHANNELS')).toEqual([expect.stringContaining(presence.id)]);
  });
});
