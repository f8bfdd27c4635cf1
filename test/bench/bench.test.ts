import { expect, test } from 'vitest';
import { batchOf, checksumOf } from '../../src/bench/bench.js';
import { fixedBenchmarks } from '../../src/bench/workloads.js';
import { playBatch } from '../../src/runner/play-batch.js';
import { formicary } from '../support/cli.js';
import { scratch } from '../support/files.js';

/** If one of these changes, so have users' results: mend the engine, or raise RESULTS_VERSION. */
const CHECKSUMS = {
  'ants 10×10 sparse': '92985396cc50',
  'ants 10×10 dense': 'a279a5c71717',
  'ants 32×32 sparse': 'ad4917b47d23',
  'ants 32×32 dense': '98c7c71ab809',
  'darwin 15×15 sparse': '8711fcc14a60',
  'darwin 15×15 dense': 'd4d77532560f',
  'darwin 15×15 duel': 'd64135d1c6b5',
  'darwin 72×72 sparse': 'f7751a54b428',
  'darwin 72×72 dense': 'b03d62c3822a',
};

test.each(fixedBenchmarks())('$name has its checksum on every engine', (benchmark) => {
  const checksums = benchmark.engines.map((engine) =>
    checksumOf(playBatch(batchOf(benchmark, engine, benchmark.checkedRuns))),
  );
  expect(checksums).toEqual(new Array(3).fill(CHECKSUMS[benchmark.name]));
});

test("bench --json measures the user's own experiment on the chosen engine, beside reference", async () => {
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
