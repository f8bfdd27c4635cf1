import type { LoadedBoard, Output } from '../experiment/experiment.js';
import { boardIndexOf, type Scenario } from '../experiment/scenario.js';
import { messageOf } from '../input/input-error.js';
import type { Outcomes } from '../stats/outcomes.js';
import type { Tally } from '../stats/tally.js';
import type { Texts } from '../store/journal.js';

/** A scenario and a range of its runs. */
export interface Runs {
  readonly scenario: Scenario;
  readonly firstRun: number;
  readonly runs: number;
  /** Without one, the fastest that fits. */
  readonly engine?: string;
}

/** One task for a worker. Plain data. */
export interface Batch extends Runs {
  /** What to make of the runs: parts of a results folder, or their bare outcomes. */
  readonly output: Output | 'outcomes';
}

export interface BatchResult {
  readonly seconds: number;
  readonly engines: readonly string[];
  /** To append to the results folder. A batch that is a whole scenario brings all of its rows. */
  readonly texts: Texts;
  /** From a batch that is only part of a scenario. */
  readonly tally?: Tally;
  readonly outcomes?: Outcomes;
}

/** Somewhere that batches are played: a pool of threads here, or a queue to other machines. */
export interface BatchPlayer {
  /** How many batches it can be playing at once. */
  readonly threads: number;
  play(batch: Batch): Promise<BatchResult>;
  /** Drops the batches that are still in play. */
  close(): Promise<void>;
}

/** Leaves out the boards that these runs do not play, since a batch is copied to its worker. */
export function trimmed(batch: Batch): Batch {
  const { scenario, firstRun, runs } = batch;
  const { boards } = scenario;
  if (boards.kind === 'generated' || runs >= boards.count) return batch;
  const byIndex: Record<number, LoadedBoard> = {};
  for (let run = firstRun; run < firstRun + runs; run++) {
    const index = boardIndexOf(boards, run);
    byIndex[index] = boards.byIndex[index];
  }
  return { ...batch, scenario: { ...scenario, boards: { ...boards, byIndex } } };
}

/** An error while boards were being played. */
export class PlayError extends Error {
  override readonly name = 'PlayError';

  constructor({ scenario, firstRun, runs }: Runs, cause: unknown) {
    const range = runs === 1 ? `run ${firstRun}` : `runs ${firstRun} to ${firstRun + runs - 1}`;
    super(`scenario ${scenario.number}, ${range}: ${messageOf(cause)}`, { cause });
  }
}

/** For an error from a worker, which keeps only its message on the way, and may name its run already. */
export function playErrorOf(batch: Batch, cause: unknown): Error {
  const message = messageOf(cause);
  return /^scenario \d+, runs? \d/.test(message)
    ? new Error(message, { cause })
    : new PlayError(batch, cause);
}
