import { join } from 'node:path';
import { scenarioCount } from '../../experiment/scenario.js';
import { grouped, shellWord } from '../../input/words.js';
import type { Results } from '../../store/results.js';
import { type Comparison, compare } from '../../studies/compare/compare.js';
import { CHANGED_FILE } from '../../studies/compare/comparer.js';
import { comparisonSentences, figuresOf, mostTellingFirst } from '../../studies/compare/phrases.js';
import { type Command, PLAY_OPTIONS } from '../command.js';
import { asJob } from '../job.js';
import { print, printFolder, printSentences } from '../output.js';
import { table } from '../table.js';

const LISTED_FINDINGS = 16;

export const command: Command = (parser) =>
  parser.command(
    'compare <a> <b>',
    'Tell whether a change made a difference',
    (options) =>
      options
        .positional('a', {
          describe: 'Before: a results folder or an experiment',
          type: 'string',
          demandOption: true,
        })
        .positional('b', { describe: 'After: the same', type: 'string', demandOption: true })
        .options(PLAY_OPTIONS),
    async (args) => {
      const comparison = await asJob(args, (options) => compare(args.a, args.b, options));
      const { sides, folder, firstChanged } = comparison;
      print(`A is ${sides.a.folder}\nB is ${sides.b.folder}\n`);
      printFindings(comparison);
      printSentences(comparisonSentences(comparison));
      if (firstChanged) {
        print(`${join(folder, CHANGED_FILE)} lists them. To watch the first:`);
        print(replayCommand(sides.a, firstChanged.run, firstChanged.scenario));
        print(replayCommand(sides.b, firstChanged.run, firstChanged.scenario_b));
      }
      print('');
      printFolder(folder);
    },
  );

function printFindings({ rows, keys, findings }: Comparison): void {
  if (findings === 0) return;
  const listed = rows.toSorted(mostTellingFirst).slice(0, Math.min(findings, LISTED_FINDINGS));
  print(
    table([
      [...keys, 'species', 'measure', 'A', 'B', 'B − A (95% interval)'],
      ...listed.map((row) => [...row.swept, row.species, row.measure, ...figuresOf(row)]),
    ]),
  );
  print(findings > listed.length ? `and ${grouped(findings - listed.length)} more\n` : '');
}

function replayCommand({ folder, experiment }: Results, run: number, scenario: number): string {
  return `  formicary replay ${shellWord(folder)} ${run}${scenarioCount(experiment) > 1 ? ` --scenario ${scenario}` : ''}`;
}
