import { createHash, randomUUID } from 'node:crypto';
import { arch, availableParallelism, cpus, platform } from 'node:os';
import type { ExperimentInput } from '../experiment/load.js';
import { renewCodeProcess } from '../games/code/code-process.js';
import type { Engine } from '../games/game.js';
import { InputError, type Warn } from '../input/input-error.js';
import { listed, quoted } from '../input/words.js';
import { type Batch, type BatchResult, batchOf } from '../runner/batch.js';
import { MAX_BATCH_RUNS } from '../runner/batch-sizer.js';
import { Pool, threadCount } from '../runner/pool.js';
import { TURNS_MEAN } from '../stats/measures.js';
import type { Tally, TallyWithCurves } from '../stats/tally.js';
import { countOf } from '../stats/totals.js';
import { RUNS_FILE } from '../store/runs-csv.js';
import { PRODUCT_VERSION } from '../versions.js';
import { type Benchmark, benchmarksOf, fixedBenchmarks } from './workloads.js';

const REPEATS = 5;
/** All the timed repeats together take about this long, however many there are. */
const TIMED_SECONDS = 20;
const LONGEST_REPEAT_SECONDS = 0.25;
/** V8 takes about this long to compile a user's game, in each thread. */
const WARM_UP_MILLISECONDS = 1000;

export interface BenchOptions {
  readonly experiment?: ExperimentInput;
  readonly game?: string;
  /** `reference` is measured too, for the ratio and the checksum. */
  readonly engine?: string;
  /** The most to try. Default: one for each core. */
  readonly workers?: number;
  readonly onMeasured?: (done: number, planned: number) => void;
  readonly onWarning?: Warn;
}

/** Over the repeats. */
export interface Spread {
  readonly median: number;
  readonly min: number;
  readonly max: number;
}

export interface Measurement {
  readonly workload: string;
  readonly game: string;
  readonly engine: string;
  readonly workers: number;
  readonly boards_per_second: Spread;
  readonly turns_per_second: Spread;
  /** In board-turns, against `reference` on one worker. Null if a board is too large for `reference` to play in time. */
  readonly ratio_to_reference: number | null;
  readonly checksum: string;
}

export interface BenchReport {
  readonly machine: Readonly<Record<string, string | number>>;
  readonly measurements: readonly Measurement[];
  readonly checksums_agree: boolean;
}

/** Times the workers' whole job: seeding, play, tallies and rows. Only the writing to disk is left out. */
export async function bench(options: BenchOptions = {}): Promise<BenchReport> {
  const benchmarks = await chooseBenchmarks(options);
  const cases = benchmarks.flatMap((benchmark) => benchmark.engines.map((engine) => ({ benchmark, engine })));
  const workerCounts = doublingUpTo(threadCount(options.workers));
  const planned = cases.length * workerCounts.length;
  const seconds = Math.min(TIMED_SECONDS / planned / REPEATS, LONGEST_REPEAT_SECONDS);

  const measured: Omit<Measurement, 'ratio_to_reference'>[] = [];

  for (const workers of workerCounts) {
    const pool = new Pool(workers);
    try {
      for (const { benchmark, engine } of cases) {
        options.onMeasured?.(measured.length, planned);
        // A thread that has played one user's game plays another at as little as half the speed.
        if (benchmark.scenario.game.code) renewCodeProcess();
        const checked = await pool.execute(benchmarkBatch(benchmark, engine, benchmark.checkedRuns));
        measured.push({
          workload: benchmark.name,
          game: benchmark.scenario.game.name,
          engine: engine.name,
          workers,
          ...(await time(pool, benchmark, engine, seconds)),
          checksum: checksumOf(checked),
        });
      }
    } finally {
      await pool.close();
    }
  }

  const measurements = cases.flatMap(({ benchmark, engine }) => {
    const ofWorkload = measured.filter(({ workload }) => workload === benchmark.name);
    const reference = ofWorkload.find((entry) => entry.engine === referenceEngineOf(benchmark)?.name)
      ?.turns_per_second.median;
    return ofWorkload
      .filter((entry) => entry.engine === engine.name)
      .map((entry) => ({
        ...entry,
        ratio_to_reference: reference ? entry.turns_per_second.median / reference : null,
      }));
  });
  const checksums_agree = measured.every((a) =>
    measured.every((b) => a.workload !== b.workload || a.checksum === b.checksum),
  );
  return { machine: describeMachine(), measurements, checksums_agree };
}

