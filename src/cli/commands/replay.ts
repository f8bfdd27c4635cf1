import { LIMITS } from '../../input/limits.js';
import { replayRun } from '../../runner/replay.js';
import { readFinishedManifest } from '../../store/manifest.js';
import { Results } from '../../store/results.js';
import { replayGame } from '../../studies/tournament/replay.js';
import { type Command, readWhole, wholeOption } from '../command.js';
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
        }),
    async (args) => {
      const manifest = readFinishedManifest(args.results);
      const { game, replay } =
        manifest.kind === 'tournament'
          ? await replayGame(args.results, manifest, args.run, args.scenario)
          : await replayRun(Results.open(args.results), args.run, args.scenario);
      if (!args.board) return printAll(game.frames(replay));
      await printAll([game.writeBoard(replay.board, replay.setup.species, replay.turns)]);
      note(game.instructions(replay));
    },
  );
