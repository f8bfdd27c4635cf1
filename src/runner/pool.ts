import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { PlayError } from '../experiment/play-error.js';
import { codeIn } from '../experiment/user-modules.js';
import { inCodeProcess, type TaskOptions } from '../games/code/code-process.js';
import type { Code } from '../games/game.js';
import { InputError } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import type { Batch, BatchResult, Executor } from './batch.js';
import { playBatch } from './play-batch.js';

export function threadCount(workers: number | undefined): number {
  if (workers === undefined) return availableParallelism();
  if (Number.isInteger(workers) && workers >= 1 && workers <= LIMITS.workers) return workers;
  throw new InputError(
    `workers must be a whole number from 1 to the limit of ${LIMITS.workers}, not ${workers}`,
  );
}

/** Plays one batch without a pool: in this thread, unless it has users' code. */
export async function playAlone(
  batch: Batch,
  { signal }: { signal?: AbortSignal } = {},
): Promise<BatchResult> {
  return codesOf(batch).length > 0 ? playCode(batch, { signal }) : playBatch(batch);
}

/** Plays batches on this machine's threads. Those with users' code go to the code process. */
export class Pool implements Executor {
  private piscina: Piscina<Batch, BatchResult> | undefined;
  private readonly failures = new Set<(error: unknown) => void>();
  private breakdown: unknown;
  private readonly name = randomUUID();
  private readonly closing = new AbortController();

  constructor(
    readonly threads: number,
    private readonly filename = createRequire(import.meta.url).resolve('#worker'),
  ) {
    setMaxListeners(0, this.closing.signal);
  }

  execute(batch: Batch): Promise<BatchResult> {
    const { name, threads, closing } = this;
    if (codesOf(batch).length > 0)
      return playCode(batch, { group: { name, threads }, signal: closing.signal });
    return new Promise((resolve, reject) => {
      const fail = (error: unknown): void => reject(PlayError.from(batch.scenario, batch, error));
      if (this.breakdown) return fail(this.breakdown);
      this.failures.add(fail);
      this.piscina ??= this.start();
      this.piscina
        .run(batch)
        .then(resolve, fail)
        .finally(() => this.failures.delete(fail));
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.piscina?.destroy();
  }

  private start(): Piscina<Batch, BatchResult> {
    const piscina = new Piscina({
      filename: this.filename,
      minThreads: 1,
      maxThreads: this.threads,
      idleTimeout: Infinity,
      // Results are written in order, so an early batch must not wait behind later ones.
      stricterFIFO: true,
      recordTiming: false,
      // Some of the host program's flags, such as --input-type, stop a worker from starting.
      execArgv: [],
    });
    // When a worker cannot start, piscina reports it here and leaves the waiting tasks unsettled.
    return piscina.on('error', (error) => {
      this.breakdown = error;
      for (const fail of this.failures) fail(error);
    });
  }
}

function codesOf({ scenario, against }: Batch): Code[] {
  return [...codeIn(scenario), ...(against ? codeIn(against) : [])];
}

async function playCode(batch: Batch, options: Pick<TaskOptions, 'group' | 'signal'>): Promise<BatchResult> {
  try {
    return await inCodeProcess(playBatch, batch, {
      ...options,
      codes: codesOf(batch),
      turnSeconds: batch.turnSeconds,
    });
  } catch (error) {
    throw error instanceof InputError || options.signal?.aborted
      ? error
      : PlayError.from(batch.scenario, batch, error);
  }
}
