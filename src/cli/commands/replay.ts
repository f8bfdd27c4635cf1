import { LIMITS } from '../../input/limits.js';
import { replayRun } from '../../jobs/replay.js';
import { ALLOW_CODE_OPTION, type Command, readWhole, wholeOption } from '../command.js';
import { note, printAll } from '../output.js';

export const command: Command = (parser) =>
  parser.command(
    'replay <results> <run>',
    'Watch one run of a results folder again',
    (options) =>
      options
        .positional('results', { describe: 'A results folder', type: 'string', demandOption: true })
        .positional('run', {
          describe: "The run's number in runs.csv",
          type: 'string',
          demandOption: true,
          coerce: (text: string) => readWhole('the run', text, 1, LIMITS.runs),
        })
        .options({
          scenario: wholeOption('--scenario', 'Its scenario, when there are several', 1, LIMITS.scenarios),
          board: { describe: 'Print its starting board as a level file instead', type: 'boolean' },
          'allow-code': ALLOW_CODE_OPTION,
        }),
    async (args) => {
      const { scenario, replay } = await replayRun(args.results, args.run, args);
      const { game } = scenario;
      if (!args.board) return printAll(game.frames(replay));
      await printAll([game.writeBoard(replay.board, replay.setup.species, replay.turns)]);
      note(game.instructions(replay));
    },
  );
