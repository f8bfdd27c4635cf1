import type { Argv, Options } from 'yargs';
import type { CourseOption, CourseOptions, CourseProgram, GivenOptions } from '../../games/course-program.js';
import { BUILT_IN_GAMES } from '../../games/index.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readStandardInput, readTextFile } from '../../input/read.js';
import { listed } from '../../input/words.js';
import {
  type Command,
  PLAY_OPTIONS,
  readWhole,
  SEED_OPTION,
  textOption,
  UNREAD_SET_OPTION,
  wholeOption,
} from '../command.js';
import { note, printAll, warn } from '../output.js';
import { Prompter } from '../prompts.js';

export const command: Command = (parser) =>
  parser.command(
    'play',
    "Play a side in your own game, or one game as its course's program does",
    (games) => {
      const names: string[] = [];
      for (const { name, courseProgram } of BUILT_IN_GAMES) {
        if (!courseProgram) continue;
        addProgram(games, name, courseProgram);
        names.push(name);
      }
      return addOwnGame(games, names);
    },
  );

/** Its code is imported only when it is used, which keeps the courses' programs quick to start. */
function addOwnGame(parser: Argv, courseGames: readonly string[]): Argv {
  return parser.command(
    '$0 [experiment]',
    "Make one side's choices in an experiment's game",
    (builder) =>
      builder
        .positional('experiment', { describe: "A YAML or JSON file, or a game's module", type: 'string' })
        .options({
          as: textOption('The side that you play'),
          run: wholeOption('--run', 'The run whose board and chance you get [default: 1]', 1, LIMITS.runs),
          scenario: wholeOption('--scenario', 'Its scenario [default: 1]', 1, LIMITS.scenarios),
          inspect: { describe: 'Show traits, layers and the whole state at each choice', type: 'boolean' },
          seed: SEED_OPTION,
          set: UNREAD_SET_OPTION,
          'turn-seconds': PLAY_OPTIONS['turn-seconds'],
        }),
    async ({ experiment, as: side, run = 1, scenario = 1, seed, turnSeconds, inspect, ...args }) => {
      if (experiment === undefined || side === undefined) {
        throw new InputError(`name a game: ${listed(courseGames, 'or')}, or an experiment with --as SIDE`, {
          hint: 'See `formicary play --help`.',
        });
      }
      const { playAs } = await import('../play-as.js');
      const set =
        args.set === undefined ? undefined : (await import('../set-option.js')).SET_OPTION.coerce(args.set);
      await playAs(side, experiment, run, { scenario, seed, set, turnSeconds, inspect, onWarning: warn });
    },
  );
}

function addProgram(parser: Argv, name: string, program: CourseProgram): void {
  const { file, options } = program;
  parser.command(
    `${name} [${file.name}]`,
    program.describe,
    (builder) =>
      builder
        .positional(file.name, { describe: file.describe, type: 'string' })
        .options(
          Object.fromEntries(Object.entries(options).map(([key, option]) => [key, toYargs(key, option)])),
        ),
    (args) => play(program, args[file.name] as string | undefined, args as GivenOptions<CourseOptions>),
  );
}

function toYargs(name: string, option: CourseOption): Options {
  switch (option.kind) {
    case 'text':
      return textOption(option.describe);
    case 'whole':
      return wholeOption(`--${name}`, option.describe, option.min, option.max);
    case 'list':
      return { describe: option.describe, type: 'string', array: true, nargs: 1 };
  }
}

async function play(
  program: CourseProgram,
  file: string | undefined,
  options: GivenOptions<CourseOptions>,
): Promise<void> {
  const ask = new Prompter();
  const readInput = (prompt: string, maxBytes: number): ReturnType<typeof readStandardInput> => {
    if (process.stdin.isTTY) note(prompt);
    return readStandardInput(maxBytes);
  };
  try {
    await printAll(
      await program.play(file, options, { ask, warn, readFile: readTextFile, readInput, readWhole }),
    );
  } finally {
    ask.close();
  }
}
