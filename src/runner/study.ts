import type { Scenario } from '../experiment/scenario.js';
import type { FolderJob } from '../store/folder-plan.js';
import type { Texts } from '../store/journal.js';
import type { Collect, PartialResult, Runs } from './batch.js';
import type { Records } from './collectors.js';

/**
 * Asks for rounds of scenarios and is told their records. It knows nothing of batches, checkpoints, progress or pages.
 * After a stop it is run again from the start, and told the finished rounds' records without any play.
 * So what it asks for must follow from its job and those records alone.
 */
export interface Study<Answer> {
  readonly job: FolderJob;
  /** The scenarios that it may play, or typical ones, to be checked before the folder is touched. */
  scenarios(): Iterable<Scenario>;
  run(runner: Runner): Promise<Answer>;
}

/** What the driver does for a study. */
export interface Runner {
  readonly folder: string;
  /** How many runs the rounds so far have taken. */
  readonly runs: number;
  /** For users' code that the study runs by itself. */
  readonly limits: { readonly turnSeconds?: number; readonly signal?: AbortSignal };
  /** Resolves to a record for each task, in order. They can be read any number of times. */
  play<Is extends Collect['is']>(round: Round<Is>): Promise<AsyncIterable<Records[Is]>>;
  /** Appends to the job's files. No round may follow. */
  write(texts: Texts): void;
}

/** Tasks that can be played side by side. They are made on demand, since there may be 100,000. */
export interface Round<Is extends Collect['is'] = Collect['is']> {
  readonly count: number;
  task(index: number): Task<Is>;
  /** The most that its tasks can take together. */
  readonly runs: number;
  /** About how many the later rounds will take. */
  readonly runsAfter?: number;
}

/** At least one run of one scenario. */
export interface Task<Is extends Collect['is'] = Collect['is']> extends Runs {
  readonly collect: Collect & { readonly is: Is };
  readonly stopping?: Stopping;
  /** The task's next runs after its first `done`, if another folder has them. */
  stored?(done: number): Stored | undefined;
}

/** Lets a task end early. Checks fall on fixed run counts, so that the end never depends on timing. */
export interface Stopping {
  /** The first count past `runs` at which it could end. */
  nextCheck(runs: number): number;
  isEnough(tally: unknown): boolean;
  /** Whether so many are enough whatever they show, so that there is no use in planning more. */
  isSurelyEnough(runs: number): boolean;
}

export interface Stored {
  readonly runs: number;
  /** Rows may come first, in parts of no runs, and then the part that counts them. */
  parts(): AsyncIterable<PartialResult>;
}

/** The task that plays all of a scenario's runs. */
export function taskOf<Is extends Collect['is']>(scenario: Scenario, collect: Task<Is>['collect']): Task<Is> {
  return { scenario, firstRun: 1, runs: scenario.runs, collect };
}

/** A round of tasks that are few enough to list. */
export function roundOf<Is extends Collect['is']>(tasks: readonly Task<Is>[], runsAfter = 0): Round<Is> {
  const runs = tasks.reduce((sum, task) => sum + task.runs, 0);
  return { count: tasks.length, task: (index) => tasks[index], runs, runsAfter };
}
