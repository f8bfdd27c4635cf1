import * as Plot from '@observablehq/plot';
import { withPortableMath } from '../../wasm/portable-math.js';
import { FONT_SIZE } from '../fit-text.js';
import { Html, html } from '../html.js';
import { colourOf, dashesOf } from '../species-style.js';

/** Where a chart is drawn: ahead of time in Node, or in the browser at its true width. */
export interface Canvas {
  readonly document: Document;
  readonly width: number;
  /** Whether its markup goes into the page's file, where bytes count and links to scenarios do nothing. */
  readonly isAhead?: boolean;
}

export interface BandPoint {
  readonly x: number;
  readonly value: number | null;
  readonly low?: number | null;
  readonly high?: number | null;
}

export const MARGINS = { left: 62, right: 20, top: 14, bottom: 42 };

/** Any narrower, and the margins would leave no room. Such a chart is scaled down instead. */
const NARROWEST = 260;
/** A chart shrinks to fit until its text is this small, and then scrolls. */
const SMALLEST_TEXT = 9.1;

const PLACING_ATTRIBUTES = ['d', 'transform', 'cx', 'cy', 'x1', 'x2', 'y1', 'y2'];

export const RATE_AXIS = { domain: [0, 1], ticks: 5, tickFormat: wholePercent, grid: true };

/** In Node, call it within `forEveryWidth`, unless the chart is one of a `.pair`. */
export function draw(canvas: Canvas, description: string, options: Plot.PlotOptions): Html {
  const width = Math.max(canvas.width, NARROWEST);
  const axis = { labelAnchor: 'center', labelArrow: 'none' } as const;
  const chart = withPortableMath(() =>
    Plot.plot({
      document: canvas.document,
      width,
      height: 260,
      marginLeft: MARGINS.left,
      marginRight: MARGINS.right,
      marginBottom: MARGINS.bottom,
      marginTop: MARGINS.top,
      style: {
        fontSize: `${FONT_SIZE}px`,
        fontFamily: 'inherit',
        minWidth: `${Math.ceil((width * SMALLEST_TEXT) / FONT_SIZE)}px`,
      },
      ariaLabel: description,
      ...options,
      x: { ...axis, labelOffset: 36, ...options.x },
      y: { ...axis, ...options.y },
    }),
  );
  // Thousandths of a pixel would be a fifth of the page.
  for (const name of PLACING_ATTRIBUTES) {
    for (const shape of chart.querySelectorAll(`[${name}]`)) {
      shape.setAttribute(name, (shape.getAttribute(name) ?? '').replace(/(\.\d)\d+/g, '$1'));
    }
  }
  // Plot puts a link's target in the xlink namespace, where the page's selectors do not look.
  for (const link of chart.querySelectorAll('a')) {
    const target = link.getAttribute('href') ?? '';
    link.removeAttribute('href');
    link.setAttribute('href', target);
    // The selectors do the same for the keyboard, without a tab stop for every point.
    link.setAttribute('tabindex', '-1');
  }
  return html`<div class="scrolling chart"><div>${new Html(chart.outerHTML)}</div></div>`;
}

/** A line in the species' colour, over its interval. */
export function bandedLine(points: readonly BandPoint[], species: number, count: number): Plot.Markish[] {
  return bandedCurve(points, colourOf(species), dashesOf(species, count));
}

export function bandedCurve(points: readonly BandPoint[], stroke: string, dashes?: string): Plot.Markish[] {
  return [
    points.some(({ low, high }) => low != null && low !== high)
      ? Plot.areaY(points, { x: 'x', y1: 'low', y2: 'high', fill: stroke, fillOpacity: 0.2 })
      : null,
    Plot.lineY(points, { x: 'x', y: 'value', stroke, strokeWidth: 2, strokeDasharray: dashes }),
    points.length === 1 ? Plot.dot(points, { x: 'x', y: 'value', fill: stroke, r: 4 }) : null,
  ];
}

export type Place = readonly [x: number, y: number | null];

/** Dots as one broken line with round ends, which takes a quarter of the bytes of circles. */
export function plainDots(places: readonly Place[], options: Plot.LineOptions): Plot.Markish {
  return Plot.line(
    places.flatMap((place) => [place, [place[0], null]]),
    options,
  );
}

/** Short enough for an axis or a cell, such as 0.125, 57 or 12.5k. */
export function compact(value: number, digits = 6): string {
  const [divisor, suffix] =
    Math.abs(value) >= 1e6 ? [1e6, 'M'] : Math.abs(value) >= 1e4 ? [1e3, 'k'] : [1, ''];
  return `${Number((value / divisor).toPrecision(digits))}${suffix}`;
}

export function wholePercent(fraction: number): string {
  return `${Number((100 * fraction).toFixed(1))}%`;
}

/** For an axis of counts, where 2.5 makes no sense. */
export function wholeOnly(value: number): string {
  return Number.isInteger(value) ? String(value) : '';
}
