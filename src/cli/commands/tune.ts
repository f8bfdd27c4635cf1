import { join } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { quoted, shellWord } from '../../input/words.js';
import { tune } from '../../jobs/tune-levels-evolve.js';
import { FinishedFolder } from '../../store/finished-folder.js';
import { TUNED_FILE } from '../../studies/tune/tuned-file.js';
import { inWords } from '../../wording/labels.js';
import { candidateTable, tuneWording } from '../../wording/tune.js';
import { type Command, PLAY_OPTIONS, required, SEED_OPTION, textOption, wholeOption } from '../command.js';
import { EXIT } from '../exit.js';
import { asJob } from '../job.js';
import { printAnswer } from '../output.js';
import { SET_OPTION } from '../set-option.js';
import { table } from '../table.js';

export const command: Command = (parser) =>
  parser.command(
    'tune <experiment> [more-targets..]',
    "Search an experiment's sweep for the settings nearest a target",
    (options) =>
      options
        .positional('experiment', required('A YAML or JSON file with a sweep'))
        .positional('more-targets', {
          describe: 'Further targets may follow the first',
          type: 'string',
          array: true,
        })
        .options({
          target: {
            describe:
              'KEY=VALUE, KEY=LOW..HIGH, KEY=max or KEY=min, such as ants.win_share=50%; may be repeated',
            type: 'string',
            array: true,
            nargs: 1,
            demandOption: true,
          },
          tolerance: textOption('How near a value counts as reached [default: 0.015]'),
          runs: wholeOption(
            '--runs',
            'Runs that confirm each finalist [default: by the tolerance]',
            1,
            LIMITS.runs,
          ),
          seed: SEED_OPTION,
          set: SET_OPTION,
          ...PLAY_OPTIONS,
        }),
    async (args) => {
      const targets = readTargets([...args.target, ...(args.moreTargets ?? [])]);
      const { tolerance, runs, seed, set } = args;
      const tuned = await asJob(args, (options) =>
        tune(args.experiment, { ...options, targets, tolerance, runs, seed, set }),
      );
      if (!tuned.reached) process.exitCode = EXIT.notMet;
      const next = `To play it: formicary run ${shellWord(join(tuned.folder, TUNED_FILE))}`;
      const naming = inWords(FinishedFolder.open(tuned.folder).experiment());
      const printout = { table: table(candidateTable(tuned)), ...tuneWording(tuned, naming), next };
      await printAnswer(tuned, printout, args.json);
    },
  );

function readTargets(given: readonly string[]): Record<string, string> {
  const targets = new Map<string, string>();
  for (const text of given) {
    const [, key, value] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
    if (!key)
      throw new InputError(`a target is KEY=VALUE, KEY=LOW..HIGH, KEY=max or KEY=min, not ${quoted(text)}`);
    if (targets.has(key)) throw new InputError(`there are two targets for ${quoted(key)}`);
    targets.set(key, value);
  }
  return Object.fromEntries(targets);
}
