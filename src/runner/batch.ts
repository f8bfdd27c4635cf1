import { type Scenario, specForRuns } from '../experiment/scenario.js';
import type { Output, ScenarioSpec } from '../experiment/spec.js';
import type { Texts } from '../store/journal.js';

/** What to collect from the runs. collectors.ts says how. */
export type Collect =
  /** Every file of `run`. */
  | ({ readonly is: 'files' } & Output)
  | { readonly is: 'tally' }
  /** One measure's totals on each loaded board, for a search that tries thousands. */
  | { readonly is: 'boards'; readonly measure: string }
  /** A tournament's rows, and the first entrant's points in each game. */
  | { readonly is: 'duels' }
  /** No rows: only how many more creatures the first of two species has at the end of each game. */
  | { readonly is: 'leads' }
  /** How the runs differ from those of the scenario `against`, with rows for changed winners if the boards are the same. */
  | { readonly is: 'pairs'; readonly hasSameBoards: boolean };

/** A range of a scenario's runs, and what to keep of them. */
export interface Runs<Played = Scenario> {
  readonly scenario: Played;
  readonly against?: Played;
  readonly firstRun: number;
  readonly runs: number;
  readonly collect: Collect;
}

/** How runs are played. Neither can change a result. */
export interface EngineOptions {
  /** Default: the fastest that fits. */
  readonly engine?: string;
  /** How long a user's code may take over one turn. Default 30. */
  readonly turnSeconds?: number;
}

/** One piece of work for a worker. Plain data. */
export interface Batch extends Runs<ScenarioSpec>, EngineOptions {
  /** Whether it is its whole task, so that the worker writes the task's record and rows too. The main thread could not keep up with a large sweep's. */
  readonly isWhole: boolean;
  /** Batches with the same text here may share copies of users' modules. No other state passes between batches. */
  readonly task?: string;
  /** Every run of users' code is checked by playing it again, and not just a sample. */
  readonly isTrial?: boolean;
}

/** What some runs add to a task. */
export interface PartialResult<Tally = unknown> {
  readonly runs: number;
  /** To append to the results folder. */
  readonly texts: Texts;
  /** A whole task has none, since its record is in `texts` already. */
  readonly tally?: Tally;
}

export interface BatchResult extends PartialResult {
  readonly seconds: number;
  readonly engines: readonly string[];
}

/** Somewhere that batches are played: a pool of threads here, or a queue to other machines. */
export interface Executor {
  /** How many batches it can be playing at once. */
  readonly threads: number;
  execute(batch: Batch): Promise<BatchResult>;
  /** Drops the batches that are still in play. */
  close(): Promise<void>;
}

export function batchOf(range: Runs, { engine, turnSeconds }: EngineOptions = {}, isWhole = false): Batch {
  const { scenario, against, firstRun, runs, collect } = range;
  return {
    scenario: specForRuns(scenario, range),
    against: against && specForRuns(against, range),
    firstRun,
    runs,
    collect,
    engine,
    turnSeconds,
    isWhole,
  };
}
