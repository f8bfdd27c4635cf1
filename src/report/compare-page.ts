import * as Plot from '@observablehq/plot';
import { describeSettings } from '../experiment/scenario.js';
import { alphabetically, grouped } from '../input/words.js';
import { readAnswer } from '../store/answer.js';
import type { Comparison } from '../studies/compare/compare.js';
import { comparisonSentences, figuresOf, mostTellingFirst } from '../studies/compare/phrases.js';
import type { ComparisonRow } from '../studies/compare/rows.js';
import type { Content } from './html.js';
import { intervalsChart } from './intervals-chart.js';
import { colourOf } from './looks.js';
import type { Page } from './page.js';
import { answer, figure, note, section, table } from './parts.js';

const PLOTTED_ROWS = 48;

export function pageOf(folder: string): Page {
  const comparison = readAnswer<Comparison>(folder);
  const { rows, keys, changes, rowCount } = comparison;
  const telling = rows.toSorted(mostTellingFirst);
  const [largest] = telling;
  const [a, b, difference] = figuresOf(largest);
  const where =
    keys.length > 0
      ? `, with ${describeSettings(
          keys.map((key) => ({ key })),
          largest.swept,
        )},`
      : '';
  const headline = largest.significant
    ? [
        `From A to B${where || ','} ${largest.species}.${largest.measure} goes from ${a} to ${b}: a change of ${difference}.`,
      ]
    : [];
  const cells = rows.map((row) => [
    row.scenario,
    ...row.swept,
    row.species,
    row.measure,
    ...figuresOf(row),
    row.significant ? 'yes' : '',
  ]);
  return {
    subtitle: 'A comparison: the first is A, and the second B',
    body: [
      answer([...headline, ...comparisonSentences(comparison)]),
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
          telling.filter(({ measure }) => measure !== 'final_mean'),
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
  const names = [...new Set(inOrder.map(({ species }) => species))].sort(alphabetically);
  const plotted = new Set(
    telling.filter(({ difference }) => difference.value !== null).slice(0, PLOTTED_ROWS),
  );
  const rows = inOrder
    .filter((row) => plotted.has(row))
    .map((row) => ({
      ...row.difference,
      label: labelOf(row),
      colour: colourOf(names.indexOf(row.species)),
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

function labelOf({ species, measure, swept }: ComparisonRow): string {
  return `${swept.length > 0 ? `(${swept.join(', ')}) ` : ''}${species}.${measure}`;
}
