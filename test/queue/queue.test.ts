import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { Queue, Worker } from 'bullmq';
import { describe, expect, onTestFinished, test } from 'vitest';
import { compare, runExperiment, tournament, tune } from '../../src/index.js';
import { queueName } from '../../src/queue/queue-client.js';
import { readCheckpoint } from '../../src/store/checkpoint.js';
import { formicary, launch, MAIN, start, until } from '../support/cli.js';
import { contents, differences, ROOT, scratch, sharedFolders, text } from '../support/files.js';
import { freePort } from '../support/ports.js';
import { client, REDIS_SERVER, startRedis, startWorker } from '../support/redis.js';
import { findTool } from '../support/tools.js';
import { bot, league } from '../support/tournaments.js';

const SMALL = { game: 'ants', runs: 2000, turns: 60, board: { population: { ants: 30, beetles: 5 } } };
/** On the slower engine, so that it is still going when a test interferes. */
const LONG = { ...SMALL, runs: 15_000, sweep: { 'board.rows': [9, 10] } };

/** Changes to a scenario, and why a worker refuses each. */
const UNSOUND = [
  [{ turns: 1e9 }, /refused the batch: scenario.turns/],
  [{ species: [{ name: 'x', letter: 'x', program: 'go 0' }] }, /loops without ever acting/],
  [{ board: { rows: 1, columns: 1, population: { x: 2 } } }, /puts 2 creatures on 1 squares/],
  [{ board: { rows: 2, columns: 2, population: { y: 2 } } }, /population does not fit/],
  [
    {
      species: [{ name: 'x', letter: 'x', code: { file: 'x.ts', digest: '', bundle: 'process.exit(7)' } }],
    },
    /refused the batch: it has code/,
  ],
  [{ gravity: 2 }, /refused the batch: .*gravity/],
  [
    {
      levels: {
        count: 1,
        byIndex: [{ name: 'b', rows: 1, columns: 1, creatures: 0, text: '1 9 9 0 1 1' }],
      },
    },
    /not of its stated size/,
  ],
];

const QUEUE_NAME = queueName({ hasCode: false });
const jobKeys = (redis) => redis.keys(`bull:${QUEUE_NAME}:*_*`);
const activeJobs = (redis) => redis.llen(`bull:${QUEUE_NAME}:active`);

const at = sharedFolders({
  local: (out) => runExperiment(scratch({ 'e.yaml': JSON.stringify(LONG) })('e.yaml'), { out }),
});

/** Starts LONG through the queue, and returns once some of it is saved. */
async function startLongRun(server) {
  const path = scratch({ 'e.yaml': JSON.stringify(LONG) });
  const args = ['run', path('e.yaml'), '--out', path('out'), '--engine', 'typed'];
  const run = start([...args, '--queue', server.url]);
  await until(() => readCheckpoint(path('out'))?.runs > 0);
  async function expectLocalBytes(ended = run.ended) {
    expect((await ended).code).toBe(0);
    expect(differences(path('out'), await at('local'))).toEqual([]);
  }
  return { ...run, args, expectLocalBytes };
}

