import * as Plot from '@observablehq/plot';
import type { Estimate } from '../../stats/intervals.js';
import { FONT_SIZE, shortened, widestOf, wrapped } from '../fit-text.js';
import type { Html } from '../html.js';
import { forEveryWidth } from './canvas.js';
import { type Canvas, draw, MARGINS } from './plot.js';

const ROW_HEIGHT = 22;
/** Of a label that is above its row. */
const LINE_HEIGHT = 14;
const MOST_LINES = 8;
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
  return forEveryWidth((canvas) => intervalsChartOn(canvas, rows, x, behind));
}

export function intervalsChartOn(
  canvas: Canvas,
  rows: Rows,
  x: Plot.ScaleOptions,
  behind: Plot.Markish[],
): Html {
  const { width } = canvas;
  // Labels that would squeeze the chart go above their rows, where they have its whole width.
  const isStacked = widestOf(rows.map(wholeLabel)) > LABEL_SHARE * width;
  const lines = isStacked ? linesOf(rows, width - 2 * GAP) : rows.map((row) => [wholeLabel(row)]);
  const labels = lines.map((label) => label.join('\n'));
  const marginLeft = isStacked ? 20 : GAP + widestOf(labels);
  const rowHeight =
    ROW_HEIGHT + (isStacked ? LINE_HEIGHT * Math.max(...lines.map(({ length }) => length)) : 0);
  const headroom = (rowHeight - ROW_HEIGHT) / 2;
  const drop = rows.some(({ second }) => second) ? SECOND_DROP : 0;
  const seconds = rows.map(({ second, colour }) => ({ ...second, colour, isSolid: false }));
  return draw(canvas, String(x.label), {
    height: 60 + headroom + (rowHeight + drop) * rows.length,
    marginTop: MARGINS.top + headroom,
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
        ...(isStacked
          ? {
              dx: 4,
              dy: -9 - drop / 2,
              lineAnchor: 'bottom',
              lineHeight: LINE_HEIGHT / FONT_SIZE,
              stroke: 'var(--paper)',
              strokeWidth: 5,
            }
          : { dx: -8, textAnchor: 'end' }),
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

function wholeLabel({ prefix, label }: IntervalRow): string {
  return prefix ? `${prefix} ${label}` : label;
}

/** A label is cut only if it cannot be wrapped, as a long file name cannot. */
function linesOf(rows: Rows, maxWidth: number): string[][] {
  const room = maxWidth - widestOf(rows.map((row) => wholeLabel({ ...row, label: '' })));
  const cut = shortened(
    rows.map(({ label }) => label),
    room,
  );
  return rows.map((row, index) => {
    const lines = wrapped(wholeLabel(row), maxWidth);
    const fits = lines.length <= MOST_LINES && widestOf(lines) <= maxWidth;
    return fits ? lines : [wholeLabel({ ...row, label: cut[index] })];
  });
}
