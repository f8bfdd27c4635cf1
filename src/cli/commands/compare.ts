import { join } from 'node:path';
import { keyOf } from '../../experiment/figure-names.js';
import { grouped, visible } from '../../input/words.js';
import { compare } from '../../jobs/compare.js';
import { CHANGED_FILE } from '../../runner/collectors.js';
import type { FileDiff } from '../../studies/compare/changed-settings.js';
import type { Comparison } from '../../studies/compare/compare.js';
import { mostTellingFirst } from '../../studies/compare/rows.js';
import { comparisonSentences, fileSentence, unitsOf, valuesAndDifference } from '../../wording/compare.js';
import { replayCommand } from '../../wording/replay-command.js';
import { ALLOW_CODE_OPTION, type Command, PLAY_OPTIONS, required } from '../command.js';
import { asJob } from '../job.js';
import { print, printFolder, printJson, printSentences } from '../output.js';
import { table } from '../table.js';

const LISTED_FINDINGS = 16;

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
      const { folder, firstChanged } = comparison;
      if (args.json) {
        return printJson({
          ...comparison,
          a: sides.a.folder,
          b: sides.b.folder,
          sentences: comparisonSentences(comparison),
        });
      }
      print(`A is ${sides.a.folder}\nB is ${sides.b.folder}\n`);
      for (const file of comparison.files) printFile(file);
      printFindings(comparison);
      printSentences(comparisonSentences(comparison));
      if (firstChanged) {
        print(`${join(folder, CHANGED_FILE)} lists them. To watch the first:`);
        const { scenario, run, scenario_b, run_b } = firstChanged;
        print(`  ${replayCommand(sides.a.folder, sides.a.experiment, scenario, run)}`);
        print(`  ${replayCommand(sides.b.folder, sides.b.experiment, scenario_b, run_b)}`);
      }
      print('');
      printFolder(folder);
    },
  );

function printFile(file: FileDiff): void {
  print(visible(fileSentence(file)));
  for (const { side, line, text } of file.lines) {
    print(`  ${side.toUpperCase()}${line === undefined ? '' : ` ${line}`}: ${visible(text)}`);
  }
  print('');
}

function printFindings({ rows, keys, findings }: Comparison): void {
  if (findings === 0) return;
  const listed = rows.toSorted(mostTellingFirst).slice(0, Math.min(findings, LISTED_FINDINGS));
  print(
    table([
      [...keys, 'measure', 'A', 'B', 'B − A (95% interval)', 'in'],
      ...listed.map((row) => [...row.swept, keyOf(row), ...valuesAndDifference(row), unitsOf(row).trim()]),
    ]),
  );
  print(findings > listed.length ? `and ${grouped(findings - listed.length)} more\n` : '');
}