describe.skipIf(!REDIS_SERVER)('through a queue', () => {
  test('experiments share workers that have no files, give the local bytes, and leave nothing behind', async () => {
    const server = await startRedis();
    await Promise.all([startWorker(server, { cwd: scratch()() }), startWorker(server, { cwd: scratch()() })]);
    const jobs = {
      sweep: (options) =>
        runExperiment({ ...SMALL, precision: 0.03, sweep: { turns: [20, 40, 60] } }, options),
      levels: (options) => runExperiment(`${ROOT}/experiments/ants-levels.yaml`, options),
      hunter: (options) => runExperiment(`${ROOT}/experiments/darwin-hunter.yaml`, { ...options, runs: 200 }),
      tuned: (options) =>
        tune(
          { ...SMALL, sweep: { turns: { from: 40, to: 50 } } },
          { ...options, targets: { 'ants.win_rate': 0.1 }, runs: 900 },
        ),
      league: (options) => tournament(['rover', 'trap', 'food'], { ...options, runs: 20 }),
    };
    const path = scratch();
    await Promise.all(
      Object.entries(jobs).map(([name, job]) => job({ out: path('queued', name), queue: server.url })),
    );
    for (const [name, job] of Object.entries(jobs)) {
      await job({ out: path('local', name) });
      expect(differences(path('queued', name), path('local', name))).toEqual([]);
    }
    expect(await jobKeys(client(server))).toEqual([]);
  });

  test('a tournament of players waits for a worker that allows code, and gives the local bytes', {
    tags: 'long',
  }, async () => {
    const server = await startRedis();
    await startWorker(server);
    const files = { 'ann.ts': bot('return 3;'), 'a.txt': 'ew...', 'b.txt': 'e..\nww.' };
    const { path, play, warnings } = league(files, { runs: 3, board: { files: ['*.txt'] } });
    const players = ['ann.ts', 'random', 'mcts:2'];
    const queued = play(players, { queue: server.url, out: 'queued' });
    await until(() => warnings.some((warning) => warning.includes('--allow-code')));
    await startWorker(server, { args: ['--allow-code'] });
    await Promise.all([queued, play(players)]);
    expect(differences(path('queued'), path('out'))).toEqual([]);
  });

  test('a game without species gives the local series, maps and histograms', { tags: 'long' }, async () => {
    const server = await startRedis();
    await startWorker(server, { args: ['--allow-code'] });
    const path = scratch();
    const settings = {
      game: `${ROOT}/experiments/games/percolation.ts`,
      runs: 60,
      board: { rows: 8, columns: 8 },
    };
    await runExperiment(settings, { out: path('queued'), queue: server.url });
    await runExperiment(settings, { out: path('local'), workers: 2 });
    expect(differences(path('queued'), path('local'))).toEqual([]);
  });

  test('compare plays the runs that it has no rows for', async () => {
    const server = await startRedis();
    await startWorker(server);
    const path = scratch();
    await runExperiment({ ...SMALL, output: { runs: false } }, { out: path('a') });
    await runExperiment({ ...SMALL, turns: 40 }, { out: path('b') });
    await compare(path('a'), path('b'), { out: path('queued'), queue: server.url });
    await compare(path('a'), path('b'), { out: path('local') });
    expect(differences(path('queued'), path('local'))).toEqual([]);
  });

  test('with no worker it says so, queues a bounded number of batches, and waits', {
    tags: 'long',
  }, async () => {
    const server = await startRedis();
    const redis = client(server);
    const path = scratch({ 'e.yaml': JSON.stringify({ ...SMALL, sweep: { turns: { from: 1, to: 20 } } }) });
    const run = start(['run', path('e.yaml'), '--out', path('out')], {
      env: { ...process.env, FORMICARY_QUEUE: server.url },
    });
    await until(async () => run.output.stderr.includes('no worker') && (await jobKeys(redis)).length >= 3);
    expect(await jobKeys(redis)).toHaveLength(3);
    await startWorker(server);
    expect((await run.ended).code).toBe(0);
  });

  test("a killed worker's batches are played by another", { tags: 'long' }, async () => {
    const server = await startRedis();
    const redis = client(server);
    const doomed = await startWorker(server);
    const run = await startLongRun(server);
    await until(async () => (await activeJobs(redis)) > 0);
    doomed.child.kill('SIGKILL');
    await startWorker(server);
    await run.expectLocalBytes();
  });

  test('a batch that is delivered twice counts once', { tags: 'long' }, async () => {
    const server = await startRedis();
    const redis = client(server);
    const sleeper = await startWorker(server);
    const run = await startLongRun(server);
    // A suspended worker loses its locks, and hands in its batches after they have been given to another.
    sleeper.child.kill('SIGSTOP');
    const held = await redis.lrange(`bull:${QUEUE_NAME}:active`, 0, -1);
    expect(held.length).toBeGreaterThan(0);
    await startWorker(server);
    await until(async () => (await redis.exists(held.map((id) => `bull:${QUEUE_NAME}:${id}`))) < held.length);
    sleeper.child.kill('SIGCONT');
    await run.expectLocalBytes();
  });

  test.each([
    ['through the queue', true],
    ['locally', false],
  ])(
    'a killed coordinator resumes %s, and its jobs are cleared away',
    { tags: 'long' },
    async (_how, isQueued) => {
      const server = await startRedis();
      const redis = client(server);
      await startWorker(server);
      const run = await startLongRun(server);
      run.child.kill('SIGKILL');
      await run.ended;
      await run.expectLocalBytes(formicary([...run.args, ...(isQueued ? ['--queue', server.url] : [])]));
      await until(async () => (await jobKeys(redis)).length === 0);
    },
  );

  test('a Redis that restarts empty costs only the batches in flight', { tags: 'long' }, async () => {
    const server = await startRedis();
    await startWorker(server);
    const run = await startLongRun(server);
    server.child.kill('SIGKILL');
    await until(() => run.output.stderr.includes('lost Redis'));
    await startRedis({ port: server.port });
    await run.expectLocalBytes();
  });

  test('a connection that goes silent is made again', { tags: 'long' }, async () => {
    const server = await startRedis();
    const pairs = [];
    const proxy = createServer((inner) => {
      const outer = connect(server.port, '127.0.0.1');
      for (const socket of [inner, outer]) socket.on('error', () => {});
      inner.pipe(outer).pipe(inner);
      pairs.push([inner, outer]);
    }).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    onTestFinished(() => {
      for (const socket of pairs.flat()) socket.destroy();
      proxy.close();
    });
    await startWorker(server);
    const run = await startLongRun({ url: `redis://127.0.0.1:${proxy.address().port}` });
    for (const socket of pairs.flat()) socket.unpipe();
    await run.expectLocalBytes();
  });

  test('a worker that is finishing its batches exits if Redis goes away', { tags: 'long' }, async () => {
    const server = await startRedis();
    const worker = await startWorker(server);
    await startLongRun(server);
    server.child.kill('SIGSTOP');
    worker.child.kill('SIGTERM');
    await until(() => worker.output.stderr.includes('Finishing'));
    server.child.kill('SIGKILL');
    expect((await worker.ended).code).toBe(0);
  });

  test('Ctrl-C and SIGTERM are obeyed while Redis is down', { tags: 'long' }, async () => {
    const server = await startRedis();
    const worker = await startWorker(server);
    const run = await startLongRun(server);
    server.child.kill('SIGKILL');
    await until(() => [run, worker].every(({ output }) => output.stderr.includes('lost Redis')));
    run.child.kill('SIGINT');
    worker.child.kill('SIGTERM');
    expect([(await run.ended).code, (await worker.ended).code]).toEqual([130, 0]);
  });

  test('on SIGTERM a worker finishes its batches and exits', { tags: 'long' }, async () => {
    const server = await startRedis();
    const worker = await startWorker(server);
    const run = await startLongRun(server);
    worker.child.kill('SIGTERM');
    expect(await worker.ended).toMatchObject({ code: 0, stderr: expect.stringMatching(/Played [1-9]/) });
    expect(await activeJobs(client(server))).toBe(0);
    await startWorker(server);
    await run.expectLocalBytes();
  });

  test('a machine that cannot play does not join', async () => {
    const { url } = await startRedis();
    const ended = await launch(process.execPath, ['--wasm-max-mem-pages=4', MAIN, 'worker', '--queue', url])
      .ended;
    expect(ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/cannot play even a small board/) });
  });

  test('a batch that keeps failing ends the run with its cause', { tags: 'long' }, async () => {
    const server = await startRedis();
    let attempts = 0;
    const sick = new Worker(QUEUE_NAME, () => Promise.reject(new Error(`out of order ${++attempts}`)), {
      connection: client(server)
        .duplicate({ maxRetriesPerRequest: null })
        .on('error', () => {}),
    }).on('error', () => {});
    onTestFinished(async () => {
      await sick.close();
      sick.opts.connection.disconnect();
    });
    const run = runExperiment({ ...SMALL, runs: 1 }, { out: scratch()('out'), queue: server.url });
    await expect(run).rejects.toThrow('scenario 1, run 1: out of order 3');
  });

  test('a worker checks what arrives', async () => {
    const server = await startRedis();
    await client(server).subscribe('formicary:0:coordinator:1:0:test');
    const worker = await startWorker(server);
    const queue = new Queue(QUEUE_NAME, { connection: client(server) }).on('error', () => {});
    const sound = {
      ...{
        number: 1,
        swept: [],
        game: 'darwin',
        seed: '1',
        runs: 1,
        turns: 5,
        until: 'last_turn',
        rules: {},
      },
      species: [{ name: 'x', letter: 'x', program: 'hop\ngo 0' }],
      board: { rows: 2, columns: 2, population: { x: 2 } },
    };
    for (const [index, [changes, message]] of UNSOUND.entries()) {
      const scenario = { ...sound, ...changes };
      await queue.add(
        'batch',
        { batch: { scenario, firstRun: 1, runs: 1, collect: { is: 'tally' }, isWhole: true } },
        { jobId: `test_${index}` },
      );
      expect(await until(() => worker.output.stderr.split('a batch failed')[index + 1])).toMatch(message);
    }
  });

  test('a worker with another results version takes no work, and both sides say why', {
    tags: 'long',
  }, async () => {
    const server = await startRedis();
    const path = scratch({ 'e.yaml': JSON.stringify(SMALL) });
    for (const name of ['dist', 'package.json']) {
      cpSync(`${ROOT}/${name}`, path('other', name), { recursive: true });
    }
    symlinkSync(`${ROOT}/node_modules`, path('other/node_modules'));
    const versions = path('other/dist/src/versions.js');
    writeFileSync(versions, text(versions).replace(/RESULTS_VERSION = \d+/, 'RESULTS_VERSION = 99'));
    const stranger = launch(process.execPath, [
      path('other/dist/src/cli/main.js'),
      'worker',
      '--queue',
      server.url,
    ]);
    const run = start(['run', path('e.yaml'), '--out', path('out'), '--queue', server.url]);
    await until(() => /taking no work .* this worker has version 99/.test(stranger.output.stderr));
    await until(() => /results version 99 takes no part/.test(run.output.stderr));
    stranger.child.kill('SIGTERM');
    expect((await stranger.ended).stderr).toMatch(/Played 0 batches/);
  });

  test('an unreachable Redis or a wrong password is an error, and no password is repeated', {
    tags: 'long',
  }, async () => {
    const { port } = await startRedis({ args: ['--requirepass', 'right'] });
    const path = scratch({ 'e.yaml': JSON.stringify(SMALL) });
    const run = ['run', path('e.yaml'), '--out', path('out')];
    for (const [args, code, message] of [
      [
        [...run, '--queue', `redis://:hunter2@127.0.0.1:${await freePort()}`],
        1,
        /cannot use Redis .*ECONNREFUSED/,
      ],
      [[...run, '--queue', `redis://:hunter2@127.0.0.1:${port}`], 1, /WRONGPASS/],
      [['worker', '--queue', `redis://:hunter2@127.0.0.1:${port}`], 1, /WRONGPASS/],
      [['worker', '--queue', `redis://127.0.0.1:${port}`], 1, /NOAUTH/],
      [['worker', '--queue', `redis://:hunter2#@127.0.0.1:${port}`], 2, /%23/],
      [['worker', `redis://:hunter2@127.0.0.1:${port}`], 2, /goes after --queue/],
      [['run', `redis://:hunter2@127.0.0.1:${port}`], 2, /goes after --queue/],
    ]) {
      const ended = await formicary(args);
      expect(ended).toMatchObject({ code, stderr: expect.stringMatching(message) });
      expect(ended.stderr).not.toContain('hunter2');
    }
  });

  test.skipIf(!findTool('openssl'))(
    'rediss:// works with a password, which reaches no log or file',
    { tags: 'long' },
    async () => {
      const path = scratch({ 'e.yaml': JSON.stringify(SMALL) });
      const request =
        'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
      execFileSync('openssl', request.split(' '), { cwd: path(), stdio: 'pipe' });
      const tlsPort = await freePort();
      const tls = [
        '--tls-port',
        tlsPort,
        '--tls-cert-file',
        path('cert.pem'),
        '--tls-key-file',
        path('key.pem'),
        '--tls-auth-clients',
        'no',
      ];
      await startRedis({ port: 0, args: [...tls, '--requirepass', 'hunter2/@'] });
      const url = `rediss://:hunter2%2F%40@127.0.0.1:${tlsPort}/3`;
      expect(await formicary(['worker', '--queue', url])).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/self.signed/),
      });

      const env = { ...process.env, NODE_EXTRA_CA_CERTS: path('cert.pem') };
      const worker = await startWorker({ url }, { env });
      const ended = await formicary(['run', path('e.yaml'), '--out', path('out'), '--queue', url], { env });
      expect(ended.code).toBe(0);
      expect(JSON.stringify([ended, worker.output, contents(path('out'))])).not.toContain('hunter2');
    },
  );
});

test('without --queue, no Redis client is loaded', async () => {
  const path = scratch({
    'e.yaml': JSON.stringify(SMALL),
    'spy.cjs': "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));",
  });
  const { stderr } = await formicary(['run', path('e.yaml'), '--out', path('out')], {
    env: { ...process.env, NODE_OPTIONS: `--require ${path('spy.cjs')}` },
  });
  expect(stderr).toMatch(/node_modules.piscina/);
  expect(stderr).not.toMatch(/ioredis|bullmq/);
});
