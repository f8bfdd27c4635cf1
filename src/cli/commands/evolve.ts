import { join } from 'node:path';
import { LIMITS } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import { evolve } from '../../jobs/tune-levels-evolve.js';
import { BEST_FILE, DEFAULT_GAMES, DEFAULT_LINES, FEWEST_GAMES } from '../../studies/evolve/plan.js';
import { evolveWording, opponentsTable } from '../../wording/evolve.js';
import {
  type Command,
  DUEL_OPTIONS,
  PARSING,
  PLAY_OPTIONS,
  required,
  textOption,
  WITH_PROGRAMS_OPTION,
  wholeOption,
} from '../command.js';
import { asJob } from '../job.js';
import { printAnswer } from '../output.js';
import { shortTable } from '../table.js';

export const command: Command = (parser) =>
  parser.command(
    'evolve',
    'Breed a Darwin species, or improve yours',
    (options) =>
      options.parserConfiguration({ ...PARSING, 'greedy-arrays': true }).options({
        against: {
          ...required('The opponents: built-in names, species files, or folders of them'),
          array: true,
        },
        start: textOption('A species file to improve [default: breed from nothing]'),
        lines: wholeOption(
          '--lines',
          `The most lines that the program may have [default: ${DEFAULT_LINES}]`,
          2,
          LIMITS.programLines,
        ),
        games: wholeOption(
          '--games',
          `About how many games to play [default: ${grouped(DEFAULT_GAMES)}]`,
          FEWEST_GAMES,
          LIMITS.runs,
        ),
        ...DUEL_OPTIONS,
        'with-programs': WITH_PROGRAMS_OPTION,
        ...PLAY_OPTIONS,
      }),
    async (args) => {
      const { against, start, lines, games, rows, columns, population, turns, seed, skipBroken } = args;
      const settings = { start, lines, games, rows, columns, population, turns, seed, skipBroken };
      const result = await asJob(args, (options) =>
        evolve(against, { ...options, ...settings, withPrograms: args.withPrograms }),
      );
      const next = `The program is in ${join(result.folder, BEST_FILE)}`;
      const printout = {
        table: shortTable(opponentsTable(result), 'in opponents.csv'),
        ...evolveWording(result),
        next,
      };
      await printAnswer(result, printout, args.json);
    },
  );
