import { randomUUID } from 'node:crypto';
import { merged } from '../experiment/merged.js';
import { START } from '../store/checkpoint.js';
import type { Journal, Texts } from '../store/journal.js';
import { readJsonLines } from '../store/json-lines.js';
import { RECORDS_FILE } from '../store/scenario-record.js';
import {
  type Batch,
  type BatchResult,
  batchOf,
  type Collect,
  type EngineOptions,
  type Executor,
  type PartialResult,
} from './batch.js';
import { BatchSizer } from './batch-sizer.js';
import { collectorFor, type Records } from './collectors.js';
import { executeInOrder } from './in-order.js';
import type { Round, Runner, Stored, Task } from './study.js';

export interface Progress {
  readonly runsPlayed: number;
  /** The most there can be, as far as is known. It shrinks when a scenario ends early. */
  readonly runsPlanned: number;
}

export interface DriveOptions extends EngineOptions {
  /** Stops the job, which then rejects with the signal's reason. The same call resumes it. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Wraps each round, which is the time in which the job heeds `signal` at once. */
  readonly whilePlaying?: (round: () => Promise<void>) => Promise<void>;
}

/** What this process added to a folder. */
export interface Effort {
  played: number;
  reused: number;
  readonly engines: Set<string>;
}

/** The next runs of a task, to be played as a batch or taken from another folder. */
interface PlannedRuns {
  readonly index: number;
  readonly task: Task;
  readonly batch?: Batch;
  readonly stored?: Stored;
}

/** Plays any study's rounds into its journal: plans batches, merges them in order, commits and reports progress. */
export class Driver implements Runner {
  readonly effort: Effort = { played: 0, reused: 0, engines: new Set() };
  private readonly sizer: BatchSizer;
  private rounds = 0;
  private hasWritten = false;

  constructor(
    readonly folder: string,
    private readonly journal: Journal,
    private readonly executor: Executor,
    private readonly options: DriveOptions,
  ) {
    this.sizer = new BatchSizer(options.engine);
  }

  get runs(): number {
    return this.journal.position.rounds[this.rounds - 1]?.runs ?? 0;
  }

  get limits(): Runner['limits'] {
    const { turnSeconds, signal } = this.options;
    return { turnSeconds, signal };
  }

  async play<Is extends Collect['is']>(round: Round<Is>): Promise<AsyncIterable<Records[Is]>> {
    const { journal } = this;
    const { signal, whilePlaying = (work) => work() } = this.options;
    if (this.hasWritten) throw new Error('a study may write only after its last round');
    const index = this.rounds++;
    if (index === journal.position.rounds.length) await whilePlaying(() => this.playRound(round));
    const { rounds } = journal.position;
    return {
      async *[Symbol.asyncIterator]() {
        const [start, end] = [rounds[index - 1]?.recordBytes ?? 0, rounds[index].recordBytes];
        for await (const record of readJsonLines<Records[Is]>(journal.pathOf(RECORDS_FILE), start, end)) {
          signal?.throwIfAborted();
          yield record;
        }
      },
    };
  }

  write(texts: Texts): void {
    this.options.signal?.throwIfAborted();
    this.hasWritten = true;
    this.journal.append(texts);
  }

  private async playRound(round: Round): Promise<void> {
    const { journal, executor, options, effort } = this;
    this.reportProgress(round);
    for await (const { step, result } of executeInOrder(executor, this.plan(round), options.signal)) {
      // Batches planned past a task's early end are not part of its results.
      if (step.index < journal.position.tasks) continue;
      if (result) this.notePlayed(step, result);
      for await (const part of step.stored?.parts() ?? [result as PartialResult]) {
        options.signal?.throwIfAborted();
        this.take(step.task, part);
        if (step.stored) effort.reused += part.runs;
        this.reportProgress(round);
      }
    }
    const finished = { runs: journal.runs, recordBytes: journal.checksums[RECORDS_FILE].bytes };
    journal.commit(0, { ...START, rounds: [...journal.position.rounds, finished] });
  }

  private *plan(round: Round): Generator<PlannedRuns> {
    const { journal, executor, options } = this;
    let { runs: planned, runsBehind } = journal.position;
    for (let index = journal.position.tasks; index < round.count; index++, planned = 0) {
      const task = round.task(index);
      const id = randomUUID();
      const stored = task.stored?.(planned);
      if (stored) yield { index, task, stored };
      planned += stored?.runs ?? 0;
      runsBehind += stored?.runs ?? 0;
      while (planned < task.runs && journal.position.tasks <= index && !isSurelyEnough(task, planned)) {
        const firstRun = task.firstRun + planned;
        const fairShare = Math.min((round.runs - runsBehind) / executor.threads, task.runs);
        const runs = Math.min(
          this.sizer.sizeFor(task.scenario, firstRun, fairShare),
          nextStop(task, planned) - planned,
        );
        const batch = batchOf({ ...task, firstRun, runs }, options, runs === task.runs);
        yield { index, task, batch: merged(batch, { task: id }) };
        planned += runs;
        runsBehind += runs;
      }
    }
  }

  private notePlayed({ task, batch }: PlannedRuns, result: BatchResult): void {
    this.sizer.learn(task.scenario, batch as Batch, result.seconds);
    this.effort.played += result.runs;
    for (const engine of result.engines) this.effort.engines.add(engine);
  }

  private take(task: Task, part: PartialResult): void {
    const { journal } = this;
    const { position } = journal;
    journal.append(part.texts);
    if (part.runs === 0) return;
    const collector = collectorFor(task.collect);
    const runs = position.runs + part.runs;
    const tally = position.runs === 0 ? part.tally : collector.add(position.tally, part.tally);
    if (runs < task.runs && !(isCheck(task, runs) && task.stopping?.isEnough(tally))) {
      journal.commit(part.runs, { ...position, runs, tally, runsBehind: position.runsBehind + part.runs });
      return;
    }
    if (tally !== undefined) journal.append(collector.close(task.scenario, tally));
    const runsBehind = position.runsBehind + task.runs - position.runs;
    journal.commit(part.runs, { rounds: position.rounds, tasks: position.tasks + 1, runs: 0, runsBehind });
  }

  private reportProgress({ runs, runsAfter = 0 }: Round): void {
    const { journal } = this;
    const runsPlanned = journal.runs + runs - journal.position.runsBehind + runsAfter;
    this.options.onProgress?.({ runsPlayed: journal.runs, runsPlanned });
  }
}

/** The next run count at which the task could end. No batch reaches past it. */
function nextStop({ runs: most, stopping }: Task, runs: number): number {
  return Math.min(stopping?.nextCheck(runs) ?? most, most);
}

function isCheck(task: Task, runs: number): boolean {
  return nextStop(task, runs - 1) === runs;
}

function isSurelyEnough(task: Task, runs: number): boolean {
  return isCheck(task, runs) && task.stopping?.isSurelyEnough(runs) === true;
}
