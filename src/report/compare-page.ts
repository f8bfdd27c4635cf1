import * as Plot from '@observablehq/plot';
import { keyOf } from '../experiment/figures.js';
import { alphabetically, grouped } from '../input/words.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import type { Comparison } from '../studies/compare/compare.js';
import { comparisonSentences, figuresOf } from '../studies/compare/phrases.js';
import { type ComparisonRow, mostTellingFirst } from '../studies/compare/rows.js';
import type { Content } from './html.js';
import { intervalsChart } from './intervals-chart.js';
import { colourOf, NEUTRAL } from './looks.js';
import type { Page } from './page.js';
import { answer, figure, note, section, table } from './parts.js';

const PLOTTED_ROWS = 48;

export function pageOf(folder: FinishedFolder): Page {
  const comparison = folder.answer<Comparison>();
  const { names, rows, keys, changes, rowCount } = comparison;
  const telling = rows.filter(({ same_as }) => same_as === undefined).sort(mostTellingFirst);
  const cells = rows.map((row) => [
    row.scenario,
    ...row.swept.map(String),
    row.species,
    row.measure,
    ...figuresOf(row),
    row.significant ? (row.same_as ? `as ${row.same_as}` : 'yes') : '',
  ]);
  return {
    subtitle: `A comparison of ${names.a} (A) and ${names.b} (B)`,
    body: [
      answer(comparisonSentences(comparison)),
      changes.length > 0 &&
        section(
          'What changed',
          table([['Setting', 'A', 'B'], ...changes.map(({ key, a, b }) => [key, a ?? '–', b ?? '–'])]),
        ),
      section(
        'Differences',
        plot(
          'Rates',
          'B − A, in percentage points',
          telling.filter(({ kind }) => kind === 'rate'),
          rows,
          100,
        ),
        plot(
          'Final population',
          'B − A, in creatures',
          telling.filter(({ measure }) => measure === 'final_mean'),
          rows,
          1,
        ),
      ),
      section(
        'All the figures',
        table([
          ['Scenario', ...keys, 'Species', 'Measure', 'A', 'B', 'B − A (95% interval)', 'Finding'],
          ...cells,
        ]),
        rows.length < rowCount &&
          note(
            `These are ${grouped(rows.length)} of ${grouped(rowCount)} rows, findings first. comparison.csv has them all.`,
          ),
      ),
    ],
  };
}

function plot(
  title: string,
  label: string,
  telling: readonly ComparisonRow[],
  inOrder: readonly ComparisonRow[],
  scale: number,
): Content {
  const names = [...new Set(inOrder.flatMap(({ species }) => species ?? []))].sort(alphabetically);
  const plotted = new Set(
    telling.filter(({ difference }) => difference.value !== null).slice(0, PLOTTED_ROWS),
  );
  const rows = inOrder
    .filter((row) => plotted.has(row))
    .map((row) => ({
      ...row.difference,
      label: labelOf(row),
      colour: row.species === undefined ? NEUTRAL : colourOf(names.indexOf(row.species)),
      isSolid: row.significant,
    }));
  const tickFormat = (value: number): string =>
    `${value > 0 ? '+' : ''}${Number((scale * value).toPrecision(6))}`;
  const subset = rows.length < telling.length ? ` The plot has the ${rows.length} most telling.` : '';
  const caption = `Lines are 95% intervals. A solid dot is a finding; a hollow one could be chance.${subset}`;
  return (
    rows.length > 0 && figure(title, intervalsChart(rows, { label, tickFormat }, [Plot.ruleX([0])]), caption)
  );
}

function labelOf({ swept, ...name }: ComparisonRow): string {
  return `${swept.length > 0 ? `(${swept.join(', ')}) ` : ''}${keyOf(name)}`;
}
