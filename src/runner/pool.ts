import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { PlayError } from '../experiment/play-error.js';
import { InputError } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import type { Batch, BatchResult, Executor } from './batch.js';

export function threadCount(workers: number | undefined): number {
  if (workers === undefined) return availableParallelism();
  if (Number.isInteger(workers) && workers >= 1 && workers <= LIMITS.workers) return workers;
  throw new InputError(
    `workers must be a whole number from 1 to the limit of ${LIMITS.workers}, not ${workers}`,
  );
}

/** Plays batches on this machine's threads. */
export class Pool implements Executor {
  private readonly piscina: Piscina<Batch, BatchResult>;
  private readonly failures = new Set<(error: unknown) => void>();
  private breakdown: unknown;

  constructor(
    readonly threads: number,
    filename = createRequire(import.meta.url).resolve('#worker'),
  ) {
    this.piscina = new Piscina({
      filename,
      minThreads: 1,
      maxThreads: threads,
      idleTimeout: Infinity,
      // Results are written in order, so an early batch must not wait behind later ones.
      stricterFIFO: true,
      recordTiming: false,
      // Some of the host program's flags, such as --input-type, stop a worker from starting.
      execArgv: [],
    });
    // When a worker cannot start, piscina reports it here and leaves the waiting tasks unsettled.
    this.piscina.on('error', (error) => {
      this.breakdown = error;
      for (const fail of this.failures) fail(error);
    });
  }

  execute(batch: Batch): Promise<BatchResult> {
    return new Promise((resolve, reject) => {
      const fail = (error: unknown): void => reject(PlayError.from(batch.scenario, batch, error));
      if (this.breakdown) return fail(this.breakdown);
      this.failures.add(fail);
      this.piscina
        .run(batch)
        .then(resolve, fail)
        .finally(() => this.failures.delete(fail));
    });
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }
}
