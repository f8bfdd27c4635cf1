import type { Argv, Options } from 'yargs';
import type { CourseOption, CourseOptions, CourseProgram, GivenOptions } from '../../games/course-program.js';
import { BUILT_IN_GAMES } from '../../games/index.js';
import { readStandardInput, readTextFile } from '../../input/read.js';
import { listed } from '../../input/words.js';
import { type Command, readWhole, textOption, wholeOption } from '../command.js';
import { note, printAll, warn } from '../output.js';
import { Prompter } from '../prompts.js';

export const command: Command = (parser) =>
  parser.command('play', "Play one game, as its course's program does", (games) => {
    const names: string[] = [];
    for (const { name, courseProgram } of BUILT_IN_GAMES) {
      if (!courseProgram) continue;
      addProgram(games, name, courseProgram);
      names.push(name);
    }
    return games.demandCommand(1, `name a game: ${listed(names, 'or')}`);
  });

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
