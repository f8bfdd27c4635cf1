import type { PlayOptions } from '../runner/player.js';
import { queueUrl } from './command.js';
import { Interrupted } from './exit.js';
import { warn } from './output.js';
import { progressBar } from './progress.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

type Arguments = Pick<PlayOptions, 'out' | 'overwrite' | 'workers' | 'engine' | 'queue'>;

/** Does a long job with a progress bar, and lets Ctrl-C stop it tidily. */
export async function asJob<Result>(
  { out, overwrite, workers, engine, queue }: Arguments,
  job: (options: PlayOptions) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(new Interrupted());
  const bar = progressBar('runs');
  for (const signal of STOP_SIGNALS) process.on(signal, interrupt);
  // Unless someone listens, write-file-atomic turns a file size limit from a failed write into a silent death.
  process.on('SIGXFSZ', () => {});
  try {
    return await job({
      out,
      overwrite,
      workers,
      engine,
      queue: queueUrl(queue),
      signal: controller.signal,
      onWarning: (message) => {
        bar.hide();
        warn(message);
      },
      onProgress: ({ runsPlayed, runsPlanned }) => bar.show(runsPlayed, runsPlanned),
    });
  } finally {
    bar.hide();
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
  }
}
