import { keyOf } from '../experiment/figure-names.js';
import type { SweptValue } from '../experiment/spec.js';
import { grouped, visible } from '../input/words.js';
import { CHANGED_FILE } from '../runner/collectors.js';
import type { Results } from '../store/results.js';
import type { FileDiff } from '../studies/compare/changed-settings.js';
import type { Comparison } from '../studies/compare/compare.js';
import { COMPARISON_FILE } from '../studies/compare/findings.js';
import type { Sides } from '../studies/compare/match-scenarios.js';
import { type ComparisonRow, isFinding, mostTellingFirst, prominenceOf } from '../studies/compare/rows.js';
import { comparisonWording, fileSentence, valuesAndDifference } from '../wording/compare.js';
import { replayCommand } from '../wording/replay-command.js';
import { print, printSentences } from './output.js';
import { rowLimit } from './screen.js';
import { isSplit, type Rows, table } from './table.js';

const FINDINGS_ON_SCREEN = 6;
const FILES_ON_SCREEN = 3;
const LINES_ON_SCREEN = 6;

/** The comparison of an edit under `--watch` keeps no files. */
export function printComparison(comparison: Comparison, { a, b }: Sides<Results>, isEdit = false): void {
  const { files, firstChanged } = comparison;
  const { sentences, notes } = comparisonWording(comparison, isEdit ? 'With the edit' : undefined);
  printSentences([...sentences, '']);
  printFindings(comparison, isEdit);
  for (const [index, file] of files.entries()) {
    printFile(file, index < rowLimit(FILES_ON_SCREEN) ? rowLimit(LINES_ON_SCREEN) : 0);
  }
  const watching = firstChanged ? [`${isEdit ? '' : `${CHANGED_FILE} lists them. `}To watch the first:`] : [];
  if (notes.length + watching.length > 0) printSentences([[...notes, ...watching].join(' ')]);
  if (firstChanged) {
    const { scenario, run, scenario_b, run_b } = firstChanged;
    print(`  ${replayCommand(a.folder, a.experiment, scenario, run)}`);
    print(`  ${replayCommand(b.folder, b.experiment, scenario_b, run_b)}`);
  }
  if (notes.length + watching.length > 0) print('');
}

function printFile(file: FileDiff, most: number): void {
  print(visible(fileSentence(file)));
  for (const { side, line, text } of file.lines.slice(0, most)) {
    print(`  ${side.toUpperCase()}${line === undefined ? '' : ` ${line}`}: ${visible(text)}`);
  }
  if (most > 0) print(file.lines.length > most ? '  …\n' : '');
}

function printFindings({ rows, keys, findings, headline }: Comparison, isEdit: boolean): void {
  const listed = eachMeasureFirst(rows, headline).slice(0, rowLimit(FINDINGS_ON_SCREEN));
  if (listed.length === 0) return;
  const [a, b] = isEdit ? ['before', 'after'] : ['A', 'B'];
  const rowsWith = (
    headings: readonly string[],
    cellsOf: (row: ComparisonRow) => readonly SweptValue[],
  ): Rows => [
    ['measure', ...headings, a, b, 'change (95% interval)'],
    ...listed.map((row) => [keyOf(row), ...cellsOf(row), ...valuesAndDifference(row)]),
  ];
  const withSettings = rowsWith(keys, ({ swept }) => swept);
  const isTooWide = keys.length > 0 && isSplit(withSettings);
  print(table(isTooWide ? rowsWith(['scenario'], ({ scenario }) => [scenario]) : withSettings));
  const more = findings - listed.length;
  print(more > 0 ? `and ${grouped(more)} more${isEdit ? '' : `, in ${COMPARISON_FILE}`}\n` : '');
}

/** The largest finding in each measure, and then the other findings, so that no one measure fills the screen. */
function eachMeasureFirst(rows: readonly ComparisonRow[], headline?: ComparisonRow): ComparisonRow[] {
  const found = rows.filter(isFinding).sort(mostTellingFirst);
  const largest = new Map(found.toReversed().map((row) => [row.measure, row]));
  const prominence = (row: ComparisonRow): number => prominenceOf(row, headline && keyOf(headline));
  return [...new Set([...[...largest.values()].sort((x, y) => prominence(x) - prominence(y)), ...found])];
}
