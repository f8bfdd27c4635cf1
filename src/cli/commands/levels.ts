import { join } from 'node:path';
import { LIMITS } from '../../input/limits.js';
import { shellWord } from '../../input/words.js';
import { levels } from '../../jobs/tune-levels-evolve.js';
import { CAMPAIGN_FILE } from '../../studies/levels/files.js';
import { DEFAULT_GENERATIONS } from '../../studies/levels/goal.js';
import { campaignWording, levelTable } from '../../wording/levels.js';
import { type Command, PLAY_OPTIONS, required, SEED_OPTION, textOption, wholeOption } from '../command.js';
import { EXIT } from '../exit.js';
import { asJob } from '../job.js';
import { printAnswer } from '../output.js';
import { SET_OPTION } from '../set-option.js';
import { shortTable } from '../table.js';

const REQUIRED = { demandOption: true } as const;

export const command: Command = (parser) =>
  parser.command(
    'levels <experiment>',
    'Search for a campaign of boards that step evenly from easy to hard',
    (options) =>
      options.positional('experiment', required('A YAML or JSON file with a board.population')).options({
        by: { ...textOption('What steps from level to level, such as ants.win_share'), ...REQUIRED },
        from: { ...textOption("The first level's value"), ...REQUIRED },
        to: { ...textOption("The last level's value"), ...REQUIRED },
        count: { ...wholeOption('--count', 'How many levels', 1, LIMITS.levels), ...REQUIRED },
        where: textOption('A condition for each board, such as "40 <= turns_played <= 100"'),
        tolerance: textOption(
          'How near counts as reached [default: 0.03, or for a mean 3% of the larger end]',
        ),
        generations: wholeOption(
          '--generations',
          `The most times to vary the boards [default: ${DEFAULT_GENERATIONS}]`,
          1,
          LIMITS.generations,
        ),
        seed: SEED_OPTION,
        set: SET_OPTION,
        ...PLAY_OPTIONS,
      }),
    async (args) => {
      const { by, from, to, count, where, tolerance, generations, seed, set } = args;
      const settings = { by, from, to, count, where, tolerance, generations, seed, set };
      const campaign = await asJob(args, (options) => levels(args.experiment, { ...options, ...settings }));
      if (!campaign.reached) process.exitCode = EXIT.notMet;
      const next = `To play them: formicary run ${shellWord(join(campaign.folder, CAMPAIGN_FILE))}`;
      const printout = {
        table: shortTable(levelTable(campaign), 'in levels.csv'),
        ...campaignWording(campaign),
        next,
      };
      await printAnswer(campaign, printout, args.json);
    },
  );
