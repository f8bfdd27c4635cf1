import type { Frame } from '../../games/game.js';
import { type Shading, shadesKey } from '../charts/ground.js';
import { compact } from '../charts/plot.js';
import { type Html, html } from '../html.js';
import { legendKey } from '../species-style.js';

const STEPS = 7;
const COLOUR = 'var(--layer)';

/** A layer's least and greatest finite value over a whole game, so that a shade means the same in every frame. */
export interface LayerScale {
  readonly low: number;
  readonly high: number;
}

export function layerScalesOf(frames: readonly Frame[]): LayerScale[] {
  return frames[0].layers.map((_, layer) => {
    let [low, high] = [Infinity, -Infinity];
    for (const { layers } of frames) {
      for (let square = 0; square < layers[layer].length; square++) {
        const value = layers[layer][square];
        if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
      }
    }
    return low <= high ? { low, high } : { low: 0, high: 0 };
  });
}

/** A square is clear only if it is 0, and nothing in the game is less. */
export function layerShading(values: ArrayLike<number>, { low, high }: LayerScale): Shading {
  const shades = Array.from(values, (value) => {
    if (value === 0 && low === 0) return 0;
    if (value >= high) return STEPS;
    return Math.max(Math.round((STEPS * (value - low)) / (high - low)) || 0, 1);
  });
  return { shades, steps: STEPS, colour: COLOUR };
}

export function layerKey(name: string, { low, high }: LayerScale): Html {
  if (low < high)
    return html`<span>${name}: ${compact(low)} ${shadesKey(COLOUR, low === 0)} ${compact(high)}</span>`;
  return legendKey(
    html`<path d="M0 .5h1" stroke="${low === 0 ? 'var(--panel)' : COLOUR}"/>`,
    `${name}: ${compact(low)}`,
  );
}
