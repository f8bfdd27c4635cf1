import { savedGame, withholding } from '../../experiment/saved-game.js';
import type { Scenario } from '../../experiment/scenario.js';
import { entrantsIn } from '../../experiment/seating.js';
import { withCharacters } from '../../games/own/board-file.js';
import type { GridPosition } from '../../games/trace-events.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { quoted, visible } from '../../input/words.js';
import { replayRun, trace } from '../../jobs/replay.js';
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
import { note, printAll, printJson, warn } from '../output.js';
import { SET_OPTION } from '../set-option.js';
import { traceText } from '../trace-text.js';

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
          json: { describe: 'Print the trace as one JSON object', type: 'boolean', implies: 'trace' },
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
      const { scenario, replay, show, withheld } = await replayRun(args.results, args.run, options);
      const { game } = scenario;
      if (args.experiment) {
        return printAll([
          savedGame(args.withPrograms ? scenario : withholding(scenario, withheld), args.run),
        ]);
      }
      if (!args.board) {
        await show((text) => printAll([text]));
        return note(lettersOf(scenario, args.run));
      }
      await printAll([game.writeBoard(replay.board, replay.setup.species, replay.turns, scenario.legend)]);
      note(game.instructions(replay));
      note('For one file that plays this very game, give --experiment instead of --board.');
    },
  );

/** With the terrain that has no character of the game's own choosing. */
function lettersOf(scenario: Scenario, run: number): string {
  const { game, species, legend } = scenario;
  const players = entrantsIn(scenario, run).map((name) => ` (${visible(name)})`);
  const shown = withCharacters(game.terrain, legend ?? game.legend);
  const meanings = [
    ...species.map(({ letter, name }, side) => `${letter} is ${visible(name)}${players[side] ?? ''}`),
    ...game.terrain.flatMap(({ name, character }, kind) =>
      character ? [] : `${shown[kind].character} is ${name}`,
    ),
  ];
  return `Letters: ${meanings.join(', ')}.`;
}

function readPosition(text: string): GridPosition {
  const [, row, column] = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text) ?? [];
  if (row) return { row: Number(row), column: Number(column) };
  throw new InputError(`--trace takes ROW,COLUMN, not ${quoted(text)}`, {
    hint: 'For example: --trace 3,12. Rows and columns count from 0.',
  });
}
