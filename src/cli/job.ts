import type { PlayOptions } from '../runner/player.js';
import { queueUrl } from './command.js';
import { Interrupted, STOP_SIGNALS } from './exit.js';
import { warn } from './output.js';
import { progressBar } from './progress.js';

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
