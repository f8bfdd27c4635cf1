import { scenarioOf } from '../../dist/src/experiment/experiment.js';
import { loadExperiment } from '../../dist/src/experiment/load.js';
import { batchOf } from '../../dist/src/runner/batch.js';
import { playBatch } from '../../dist/src/runner/play-batch.js';
import { ANTS, DARWIN, MAIN, run, seconds, show } from './processes.js';

const ratio = (a, b) => (a / b).toFixed(2);
const percent = (a, b) => `${((100 * a) / b).toFixed(1)}%`;

export async function measureLocally() {
  const one = run({ ...ANTS, runs: 1_500_000 }, '--workers', 1);
  const two = run({ ...ANTS, runs: 1_500_000 }, '--workers', 2);
  const long = run({ ...ANTS, runs: 15_000_000 }, '--workers', 2);
  show('2 workers against 1, 1,500,000 runs', ratio(one.wallSeconds, two.wallSeconds));
  show('Peak memory, 15,000,000 runs against 1,500,000', ratio(long.peakKilobytes, two.peakKilobytes));
  show("The coordinator's share of CPU, 1,500,000 runs", percent(two.mainSeconds, two.cpuSeconds));
  show("The coordinator's share of CPU, 15,000,000 runs", percent(long.mainSeconds, long.cpuSeconds));

  const sweep = run({ ...ANTS, runs: 1000, sweep: { turns: { from: 100, to: 599 } } }, '--workers', 1);
  const single = run({ ...ANTS, turns: 350, runs: 500_000 }, '--workers', 1);
  show(
    'A run in 500 scenarios of 1,000, against one in a scenario of 500,000',
    ratio(sweep.cpuSeconds, single.cpuSeconds),
  );

  for (const [experiment, engine, sides] of [
    [ANTS, 'simd', [10, 32, 100]],
    [ANTS, 'typed', [32, 100, 316, 1000]],
    [DARWIN, 'wasm', [72, 228, 720]],
  ]) {
    const costs = [];
    for (const side of sides) costs.push(await costOfSquare(experiment, engine, side));
    const steps = costs.slice(1).map((cost, index) => ratio(10 * cost, costs[index]));
    show(
      `A turn on ten times the area, ${experiment.game} on ${engine}, sides ${sides.join(', ')}`,
      steps.join(', '),
    );
  }

  const play = [MAIN, ...'play ants experiments/levels/2-siege.txt --ant a --beetle B --turns 1'.split(' ')];
  show(
    'play ants for one turn, against node -e 0',
    ratio(
      leastOf(15, () => seconds(play)),
      leastOf(15, () => seconds(['-e', 0])),
    ),
  );
}

/** Of one square for one turn, at the experiment's density. */
async function costOfSquare(experiment, engine, side) {
  const scale = side ** 2 / (experiment.game === 'ants' ? 10 : 72) ** 2;
  const population = Object.entries(experiment.board.population).map(([name, count]) => [
    name,
    Math.round(count * scale),
  ]);
  const board = { rows: side, columns: side, population: Object.fromEntries(population) };
  const turns = experiment.game === 'ants' ? 30 : 300;
  const scenario = scenarioOf(
    (await loadExperiment({ ...experiment, board, turns, until: 'last_turn' })).experiment,
    1,
  );
  const runs =
    engine === 'simd'
      ? 128 * Math.ceil(1e4 / side ** 2)
      : Math.ceil((engine === 'wasm' ? 5e6 : 3e5) / side ** 2);
  return (
    leastOf(
      3,
      () => playBatch(batchOf({ scenario, firstRun: 1, runs, collect: { is: 'tally' } }, { engine })).seconds,
    ) /
    runs /
    side ** 2
  );
}

function leastOf(times, measure) {
  return Math.min(...Array.from({ length: times }, measure));
}
