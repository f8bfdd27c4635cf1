import { once } from 'node:events';
import { createServer } from 'node:net';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { runExperiment } from '../../dist/src/index.js';
import { queueName } from '../../dist/src/queue/queue-client.js';
import { ANTS, DARWIN, folder, MAIN, run, serve, show } from './processes.js';

export async function measureQueue() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const url = `redis://127.0.0.1:${port}`;
  const server = await serve(
    'redis-server',
    ['--bind', '127.0.0.1', '--port', port, '--save', ''],
    'Ready to accept',
  );
  const worker = await serve(process.execPath, [MAIN, 'worker', '--queue', url], 'Waiting');
  const redis = new Redis(url);

  /** What a long run costs the coordinator beyond a short one, which leaves out starting up. */
  async function marginal(short, long) {
    const [a, b] = [await counted(short), await counted(long)];
    return { ...Object.fromEntries(Object.keys(a).map((key) => [key, b[key] - a[key]])), long: b };
  }
  async function counted(experiment) {
    const totals = async () => [
      Number(await redis.get(`bull:${queueName({ hasCode: false })}:id`)),
      Number(/total_net_output_bytes:(\d+)/.exec(await redis.info())[1]),
    ];
    const before = await totals();
    const usage = run(experiment, '--queue', url);
    const after = await totals();
    return { ...usage, batches: after[0] - before[0], megabytes: (after[1] - before[1]) / 1e6 };
  }

  try {
    for (const [experiment, runs] of [
      [ANTS, 6_000_000],
      [DARWIN, 200_000],
    ]) {
      const local = run({ ...experiment, runs });
      const { cpuSeconds, wallSeconds, batches, megabytes, long } = await marginal(
        { ...experiment, runs: runs / 10 },
        { ...experiment, runs },
      );
      show(
        `${experiment.game}: speed through the queue, against local`,
        (local.wallSeconds / long.wallSeconds).toFixed(2),
      );
      show(
        '  batches and MB for each CPU-second of the coordinator',
        `${(batches / cpuSeconds).toFixed(0)}, ${(megabytes / cpuSeconds).toFixed(0)}`,
      );
      show(
        '  cores that one coordinator could feed',
        ((availableParallelism() * wallSeconds) / cpuSeconds).toFixed(0),
      );
    }
    const tiny = (scenarios) => ({
      ...ANTS,
      turns: 0,
      runs: 1,
      sweep: { 'rules.ant_breed_every': { from: 1, to: scenarios } },
    });
    const { cpuSeconds, batches } = await marginal(tiny(500), tiny(5000));
    show('Batches of one run, for each CPU-second of the coordinator', (batches / cpuSeconds).toFixed(0));
    show('  before the answer and the page', (await rateInPlay(tiny(5000), url)).toFixed(0));
  } finally {
    redis.disconnect();
    for (const child of [worker, server]) child.kill();
  }
}

/** Runs for each CPU-second of this process as their coordinator, from a tenth of the way to the last. */
async function rateInPlay(experiment, queue) {
  let [first, last] = [];
  function onProgress({ runsPlayed, runsPlanned }) {
    if (runsPlayed < runsPlanned / 10) return;
    const { user, system } = process.cpuUsage();
    last = { runsPlayed, seconds: (user + system) / 1e6 };
    first ??= last;
  }
  await runExperiment(experiment, { queue, out: join(folder, 'in-play'), onProgress });
  return (last.runsPlayed - first.runsPlayed) / (last.seconds - first.seconds);
}
