import * as Plot from '@observablehq/plot';
import type { Estimate } from '../stats/intervals.js';
import { clipped, draw, marginFor } from './chart.js';
import { type Html, html } from './html.js';
import { pageCanvas } from './page.js';

const ROW_HEIGHT = 22;
/** These pages have no script to draw a chart again, so the style sheet chooses between two. */
const LAYOUTS = [
  { name: 'for-wide', width: 820, longestLabel: 52 },
  { name: 'for-narrow', width: 360, longestLabel: 22 },
];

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
  return html`${LAYOUTS.map(({ name, width, longestLabel }) => {
    const labels = rows.map(({ label }) => clipped(label, longestLabel));
    const y = (_: IntervalRow, index: number): number => index;
    const chart = draw(pageCanvas(width), String(x.label), {
      height: 60 + ROW_HEIGHT * rows.length,
      marginLeft: marginFor(labels),
      x: { grid: true, nice: true, ticks: width / 120, ...x },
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
    return html`<div class="${name}">${chart}</div>`;
  })}`;
}
