import { LIMITS } from '../../input/limits.js';
import { counted } from '../../input/words.js';
import { anyTournament } from '../../jobs/tournament.js';
import { duration } from '../../wording/numbers.js';
import { standingsTable, tournamentWording } from '../../wording/tournament.js';
import {
  type Command,
  DUEL_OPTIONS,
  PLAY_OPTIONS,
  REUSE_OPTION,
  required,
  textOption,
  WITH_PROGRAMS_OPTION,
  wholeOption,
} from '../command.js';
import { asJob } from '../job.js';
import { note, printAnswer } from '../output.js';
import { SET_OPTION } from '../set-option.js';
import { shortTable } from '../table.js';

export const command: Command = (parser) =>
  parser.command(
    'tournament <entrants..>',
    'Rank Darwin species, or players of your own game, by playing every two against each other',
    (options) =>
      options
        .positional('entrants', {
          ...required("Built-in names, species files or players' modules, or folders of them"),
          array: true,
        })
        .options({
          game: textOption('An experiment with your own game of two sides, for players instead of species'),
          set: SET_OPTION,
          ...DUEL_OPTIONS,
          runs: wholeOption(
            '--runs',
            "Boards a pair, each played twice [default: 100, or the experiment's runs]",
            1,
            LIMITS.tournamentBoards,
          ),
          reuse: REUSE_OPTION,
          'with-programs': WITH_PROGRAMS_OPTION,
          ...PLAY_OPTIONS,
        })
        .group(['rows', 'columns', 'population', 'turns', 'with-programs'], 'Without --game:'),
    async (args) => {
      const { game, set, rows, columns, population, turns, runs, seed, skipBroken, reuse, withPrograms } =
        args;
      const result = await asJob(args, (options) =>
        anyTournament(args.entrants, {
          ...options,
          ...{ game, set, rows, columns, population, turns, runs, seed, skipBroken, reuse, withPrograms },
          onEstimate: ({ games, seconds }) =>
            note(`${counted(games, 'game')} to play. Estimated time: ${duration(seconds)}.`),
        }),
      );
      const printout = {
        table: shortTable(standingsTable(result), 'in standings.csv'),
        ...tournamentWording(result),
      };
      await printAnswer(result, printout, args.json);
    },
  );
