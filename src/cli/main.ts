#!/usr/bin/env node
import yargs from 'yargs';
import { codeOf, InputError } from '../input/input-error.js';
import { isUndecodable } from '../input/text-file.js';
import { PRODUCT_VERSION } from '../versions.js';
import { type Command, PARSING } from './command.js';
import { EXIT, Interrupted } from './exit.js';
import { noteError } from './output.js';
import { columnsOf } from './screen.js';

/** Only the command that runs is imported, which keeps `play` quick to start. */
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  init: () => import('./commands/init.js'),
  run: () => import('./commands/run.js'),
  replay: () => import('./commands/replay.js'),
  play: () => import('./commands/play.js'),
  report: () => import('./commands/report.js'),
  list: () => import('./commands/list.js'),
  compare: () => import('./commands/compare.js'),
  tune: () => import('./commands/tune.js'),
  levels: () => import('./commands/levels.js'),
  tournament: () => import('./commands/tournament.js'),
  evolve: () => import('./commands/evolve.js'),
  bench: () => import('./commands/bench.js'),
  worker: () => import('./commands/worker.js'),
};

async function main(args: string[]): Promise<void> {
  refuseStrayUrl(args);
  refuseUndecodable(args);
  const named = Object.hasOwn(COMMANDS, args[0]) ? args[0] : undefined;
  const parser = yargs(args)
    .scriptName('formicary')
    .usage('$0 <command>\n\nPlays very many boards of a grid game, to tell whether it is balanced.')
    .version(PRODUCT_VERSION)
    .alias('help', 'h')
    .locale('en')
    .parserConfiguration(PARSING)
    .wrap(Math.min(columnsOf(), 100))
    .strict()
    .recommendCommands()
    .demandCommand(1, 'name a command')
    .fail((message, error) => {
      throw message
        ? new InputError(message, { hint: `See \`formicary ${named ? `${named} ` : ''}--help\`.` })
        : error;
    });
  for (const name of named ? [named] : Object.keys(COMMANDS)) (await COMMANDS[name]()).command(parser);
  // yargs lays out the help of every command that it runs, in case it fails, and wrapping is the slow part.
  parser.middleware(() => void parser.wrap(null));
  await parser.parseAsync();
}

/** A queue's URL in the wrong place would be quoted in an error message, password and all. */
function refuseStrayUrl(args: readonly string[]): void {
  const isQueue = (index: number): boolean =>
    args[index - 1] === '--queue' || args[index].startsWith('--queue=');
  if (args.some((arg, index) => /rediss?:\/\//i.test(arg) && !isQueue(index))) {
    throw new InputError('a Redis URL goes after --queue');
  }
}

function refuseUndecodable(args: readonly string[]): void {
  // Named by its position, since it may hold the queue's password.
  const index = args.findIndex(isUndecodable);
  if (index < 0) return;
  throw new InputError(`argument ${index + 1} has a character that is not valid UTF-8`, {
    hint: 'Set the terminal or script to UTF-8. If it is the name of a file, rename the file.',
  });
}

function report(error: unknown): number {
  noteError(error);
  if (error instanceof Interrupted) return EXIT.interrupted;
  return error instanceof InputError ? EXIT.badInput : EXIT.failure;
}

// A closed pipe, as `head` leaves, is not a failure.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? undefined : report(error)));
process.stderr.on('error', () => {});

try {
  await main(process.argv.slice(2));
} catch (error) {
  process.exitCode = report(error);
}
// A client that is still trying to reach Redis must not keep a finished command alive.
process.stdout.write('', () => setTimeout(() => process.exit(), 100).unref());
