import * as Plot from '@observablehq/plot';
import { FONT_SIZE, widestOf } from '../fit-text.js';
import { type Content, type Html, html } from '../html.js';

export interface HeatCell {
  readonly x: number;
  readonly y: number;
  readonly value: number | null;
  /** What the cell says, where there is room. By default its value, as a percentage. */
  readonly label?: string;
  readonly title: string;
  readonly href?: string;
}

/** A value above `even` is shaded in the one colour, and below it in the other. */
export interface HeatScale {
  readonly even: number;
  readonly above: string;
  readonly below: string;
  /** The values with the strongest shades. By default 0 and 1. */
  readonly ends?: readonly [number, number];
}

/** Dark enough to see, and light enough for text on it. */
const STRONGEST = 0.75;
const SVG = 'http://www.w3.org/2000/svg';

/** A value's colour, and how strong it is. */
function shadeOf(value: number | null, scale: HeatScale): { colour: string; opacity: number } {
  const { even, above, below, ends: [least, most] = [0, 1] } = scale;
  if (value === null || value === even) return { colour: below, opacity: 0 };
  const share = (value - even) / ((value > even ? most : least) - even);
  return { colour: value > even ? above : below, opacity: Number((STRONGEST * share).toFixed(2)) };
}

export function heatMarks(
  cells: readonly HeatCell[],
  scale: HeatScale,
  cellWidth: number,
  cellHeight = cellWidth,
): Plot.Markish[] {
  const fillOpacity = ({ value }: HeatCell): number => shadeOf(value, scale).opacity;
  const shaded = (fill: string, isAbove: boolean): Plot.Markish =>
    Plot.cell(
      cells.filter(({ value }) => (value ?? -Infinity) > scale.even === isAbove),
      { x: 'x', y: 'y', fill, fillOpacity, title: 'title', href: 'href' },
    );
  const text = cells.map(({ value, label }) => label ?? (value === null ? '–' : roundedPercent(value)));
  const fits = cellWidth >= widestOf(text) && cellHeight >= FONT_SIZE;
  return [
    shaded(scale.above, true),
    shaded(scale.below, false),
    fits ? Plot.text(cells, { x: 'x', y: 'y', text, pointerEvents: 'none' }) : null,
  ];
}

/** The same shades as one path each, in a tenth of the bytes, without labels, tooltips or links. */
export function plainHeatMark(cells: readonly HeatCell[], scale: HeatScale): Plot.Markish {
  return (_index, { x, y }, _values, _dimensions, { document }) => {
    const [across, down] = [x, y] as unknown as { (index: number): number; bandwidth(): number }[];
    const paths = new Map<string, string>();
    for (const cell of cells) {
      const { colour, opacity } = shadeOf(cell.value, scale);
      const stroke = `stroke:${colour};opacity:${opacity}`;
      const line = `M${across(cell.x)} ${down(cell.y) + down.bandwidth() / 2}h${across.bandwidth()}`;
      paths.set(stroke, (paths.get(stroke) ?? '') + line);
    }
    const group = document.createElementNS(SVG, 'g');
    for (const [stroke, lines] of paths) {
      const path = group.appendChild(document.createElementNS(SVG, 'path'));
      path.setAttribute('d', lines);
      path.setAttribute('style', `${stroke};stroke-width:${down.bandwidth().toFixed(1)}`);
    }
    return group;
  };
}

export function roundedPercent(share: number): string {
  return String(Math.round(100 * share));
}

export function heatLegend(scale: HeatScale, labels: readonly [string, string], more?: Content): Html {
  const { even, above, below, ends: [least, most] = [0, 1] } = scale;
  const middle = (100 * (even - least)) / (most - least || 1);
  const ramp = `opacity: ${STRONGEST}; background: linear-gradient(to right, ${below}, var(--paper) ${middle}%, ${above})`;
  return html`<p class="legend"><span class="scale">${labels[0]}<span class="ramp" style="${ramp}"></span>${labels[1]}</span>${more}</p>`;
}

/** A share as the shaded content of a table's cell. */
export function heatCell(share: number, scale: HeatScale, title: string): Html {
  const { colour, opacity } = shadeOf(share, scale);
  return html`<span class="heat" style="--tint:${colour};--strength:${opacity}" title="${title}">${roundedPercent(share)}</span>`;
}
