import * as Plot from '@observablehq/plot';
import type { Estimate } from '../../stats/intervals.js';
import { shortened, widestOf } from '../fit-text.js';
import type { Html } from '../html.js';
import { forEveryWidth } from './canvas.js';
import { type Canvas, draw } from './plot.js';

const ROW_HEIGHT = 22;
/** With its label above it. */
const STACKED_ROW_HEIGHT = 36;
/** From a row's dot to its second. */
const SECOND_DROP = 9;
const LABEL_SHARE = 0.42;
const GAP = 14;

export interface IntervalRow extends Estimate {
  /** Such as a rank or a scenario: it stands before the label, and is never cut. */
  readonly prefix?: string;
  readonly label: string;
  readonly colour: string;
  /** A hollow dot is the weaker claim. */
  readonly isSolid: boolean;
  /** Drawn just below, with a hollow dot. */
  readonly second?: Estimate;
}

type Rows = readonly IntervalRow[];

/** One estimate a row, each a dot on its interval, over the marks in `behind`. */
export function intervalsChart(rows: Rows, x: Plot.ScaleOptions, behind: Plot.Markish[]): Html {
  return forEveryWidth((canvas) => chartOn(canvas, rows, x, behind));
}

function chartOn(canvas: Canvas, rows: Rows, x: Plot.ScaleOptions, behind: Plot.Markish[]): Html {
  const { width } = canvas;
  // On a phone, labels that would squeeze the chart go above their rows, where they have its whole width.
  const isStacked = width < 600 && widestOf(labelsOf(rows, Infinity)) > LABEL_SHARE * width;
  const labels = labelsOf(rows, isStacked ? width - 2 * GAP : LABEL_SHARE * width);
  const marginLeft = isStacked ? 20 : GAP + widestOf(labels);
  const drop = rows.some(({ second }) => second) ? SECOND_DROP : 0;
  const seconds = rows.map(({ second, colour }) => ({ ...second, colour, isSolid: false }));
  return draw(canvas, String(x.label), {
    height: 60 + ((isStacked ? STACKED_ROW_HEIGHT : ROW_HEIGHT) + drop) * rows.length,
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
        ...(isStacked ? { dy: -14 - drop / 2, stroke: 'var(--paper)' } : { dx: -8, textAnchor: 'end' }),
      }),
      estimateMarks(rows, -drop / 2),
      drop > 0 ? estimateMarks(seconds, drop / 2) : null,
    ],
  });
}

function estimateMarks(rows: readonly Pick<IntervalRow, 'colour' | 'isSolid'>[], dy: number): Plot.Markish {
  const fill = ({ colour, isSolid }: IntervalRow): string => (isSolid ? colour : 'var(--paper)');
  return [
    Plot.ruleY(rows, { y, dy, x1: 'low', x2: 'high', stroke: 'colour', strokeWidth: 2 }),
    Plot.dot(rows, { y, dy, x: 'value', r: 4, stroke: 'colour', fill }),
  ];
}

function y(_row: unknown, index: number): number {
  return index;
}

function labelsOf(rows: Rows, maxWidth: number): string[] {
  const prefixes = rows.map(({ prefix }) => (prefix ? `${prefix} ` : ''));
  const names = rows.map(({ label }) => label);
  return shortened(names, maxWidth - widestOf(prefixes)).map((label, row) => prefixes[row] + label);
}
