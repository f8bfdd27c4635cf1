import { checkEngine } from '../experiment/engines.js';
import { hasCode } from '../experiment/scenario.js';
import { codeIn } from '../experiment/user-modules.js';
import type { Executor } from '../runner/batch.js';
import { Driver, type Effort } from '../runner/driver.js';
import { Pool, threadCount } from '../runner/pool.js';
import { tryCode } from '../runner/smoke-test.js';
import type { Study } from '../runner/study.js';
import { fillFolder } from '../store/claim-and-fill.js';
import { ANSWER_FILE, type FinishedFolder } from '../store/finished-folder.js';
import {
  checkDiskByPlay,
  type ExistingResults,
  type FolderPlan,
  inspectFolder,
  planFolder,
} from '../store/folder-plan.js';
import type { Journal } from '../store/journal.js';
import { jsonLine } from '../store/json-lines.js';
import { type JobOptions, warnerOf } from './options.js';
import { answerIn, ensureReport } from './report.js';

export interface Performed {
  readonly files: FinishedFolder;
  /** The one that its page draws. */
  readonly answer: unknown;
  /** Less than the folder holds after a resume, and nothing if it was finished already. */
  readonly effort: Effort;
}

/** What a study found, and where its files are. */
export type Studied<Answer> = Answer & {
  readonly folder: string;
  /** By this call. */
  readonly runs_played: number;
  readonly runs_reused: number;
};

export interface Planned {
  readonly plan: FolderPlan;
  readonly found?: ExistingResults;
  /** Whether the folder has the results already, and keeps them. */
  readonly isFinished: boolean;
}

/** Called before play, with the runs that the folder holds already. */
export type OnStart = (start: { runs: number; threads: number }) => Promise<void>;

interface Extras {
  readonly onStart?: OnStart;
  /** Default true. */
  readonly hasPage?: boolean;
}

/** Makes every check that can be made without touching the results folder. */
export async function planStudy(study: Study<unknown>, options: JobOptions): Promise<Planned> {
  threadCount(options.workers);
  checkEngine(study.scenarios(), options.engine);
  const plan = planFolder(study.job, options);
  const found = inspectFolder(plan);
  const isFinished = found?.manifest.complete === true && !plan.overwrite;
  if (!isFinished && usesCode(study)) await tryCode(study.scenarios(), options);
  if (!isFinished) await checkDiskByPlay(plan, found?.manifest, options);
  return { plan, found, isFinished };
}

/** Runs a study into its folder, resuming from where an earlier call stopped, and writes its page. */
export async function perform(
  study: Study<unknown>,
  options: JobOptions,
  { onStart, hasPage = true }: Extras = {},
): Promise<Performed> {
  const { plan, isFinished } = await planStudy(study, options);
  const { signal } = options;
  // The executor comes first, so that a queue that cannot be reached costs nobody their old results.
  let executor = isFinished ? undefined : await openExecutor(study, options);
  let effort: Effort = { played: 0, reused: 0, engines: new Set() };
  let answer: unknown;

  async function release(): Promise<void> {
    const open = executor;
    executor = undefined;
    await open?.close();
  }

  async function work(journal: Journal): Promise<void> {
    executor ??= await openExecutor(study, options);
    await onStart?.({ runs: journal.runs, threads: executor.threads });
    const driver = new Driver(plan.folder, journal, executor, options);
    const toStore = await study.run(driver);
    if (toStore !== undefined) driver.write({ [ANSWER_FILE]: jsonLine(toStore) });
    effort = driver.effort;
    // Its threads' memory is freed before the page is built.
    await release();
  }

  async function present(finished: FinishedFolder): Promise<void> {
    answer = await answerIn(finished);
    if (hasPage) await ensureReport(finished, answer, options);
  }

  try {
    signal?.throwIfAborted();
    const files = await fillFolder(plan, { work, present, signal, warn: warnerOf(options) });
    return { files, answer, effort };
  } finally {
    await release();
  }
}

/** Performs a study that has an answer. */
export async function answerOf<Answer>(
  study: Study<Answer>,
  options: JobOptions,
  onStart?: OnStart,
): Promise<Studied<Answer>> {
  const { files, answer, effort } = await perform(study, options, { onStart });
  return {
    folder: files.path,
    runs_played: effort.played,
    runs_reused: effort.reused,
    ...(answer as Answer),
  };
}

async function openExecutor(study: Study<unknown>, options: JobOptions): Promise<Executor> {
  if (options.queue === undefined) return new Pool(threadCount(options.workers));
  const { QueueExecutor } = await import('../queue/queue-executor.js');
  return QueueExecutor.open(options.queue, usesCode(study), warnerOf(options));
}

/** A job with an experiment says so at once, without listing a large sweep. */
function usesCode({ job, scenarios }: Study<unknown>): boolean {
  if (job.experiment) return codeIn(job.experiment).length > 0;
  for (const scenario of scenarios()) if (hasCode(scenario)) return true;
  return false;
}
