import * as Plot from '@observablehq/plot';
import type { Estimate } from '../stats/intervals.js';
import { type Canvas, draw } from './chart.js';
import type { Html } from './html.js';
import { shortened, widestOf } from './labels.js';
import { forEveryWidth } from './layouts.js';

const ROW_HEIGHT = 22;
/** With its label above it. */
const STACKED_ROW_HEIGHT = 36;
const LABEL_SHARE = 0.42;
const GAP = 14;

export interface IntervalRow extends Estimate {
  /** Such as a rank or a scenario: it stands before the label, and is never cut. */
  readonly prefix?: string;
  readonly label: string;
  readonly colour: string;
  /** A hollow dot is the weaker claim. */
  readonly isSolid: boolean;
}

/** One estimate a row, each a dot on its interval, over the marks in `behind`. */
export function intervalsChart(
  rows: readonly IntervalRow[],
  x: Plot.ScaleOptions,
  behind: Plot.Markish[],
): Html {
  return forEveryWidth((canvas) => chartOn(canvas, rows, x, behind));
}

function chartOn(
  canvas: Canvas,
  rows: readonly IntervalRow[],
  x: Plot.ScaleOptions,
  behind: Plot.Markish[],
): Html {
  const { width } = canvas;
  // On a phone, labels that would squeeze the chart go above their rows, where they have its whole width.
  const isStacked = width < 600 && widestOf(labelsOf(rows, Infinity)) > LABEL_SHARE * width;
  const labels = labelsOf(rows, isStacked ? width - 2 * GAP : LABEL_SHARE * width);
  const y = (_: unknown, index: number): number => index;
  const marginLeft = isStacked ? 20 : GAP + widestOf(labels);
  return draw(canvas, String(x.label), {
    height: 60 + (isStacked ? STACKED_ROW_HEIGHT : ROW_HEIGHT) * rows.length,
    marginLeft,
    x: { grid: true, nice: true, ticks: (width - marginLeft) / 90, ...x },
    y: { type: 'point', padding: 0.6, domain: [...rows.keys()], axis: null },
    color: { type: 'identity' },
    marks: [
      behind,
      Plot.text(labels, {
        y,
        frameAnchor: 'left',
        fill: 'currentColor',
        ...(isStacked ? { dy: -14, stroke: 'var(--paper)' } : { dx: -8, textAnchor: 'end' }),
      }),
      Plot.ruleY(rows, { y, x1: 'low', x2: 'high', stroke: 'colour', strokeWidth: 2 }),
      Plot.dot(rows, {
        y,
        x: 'value',
        r: 4,
        stroke: 'colour',
        fill: ({ colour, isSolid }: IntervalRow) => (isSolid ? colour : 'var(--paper)'),
      }),
    ],
  });
}

function labelsOf(rows: readonly IntervalRow[], room: number): string[] {
  const prefixes = rows.map(({ prefix }) => (prefix ? `${prefix} ` : ''));
  const names = rows.map(({ label }) => label);
  return shortened(names, room - widestOf(prefixes)).map((label, row) => prefixes[row] + label);
}
