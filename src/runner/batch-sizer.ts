import type { Scenario } from '../experiment/scenario.js';
import { gameNamed } from '../games/index.js';
import { chooseEngine, workloadOf } from './engines.js';
import type { Played } from './in-order.js';

/** Long enough to hide the cost of a task, and short enough that an interruption loses little. */
const TARGET_SECONDS = 0.3;
/** Bounds a batch's memory, and keeps the SIMD kernel's 32-bit sums exact. */
export const MAX_BATCH_RUNS = 32_768;
/** One quick batch may have been luck. */
const MAX_GROWTH = 4;
/** How many of a scenario's loaded boards are looked at to guess its cost. */
const SAMPLED_BOARDS = 16;

/** Decides how many runs go in a batch. Sizes change the speed, and never a result. */
export class BatchSizer {
  private measured: { scenario: Scenario; runs: number } | undefined;
  private readonly largestBoards = new WeakMap<object, number>();

  constructor(private readonly engine: string | undefined) {}

  learn({ batch, result }: Played): void {
    const growth = Math.min(TARGET_SECONDS / result.seconds, MAX_GROWTH);
    this.measured = { scenario: batch.scenario, runs: batch.runs * growth };
  }

  /** `fairShare` is one thread's part of all the runs that are left, so that the threads finish together. */
  sizeFor(scenario: Scenario, firstRun: number, fairShare: number): number {
    const { lanes, runs: cautious } = this.guess(scenario, firstRun);
    const runs =
      this.measured?.scenario === scenario ? Math.max(this.measured.runs, cautious / MAX_GROWTH) : cautious;
    const wanted = Math.ceil(Math.max(Math.min(runs, fairShare), 1) / lanes) * lanes;
    return Math.min(wanted, MAX_BATCH_RUNS, this.mostThatStaysExact(scenario));
  }

  /** As if every game lasted to the last turn. */
  private guess(scenario: Scenario, firstRun: number): { lanes: number; runs: number } {
    const samples = scenario.boards.kind === 'loaded' ? Math.min(scenario.boards.count, SAMPLED_BOARDS) : 1;
    let nanoseconds = 0;
    let lanes = Infinity;
    for (let run = firstRun; run < firstRun + samples; run++) {
      const workload = workloadOf(scenario, run);
      const engine = chooseEngine(gameNamed(scenario.game), workload, scenario.runs, this.engine);
      nanoseconds += ((scenario.turns + 1) * engine.nanosecondsPerTurn(workload)) / engine.lanes / samples;
      lanes = Math.min(lanes, engine.lanes);
    }
    return { lanes, runs: (TARGET_SECONDS * 1e9) / nanoseconds };
  }

  /** A batch sums the squares of its counts in doubles. */
  private mostThatStaysExact({ boards }: Scenario): number {
    const sizes = boards.kind === 'loaded' ? boards.byIndex : [boards];
    const squares =
      this.largestBoards.get(sizes) ??
      Object.values(sizes).reduce((most, { rows, columns }) => Math.max(most, rows * columns), 1);
    this.largestBoards.set(sizes, squares);
    return Math.floor(Number.MAX_SAFE_INTEGER / squares ** 2);
  }
}
