import { parseHTML } from 'linkedom/worker';
import { type Content, Html, html } from '../html.js';
import type { Canvas } from './plot.js';

/** The page's column on a desktop and on a phone. */
const WIDE = 936;
const NARROW = 360;
/** Narrow enough to be read on a phone, where each of a pair has the whole width. */
const HALF = 432;

/** For a chart in a `.pair`. */
export function halfCanvas(): Canvas {
  return pageCanvas(HALF);
}

/** Draws a full-width chart ahead of time for a desktop and for a phone. The style sheet shows one of them. */
export function forEveryWidth(chartOn: (canvas: Canvas) => Content): Html {
  const [wide, narrow] = [WIDE, NARROW].map(
    (width) => html`${chartOn({ ...pageCanvas(width), isAhead: true })}`,
  );
  // A finger cannot hover, and tooltips are most of a large chart's bytes.
  const untitled = new Html(narrow.markup.replace(/<title>[^<]*<\/title>/g, ''));
  return html`<div class="for-wide">${wide}</div><div class="for-narrow">${untitled}</div>`;
}

/** What charts are drawn on ahead of time, so that the first view needs no script. */
export function pageCanvas(width: number): Canvas {
  return { document: parseHTML('<!doctype html><html><body></body></html>').document, width };
}
