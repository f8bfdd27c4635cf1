import { InputError } from '../../input/input-error.js';
import { counted } from '../../input/words.js';
import { ALLOW_CODE_OPTION, type Command, PLAY_OPTIONS, queueUrl } from '../command.js';
import { STOP_SIGNALS } from '../exit.js';
import { note, warn } from '../output.js';

export const command: Command = (parser) =>
  parser.command(
    'worker',
    'Play batches from a queue, for runs started on other machines',
    (options) =>
      options.options({
        queue: PLAY_OPTIONS.queue,
        workers: PLAY_OPTIONS.workers,
        'allow-code': ALLOW_CODE_OPTION,
      }),
    async (args) => {
      const queue = queueUrl(args.queue);
      if (!queue) {
        throw new InputError('a worker needs a queue', {
          hint: 'Give --queue redis://HOST:6379, or set FORMICARY_QUEUE.',
        });
      }
      const { serve } = await import('../../queue/serve.js');
      const controller = new AbortController();
      const stop = (): void => {
        // So that a second signal does not wait for the batches.
        for (const signal of STOP_SIGNALS) process.off(signal, stop);
        note('Finishing the batches in hand.');
        controller.abort();
      };
      for (const signal of STOP_SIGNALS) process.on(signal, stop);
      const played = await serve({
        queue,
        workers: args.workers,
        allowCode: args.allowCode,
        signal: controller.signal,
        onReady: ({ label, threads }) =>
          note(`Waiting for batches from ${label}, with ${counted(threads, 'thread')}.`),
        onWarning: warn,
      });
      note(`Played ${counted(played, 'batch', 'batches')}.`);
    },
  );
