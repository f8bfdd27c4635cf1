import * as Plot from '@observablehq/plot';
import { type Html, html } from './html.js';

export interface HeatCell {
  readonly x: number;
  readonly y: number;
  readonly value: number | null;
  readonly title: string;
  readonly href?: string;
}

/** A share above `even` is shaded in the one colour, and below it in the other. */
export interface HeatScale {
  readonly even: number;
  readonly above: string;
  readonly below: string;
}

/** Dark enough to see, and light enough for text on it. */
const STRONGEST = 0.75;
const SMALLEST_LABELLED_CELL = 24;

export function heatMarks(
  cells: readonly HeatCell[],
  { even, above, below }: HeatScale,
  cellWidth: number,
): Plot.Markish[] {
  const strength = ({ value }: HeatCell): number =>
    value === null ? 0 : (STRONGEST * Math.abs(value - even)) / (value > even ? 1 - even : even);
  const shaded = (fill: string, isAbove: boolean): Plot.Markish =>
    Plot.cell(
      cells.filter(({ value }) => (value ?? 0) > even === isAbove),
      { x: 'x', y: 'y', fill, fillOpacity: strength, title: 'title', href: 'href' },
    );
  const label = ({ value }: HeatCell): string => (value === null ? '–' : String(Math.round(100 * value)));
  return [
    shaded(above, true),
    shaded(below, false),
    cellWidth >= SMALLEST_LABELLED_CELL
      ? Plot.text(cells, { x: 'x', y: 'y', text: label, pointerEvents: 'none' })
      : null,
  ];
}

export function heatLegend({ even, above, below }: HeatScale, labels: readonly [string, string]): Html {
  const ramp = `opacity: ${STRONGEST}; background: linear-gradient(to right, ${below}, var(--paper) ${100 * even}%, ${above})`;
  return html`<p class="legend">${labels[0]}<span class="ramp" style="${ramp}"></span>${labels[1]}</p>`;
}