export function benchmarkBatch({ scenario }: Benchmark, { name }: Engine, runs: number): Batch {
  const collect = { is: 'files', runs: true, curve_every: 1 } as const;
  return batchOf({ scenario, firstRun: 1, runs, collect }, { engine: name });
}

/** Of all that play decides: the rows, the curves and the notable runs. The totals follow from the rows. */
export function checksumOf({ texts, tally }: BatchResult): string {
  const { curves, distributions } = tally as TallyWithCurves;
  return createHash('sha256')
    .update(texts[RUNS_FILE])
    .update(JSON.stringify([curves, distributions.lengths, distributions.finals, distributions.fastestWins]))
    .digest('hex')
    .slice(0, 12);
}

/** The engine that the others are held to. */
function referenceEngineOf({ scenario }: Benchmark): Engine | undefined {
  return scenario.game.engines.at(-1);
}

async function chooseBenchmarks({ experiment, game, engine, onWarning }: BenchOptions): Promise<Benchmark[]> {
  const all = await (experiment === undefined ? fixedBenchmarks() : benchmarksOf(experiment, onWarning));
  const ofGame = narrow(all, 'game', game, ({ scenario }) => [scenario.game.name]);
  return narrow(ofGame, 'engine', engine, ({ engines }) => engines.map(({ name }) => name)).map(
    (benchmark) => ({
      ...benchmark,
      engines: benchmark.engines.filter(({ name }) =>
        [engine ?? name, referenceEngineOf(benchmark)?.name].includes(name),
      ),
    }),
  );
}

function narrow(
  all: Benchmark[],
  what: string,
  wanted: string | undefined,
  namesOf: (benchmark: Benchmark) => string[],
): Benchmark[] {
  const kept = all.filter((benchmark) => wanted === undefined || namesOf(benchmark).includes(wanted));
  if (kept.length > 0) return kept;
  const hint = `Choose ${listed([...new Set(all.flatMap(namesOf))], 'or')}.`;
  throw new InputError(`no workload here has the ${what} ${quoted(wanted ?? '')}`, { hint });
}

async function time(
  pool: Pool,
  benchmark: Benchmark,
  engine: Engine,
  seconds: number,
): Promise<Pick<Measurement, 'boards_per_second' | 'turns_per_second'>> {
  // The laps are of one task, so that users' code stays compiled between them, as it does in a job.
  const task = randomUUID();

  /** Every worker plays the same runs, so that each has the same work. */
  async function lap(runs: number): Promise<{ elapsed: number; boards: number; turns: number }> {
    const batch = { ...benchmarkBatch(benchmark, engine, runs), task };
    const started = performance.now();
    const results = await Promise.all(Array.from({ length: pool.threads }, () => pool.execute(batch)));
    const turns = results.reduce((sum, { tally }) => sum + countOf((tally as Tally).totals, TURNS_MEAN), 0);
    return { elapsed: (performance.now() - started) / 1000, boards: runs * pool.threads, turns };
  }

  // The first lap starts threads, so it tells nothing. Finding how many runs fill the time warms up a built-in game.
  let runs = engine.lanes;
  await lap(runs);
  const warm = performance.now() + (benchmark.scenario.game.code ? WARM_UP_MILLISECONDS : 0);
  while (performance.now() < warm) await lap(benchmark.checkedRuns);
  while (runs < MAX_BATCH_RUNS && (await lap(runs)).elapsed < 0.7 * seconds) runs *= 2;
  const laps = [];
  while (laps.length < REPEATS) laps.push(await lap(runs));
  return {
    boards_per_second: spreadOf(laps.map(({ boards, elapsed }) => boards / elapsed)),
    turns_per_second: spreadOf(laps.map(({ turns, elapsed }) => turns / elapsed)),
  };
}

function spreadOf(rates: readonly number[]): Spread {
  const sorted = rates.toSorted((a, b) => a - b);
  return { median: sorted[sorted.length >> 1], min: sorted[0], max: sorted[sorted.length - 1] };
}

/** 1, 2, 4… and `most`. Past 8 it goes up by fours, so that a large machine is done in a minute too. */
function doublingUpTo(most: number): number[] {
  const counts = [];
  for (let count = 1; count < most; count *= most > 8 ? 4 : 2) counts.push(count);
  return [...counts, most];
}

function describeMachine(): BenchReport['machine'] {
  const cpu = cpus()[0]?.model ?? 'unknown';
  return {
    cpu,
    cores: availableParallelism(),
    arch: arch(),
    os: platform(),
    node: process.version,
    formicary: PRODUCT_VERSION,
  };
}
