import { type Html, html } from '../html.js';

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

export function scaleLegend(scale: ColourScale, labels: readonly [string, string]): Html {
  const { even, above, below, ends: [least, most] = [0, 1] } = scale;
  const middle = (100 * (even - least)) / (most - least || 1);
  const ramp = `opacity: ${STRONGEST}; background: linear-gradient(to right, ${below}, var(--paper) ${middle}%, ${above})`;
  return html`<p class="legend"><span class="scale">${labels[0]}<span class="ramp" style="${ramp}"></span>${labels[1]}</span></p>`;
}

/** A share as the shaded content of a table's cell. */
export function shadedCell(share: number, scale: ColourScale, title: string): Html {
  const { colour, opacity } = shadeOf(share, scale);
  return html`<span class="heat" style="--tint:${colour};--strength:${opacity}" title="${title}">${roundedPercent(share)}</span>`;
}
