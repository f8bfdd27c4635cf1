import * as Plot from '@observablehq/plot';
import type { Estimate } from '../stats/intervals.js';
import { clipped, draw, marginFor } from './chart.js';
import { type Html, html } from './html.js';
import { pageCanvas } from './page.js';

const WIDTH = 820;
const ROW_HEIGHT = 22;
const LONGEST_LABEL = 46;

export interface IntervalRow extends Estimate {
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
  const labels = rows.map(({ label }) => clipped(label, LONGEST_LABEL));
  const y = (_: IntervalRow, index: number): number => index;
  const chart = draw(pageCanvas(WIDTH), String(x.label), {
    height: 60 + ROW_HEIGHT * rows.length,
    marginLeft: marginFor(labels),
    x: { grid: true, nice: true, ...x },
    y: {
      type: 'point',
      padding: 0.6,
      domain: [...rows.keys()],
      label: null,
      tickSize: 0,
      tickFormat: (index: number) => labels[index],
    },
    color: { type: 'identity' },
    marks: [
      behind,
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
  return html`<div class="wide">${chart}</div>`;
}
