import { join } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { quoted, shellWord } from '../../input/words.js';
import { candidateTable, tunedSentences } from '../../studies/tune/phrases.js';
import { tune } from '../../studies/tune/tune.js';
import { TUNED_FILE } from '../../studies/tune/tuned-file.js';
import { type Command, PLAY_OPTIONS, SEED_OPTION, textOption, wholeOption } from '../command.js';
import { EXIT } from '../exit.js';
import { asJob } from '../job.js';
import { print, printFolder, printSentences } from '../output.js';
import { table } from '../table.js';

export const command: Command = (parser) =>
  parser.command(
    'tune <experiment> [more-targets..]',
    "Search an experiment's sweep for the settings nearest a target",
    (options) =>
      options
        .positional('experiment', {
          describe: 'A YAML or JSON file with a sweep',
          type: 'string',
          demandOption: true,
        })
        .positional('more-targets', {
          describe: 'Further targets may follow the first',
          type: 'string',
          array: true,
        })
        .options({
          target: {
            describe: 'SPECIES.MEASURE=VALUE; may be repeated',
            type: 'string',
            array: true,
            nargs: 1,
            demandOption: true,
          },
          tolerance: textOption('How near counts as reached [default: 0.015]'),
          runs: wholeOption(
            '--runs',
            'Runs that confirm each finalist [default: by the tolerance]',
            1,
            LIMITS.runs,
          ),
          seed: SEED_OPTION,
          ...PLAY_OPTIONS,
        }),
    async (args) => {
      const targets = readTargets([...args.target, ...(args.moreTargets ?? [])]);
      const tolerance = args.tolerance === undefined ? undefined : Number(args.tolerance);
      const tuned = await asJob(args, (options) =>
        tune(args.experiment, { ...options, targets, tolerance, runs: args.runs, seed: args.seed }),
      );
      print(`${table(candidateTable(tuned))}\n`);
      printSentences(tunedSentences(tuned));
      print(`To play it: formicary run ${shellWord(join(tuned.folder, TUNED_FILE))}\n`);
      printFolder(tuned.folder);
      if (!tuned.reached) process.exitCode = EXIT.notMet;
    },
  );

function readTargets(given: readonly string[]): Record<string, number> {
  const targets = new Map<string, number>();
  for (const text of given) {
    const [, key, value] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
    if (!key) throw new InputError(`a target is SPECIES.MEASURE=VALUE, not ${quoted(text)}`);
    if (targets.has(key)) throw new InputError(`there are two targets for ${quoted(key)}`);
    targets.set(key, Number(value));
  }
  return Object.fromEntries(targets);
}
