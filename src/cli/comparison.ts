import { keyOf } from '../experiment/figure-names.js';
import { grouped, visible } from '../input/words.js';
import type { Results } from '../store/results.js';
import type { FileDiff } from '../studies/compare/changed-settings.js';
import type { Comparison } from '../studies/compare/compare.js';
import type { Sides } from '../studies/compare/match-scenarios.js';
import { mostTellingFirst } from '../studies/compare/rows.js';
import { comparisonSentences, fileSentence, unitsOf, valuesAndDifference } from '../wording/compare.js';
import { replayCommand } from '../wording/replay-command.js';
import { print, printSentences } from './output.js';
import { table } from './table.js';

const LISTED_FINDINGS = 16;

/** `changedFile` lists the runs whose winner changed, where it is kept. */
export function printComparison(
  comparison: Comparison,
  { a, b }: Sides<Results>,
  changedFile?: string,
): void {
  for (const file of comparison.files) printFile(file);
  printFindings(comparison);
  printSentences(comparisonSentences(comparison));
  if (comparison.firstChanged) {
    print(`${changedFile ? `${changedFile} lists them. ` : ''}To watch the first:`);
    const { scenario, run, scenario_b, run_b } = comparison.firstChanged;
    print(`  ${replayCommand(a.folder, a.experiment, scenario, run)}`);
    print(`  ${replayCommand(b.folder, b.experiment, scenario_b, run_b)}`);
  }
  print('');
}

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
