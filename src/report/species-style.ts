import type { Experiment } from '../experiment/experiment.js';
import type { FigureName } from '../experiment/spec.js';
import { LIMITS } from '../input/limits.js';
import { portableMath } from '../wasm/portable-math.js';
import { type Content, type Html, html } from './html.js';
import { coloursFor } from './palette.js';

/** One more than there can be species, for a figure of the whole game. */
const COLOURS = LIMITS.species + 1;

/** Corners, how far in every second one lies, and the turn of the first from straight up. */
const SHAPES: readonly (readonly [corners: number, inset: number, turn: number])[] = [
  [16, 1, 0], // circle
  [4, 1, 1 / 8], // square
  [4, 1, 0], // diamond
  [10, 0.55, 0], // star
  [8, 0.42, 1 / 8], // cross
  [3, 1, 0], // triangle
  [3, 1, 1 / 2], // triangle, point down
];

const DASHES = [undefined, '7 3', '2 3', '9 3 2 3'];

export const NEUTRAL = 'var(--muted)';

/** A style that gives `colourOf` its meaning, within an element that is about these species. */
export function speciesColours(species: readonly { name: string }[], count = COLOURS): string {
  const names = species.map(({ name }) => name);
  return coloursFor(names, count)
    .map((colour, index) => `--species-${index}:var(--${colour})`)
    .join(';');
}

export function colourOf(species: number): string {
  return `var(--species-${species % COLOURS})`;
}

/** Its species' colour or, for a figure of the game, one that no species has. */
export function colourOfFigure({ species }: Experiment, figure: FigureName): string {
  const owner = species.findIndex(({ name }) => name === figure.species);
  return colourOf(owner < 0 ? species.length : owner);
}

/** With many species, lines differ in their dashes too. */
export function dashesOf(species: number, count: number): string | undefined {
  return count > 4 ? DASHES[species % DASHES.length] : undefined;
}

/** The species' shape within a square of side 1, as path commands from that square's centre. */
export function shapeOf(species: number): string {
  const [corners, inset, turn] = SHAPES[species % SHAPES.length];
  const reach = corners > 10 ? 0.42 : 0.5;
  let [x, y] = [0, 0];
  const steps = Array.from({ length: corners }, (_, corner) => {
    const angle = 2 * Math.PI * (turn + corner / corners);
    const radius = reach * (corner % 2 ? inset : 1);
    const [dx, dy] = [radius * portableMath().sin(angle) - x, -radius * portableMath().cos(angle) - y].map(
      (step) => Math.round(100 * step) / 100,
    );
    [x, y] = [x + dx, y + dy];
    return `${dx} ${dy}`;
  });
  return `m${steps[0]}l${steps.slice(1).join(' ')}z`;
}

/** A species' name after its shape, in its colour. */
export function badge(species: number, name: Content): Html {
  return legendKey(html`<path d="M.5 .5${shapeOf(species)}" fill="${colourOf(species)}"/>`, name);
}

export function legendKey(mark: Html, name: Content): Html {
  return html`<span class="badge"><svg viewBox="0 0 1 1" aria-hidden="true">${mark}</svg>${name}</span>`;
}

export function lineKey(colour: string, dashes: string | undefined, name: Content): Html {
  return html`<span class="badge"><svg class="line" viewBox="0 0 24 8" aria-hidden="true"><path d="M0 4H24" stroke="${colour}" stroke-width="2.5" stroke-dasharray="${dashes ?? 'none'}"/></svg>${name}</span>`;
}

export function lineLegend(names: readonly string[], ...more: Content[]): Html {
  const keys = names.map((name, species) =>
    lineKey(colourOf(species), dashesOf(species, names.length), name),
  );
  return html`<p class="legend">${keys}${more}</p>`;
}
