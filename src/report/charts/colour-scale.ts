import { type Content, type Html, html } from '../html.js';
import { legendKey } from '../species-style.js';

/** A value above `even` is shaded in the one colour, and below it in the other. */
export interface ColourScale {
  readonly even: number;
  readonly above: string;
  readonly below: string;
  /** The values with the strongest shades. By default 0 and 1. */
  readonly ends?: readonly [number, number];
}

/** Dark enough to see, and light enough for text on it. */
const STRONGEST = 0.75;

export const UNKNOWN: ColourScale = { even: 0, above: 'var(--unknown)', below: 'none' };

/** A value's colour, and how strong it is. */
export function shadeOf(value: number | null, scale: ColourScale): { colour: string; opacity: number } {
  const { even, above, below, ends: [least, most] = [0, 1] } = scale;
  if (value === null || value === even) return { colour: below, opacity: 0 };
  const share = (value - even) / ((value > even ? most : least) - even);
  return { colour: value > even ? above : below, opacity: Number((STRONGEST * share).toFixed(2)) };
}

export function roundedPercent(share: number): string {
  return String(Math.round(100 * share));
}

export function scaleLegend(scale: ColourScale, labels: readonly [string, string], ...keys: Content[]): Html {
  const { even, above, below, ends: [least, most] = [0, 1] } = scale;
  const middle = (100 * (even - least)) / (most - least || 1);
  const ramp = `opacity: ${STRONGEST}; background: linear-gradient(to right, ${below}, var(--paper) ${middle}%, ${above})`;
  return html`<p class="legend"><span class="scale">${labels[0]}<span class="ramp" style="${ramp}"></span>${labels[1]}</span>${keys}</p>`;
}

/** For a heat map's cells that have no value. */
export function greyKey(meaning: string): Html {
  return legendKey(html`<path d="M0 .5h1" stroke="${UNKNOWN.above}" opacity="${STRONGEST}"/>`, meaning);
}

export function outlineKey(meaning: string): Html {
  return legendKey(
    html`<path d="M0 0h1v1h-1z" fill="none" stroke="currentColor" stroke-width=".25"/>`,
    meaning,
  );
}

/** A share as the shaded content of a table's cell. */
export function shadedCell(share: number, scale: ColourScale, title: string): Html {
  const { colour, opacity } = shadeOf(share, scale);
  return html`<span class="heat" style="--tint:${colour};--strength:${opacity}" title="${title}">${roundedPercent(share)}</span>`;
}
