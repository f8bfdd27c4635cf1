import { shellWord } from '../input/words.js';
import type { JobOptions } from '../jobs/options.js';
import { queueUrl } from './command.js';
import { Interrupted, STOP_SIGNALS } from './exit.js';
import { warn } from './output.js';
import { progressBar } from './progress.js';

type Arguments = Pick<JobOptions, 'out' | 'overwrite' | 'workers' | 'engine' | 'queue' | 'turnSeconds'>;

/**
 * Does a long job with a progress bar. Ctrl-C stops a round tidily. At any other time it has its usual effect and ends
 * the process at once, which a folder withstands: a handler would have to wait for whatever is being worked out.
 */
export async function asJob<Result>(
  { out, overwrite, workers, engine, queue, turnSeconds }: Arguments,
  job: (options: JobOptions) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(new Interrupted());
  const bar = progressBar('runs');

  async function whilePlaying(round: () => Promise<void>): Promise<void> {
    for (const signal of STOP_SIGNALS) process.once(signal, interrupt);
    try {
      await round();
      // A signal that has arrived but not been delivered would be lost with its handler.
      await new Promise(setImmediate);
    } finally {
      for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
    }
    controller.signal.throwIfAborted();
  }

  try {
    return await job({
      ...{ out, overwrite, workers, engine, turnSeconds },
      queue: queueUrl(queue),
      command: typedCommand(),
      signal: controller.signal,
      whilePlaying,
      onWarning: (message) => {
        bar.hide();
        warn(message);
      },
      onProgress: ({ runsPlayed, runsPlanned }) => bar.show(runsPlayed, runsPlanned),
    });
  } finally {
    bar.hide();
  }
}

/** Without the queue's URL, which may hold a password. */
export function typedCommand(): string {
  const words = process.argv.slice(2).map((word) => word.replace(/rediss?:\/\/.*/is, 'URL'));
  return ['formicary', ...words].map(shellWord).join(' ');
}
