import { savedGame, withholding } from '../../experiment/saved-game.js';
import type { GridPosition } from '../../games/trace-events.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { quoted } from '../../input/words.js';
import { readView } from '../../jobs/frames.js';
import { findRun, replayRun, trace } from '../../jobs/replay.js';
import {
  ALLOW_CODE_OPTION,
  type Command,
  PLAY_OPTIONS,
  readWhole,
  required,
  SEED_OPTION,
  textOption,
  wholeOption,
} from '../command.js';
import { printFrames, printFramesAsJson } from '../frames.js';
import { note, printAll, printJson, warn } from '../output.js';
import { SET_OPTION } from '../set-option.js';
import { traceText } from '../trace-text.js';

const INSTEAD_OF_FRAMES = ['board', 'experiment', 'trace'];

export const command: Command = (parser) =>
  parser.command(
    'replay <results> <run>',
    'Watch one run of a results folder again, or one run of an experiment',
    (options) =>
      options
        .positional('results', required('A results folder, or an experiment file'))
        .positional('run', {
          ...required("The run's number in runs.csv"),
          coerce: (text: string) => readWhole('the run', text, 1, LIMITS.runs),
        })
        .options({
          scenario: wholeOption('--scenario', 'Its scenario, when there are several', 1, LIMITS.scenarios),
          board: { describe: 'Print its starting board as a level file instead', type: 'boolean' },
          experiment: {
            describe: 'Print an experiment that plays this very game instead',
            type: 'boolean',
            conflicts: 'board',
          },
          'with-programs': {
            describe: "Put a tournament's entrants, or evolve's opponent, in that experiment",
            type: 'boolean',
            implies: 'experiment',
          },
          trace: {
            ...textOption('ROW,COLUMN: follow the Darwin creature that starts there, line by line'),
            conflicts: ['board', 'experiment'],
          },
          turns: {
            ...textOption('Only these turns, such as 3 or 10-20,last'),
            conflicts: INSTEAD_OF_FRAMES,
          },
          inspect: {
            describe: "Add the creatures' traits, the layers, the state, the series and every choice",
            type: 'boolean',
            conflicts: INSTEAD_OF_FRAMES,
          },
          json: {
            describe: 'Print the frames or the trace as one JSON object',
            type: 'boolean',
            conflicts: ['board', 'experiment'],
          },
          'allow-code': ALLOW_CODE_OPTION,
          seed: SEED_OPTION,
          set: SET_OPTION,
          'turn-seconds': PLAY_OPTIONS['turn-seconds'],
        }),
    async (args) => {
      const options = { ...args, onWarning: warn };
      if (args.trace !== undefined) {
        const traced = await trace(args.results, args.run, { ...options, ...readPosition(args.trace) });
        return args.json ? printJson(traced) : printAll(traceText(traced));
      }
      if (!args.board && !args.experiment) {
        const view = readView(args);
        const found = await findRun(args.results, args.run, options);
        return (args.json ? printFramesAsJson : printFrames)(found, view);
      }
      const { scenario, replay, withheld } = await replayRun(args.results, args.run, options);
      const { game } = scenario;
      if (args.experiment) {
        return printAll([
          savedGame(args.withPrograms ? scenario : withholding(scenario, withheld), args.run),
        ]);
      }
      await printAll([game.writeBoard(replay.board, replay.setup.species, replay.turns, scenario.legend)]);
      note(game.instructions(replay));
      note('For one file that plays this very game, give --experiment instead of --board.');
    },
  );

function readPosition(text: string): GridPosition {
  const [, row, column] = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text) ?? [];
  if (row) return { row: Number(row), column: Number(column) };
  throw new InputError(`--trace takes ROW,COLUMN, not ${quoted(text)}`, {
    hint: 'For example: --trace 3,12. Rows and columns count from 0.',
  });
}
