import { expect, test } from 'vitest';
import { benchmarkBatch, checksumOf } from '../../src/bench/bench.js';
import { fixedBenchmarks } from '../../src/bench/workloads.js';
import { playBatch } from '../../src/runner/play-batch.js';
import { formicary } from '../support/cli.js';
import { scratch } from '../support/files.js';

/** If one of these changes, so have users' results: mend the engine, or raise RESULTS_VERSION. */
const CHECKSUMS = {
  'ants 10×10 sparse': '66c6d1bbc065',
  'ants 10×10 dense': '95f04b61d371',
  'ants 32×32 sparse': '56ff34e9c6c1',
  'ants 32×32 dense': 'de2a0dcc14c7',
  'darwin 15×15 sparse': 'faf83a45a806',
  'darwin 15×15 dense': 'a9751190fbb4',
  'darwin 15×15 duel': 'f88365140d12',
  'darwin 72×72 sparse': 'f34dfe016357',
  'darwin 72×72 dense': '36cc893feb8b',
  'wolves.ts 25×25 own game': 'd3e8c0d26173',
  'four-in-a-row.ts 6×7 mcts:200': '123168fb7a73',
};

const benchmarks = await fixedBenchmarks();

test('the fixed workloads are those with a checksum here', () => {
  expect(benchmarks.map(({ name }) => name)).toEqual(Object.keys(CHECKSUMS));
});

test.each(benchmarks)('$name has its checksum on its fastest engine', (benchmark) => {
  const batch = benchmarkBatch(benchmark, benchmark.engines[0], benchmark.checkedRuns);
  expect(checksumOf(playBatch(batch))).toBe(CHECKSUMS[benchmark.name]);
});

test.each(benchmarks)('$name has its checksum on every engine', { tags: 'long' }, (benchmark) => {
  const checksums = benchmark.engines.map((engine) =>
    checksumOf(playBatch(benchmarkBatch(benchmark, engine, benchmark.checkedRuns))),
  );
  const engines = benchmark.scenario.game.code ? 1 : 3;
  expect(checksums).toEqual(new Array(engines).fill(CHECKSUMS[benchmark.name]));
});

test("bench --json measures the user's own experiment on the chosen engine, beside reference", {
  tags: 'long',
}, async () => {
  const path = scratch({
    'e.yaml': 'game: ants\nturns: 20\nboard: { rows: 5, population: { ants: 9, beetles: 2 } }',
  });
  const { code, stdout } = await formicary([
    'bench',
    path('e.yaml'),
    '--engine',
    'simd',
    '--workers',
    2,
    '--json',
  ]);
  const { machine, measurements, checksums_agree } = JSON.parse(stdout);
  expect({ code, checksums_agree }).toEqual({ code: 0, checksums_agree: true });
  expect(machine).toMatchObject({ node: process.version, arch: process.arch });
  expect(measurements.map(({ engine, workers }) => `${engine} ${workers}`)).toEqual([
    'simd 1',
    'simd 2',
    'reference 1',
    'reference 2',
  ]);
  expect(measurements[2].ratio_to_reference).toBe(1);
});

test('an engine that no workload has is refused', async () => {
  const ended = await formicary(['bench', '--game', 'darwin', '--engine', 'simd']);
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringMatching(/Choose wasm, typed or reference/) });
});
