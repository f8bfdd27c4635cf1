import { chooseEngine } from '../experiment/engines.js';
import { limitsOf } from '../experiment/estimates.js';
import { type Scenario, workloadOf } from '../experiment/scenario.js';
import { creatureLimit } from '../input/limits.js';
import type { Runs } from './batch.js';

/** Long enough to hide the cost of a task, and short enough that an interruption loses little. */
const TARGET_SECONDS = 0.3;
/** Bounds a batch's memory, and keeps the SIMD kernel's 32-bit sums exact. */
export const MAX_BATCH_RUNS = 32_768;
/** One quick batch may have been luck. */
const MAX_GROWTH = 4;

/** What a scenario's boards are thought to cost. A generated scenario has just one. */
interface Guess {
  /** For each board, as if its game lasted to the last turn. */
  readonly seconds: readonly number[];
  readonly lanes: readonly number[];
  readonly mostRuns: number;
  /** How many of those seconds a batch may have. It follows what batches really took. */
  budget: number;
}

/** Decides how many runs go in a batch. Sizes change the speed, and never a result. */
export class BatchSizer {
  private readonly guesses = new WeakMap<Scenario, Guess>();
  /** By entrant: the budget of its latest pairing, so that the next need not find its pace from the start. */
  private readonly budgets = new Map<string, number>();

  constructor(private readonly engine: string | undefined) {}

  learn(scenario: Scenario, { firstRun, runs }: Pick<Runs, 'firstRun' | 'runs'>, seconds: number): void {
    const guess = this.guessFor(scenario);
    let guessed = 0;
    for (let run = firstRun; run < firstRun + runs; run++) {
      guessed += guess.seconds[(run - 1) % guess.seconds.length];
    }
    guess.budget = Math.max(
      guessed * Math.min(TARGET_SECONDS / seconds, MAX_GROWTH),
      TARGET_SECONDS / MAX_GROWTH,
    );
    for (const name of scenario.entrants ?? []) this.budgets.set(name, guess.budget);
  }

  /** `fairShare` is one thread's part of all the runs that are left, so that the threads finish together. */
  sizeFor(scenario: Scenario, firstRun: number, fairShare: number): number {
    const { seconds, lanes, mostRuns, budget } = this.guessFor(scenario);
    const most = Math.min(mostRuns, fairShare);
    const boardAfter = (runs: number): number => (firstRun - 1 + runs) % seconds.length;
    let runs = 1;
    for (let spent = seconds[boardAfter(0)]; runs < most && spent < budget; runs++) {
      spent += seconds[boardAfter(runs)];
    }
    const fill = lanes[boardAfter(runs - 1)];
    return Math.min(Math.ceil(runs / fill) * fill, mostRuns);
  }

  private guessFor(scenario: Scenario): Guess {
    const guess = this.guesses.get(scenario) ?? this.firstGuess(scenario);
    this.guesses.set(scenario, guess);
    return guess;
  }

  private firstGuess(scenario: Scenario): Guess {
    const seconds: number[] = [];
    const lanes: number[] = [];
    for (let run = 1; run <= scenario.boards.pass; run++) {
      const workload = workloadOf(scenario, run);
      const engine = chooseEngine(scenario.game, workload, scenario.runs, this.engine);
      seconds.push(((scenario.turns + 1) * engine.nanosecondsPerTurn(workload)) / engine.lanes / 1e9);
      lanes.push(engine.lanes);
    }
    const squares = scenario.boards
      .shapes()
      .reduce((most, { rows, columns }) => Math.max(most, rows * columns), 1);
    // A batch sums the squares of its counts in doubles.
    const mostCreatures = Math.min(limitsOf(scenario).room, creatureLimit(squares));
    const mostRuns = Math.min(MAX_BATCH_RUNS, Math.floor(Number.MAX_SAFE_INTEGER / mostCreatures ** 2));
    const budgets = scenario.entrants?.map((name) => this.budgets.get(name) ?? TARGET_SECONDS);
    return { seconds, lanes, mostRuns, budget: Math.min(...(budgets ?? [TARGET_SECONDS])) };
  }
}
