import { compare } from '../../jobs/compare.js';
import { comparisonWording } from '../../wording/compare.js';
import { ALLOW_CODE_OPTION, type Command, PLAY_OPTIONS, required } from '../command.js';
import { printComparison } from '../comparison.js';
import { asJob } from '../job.js';
import { printFolder, printJson, printUnwrapped } from '../output.js';

export const command: Command = (parser) =>
  parser.command(
    'compare <a> <b>',
    'Tell whether a change made a difference',
    (options) =>
      options
        .positional('a', required('Before: a results folder or an experiment'))
        .positional('b', required('After: the same'))
        .options({ ...PLAY_OPTIONS, 'allow-code': ALLOW_CODE_OPTION }),
    async (args) => {
      const { allowCode } = args;
      const { sides, ...comparison } = await asJob(args, (options) =>
        compare(args.a, args.b, { ...options, allowCode }),
      );
      const { folder } = comparison;
      if (args.json) {
        return printJson({
          ...comparison,
          a: sides.a.folder,
          b: sides.b.folder,
          ...comparisonWording(comparison),
        });
      }
      printComparison(comparison, sides);
      printUnwrapped(`A is ${sides.a.folder}\nB is ${sides.b.folder}`);
      printFolder(folder);
    },
  );
