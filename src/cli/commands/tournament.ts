import { LIMITS } from '../../input/limits.js';
import { counted } from '../../input/words.js';
import { tournament } from '../../jobs/tournament.js';
import { duration } from '../../wording/numbers.js';
import { standingsTable, tournamentSentences } from '../../wording/tournament.js';
import {
  type Command,
  DUEL_OPTIONS,
  PLAY_OPTIONS,
  REUSE_OPTION,
  required,
  WITH_PROGRAMS_OPTION,
  wholeOption,
} from '../command.js';
import { asJob } from '../job.js';
import { note, printAnswer } from '../output.js';
import { table } from '../table.js';

export const command: Command = (parser) =>
  parser.command(
    'tournament <species..>',
    'Play every two Darwin species against each other',
    (options) =>
      options
        .positional('species', {
          ...required('Built-in names, species files, or folders of them'),
          array: true,
        })
        .options({
          ...DUEL_OPTIONS,
          runs: wholeOption(
            '--runs',
            'Boards a pair, each played twice [default: 100]',
            1,
            LIMITS.tournamentBoards,
          ),
          reuse: REUSE_OPTION,
          'with-programs': WITH_PROGRAMS_OPTION,
          ...PLAY_OPTIONS,
        }),
    async (args) => {
      const { species, rows, columns, population, turns, runs, seed, skipBroken, reuse, withPrograms } = args;
      const result = await asJob(args, (options) =>
        tournament(species, {
          ...options,
          ...{ rows, columns, population, turns, runs, seed, skipBroken, reuse, withPrograms },
          onEstimate: ({ games, seconds }) =>
            note(`${counted(games, 'game')} to play. Estimated time: ${duration(seconds)}.`),
        }),
      );
      const printout = { table: table(standingsTable(result)), sentences: tournamentSentences(result) };
      await printAnswer(result, printout, args.json);
    },
  );
