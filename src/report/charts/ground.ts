// What lies under the creatures: a board's terrain, and a number on each square as a shade. The player and the maps share it.
import type { Board, Size } from '../../games/board.js';
import type { Terrain } from '../../games/game.js';
import { type Content, type Html, html } from '../html.js';
import { legendKey } from '../species-style.js';

/** watch/style.css defines this many. */
const TERRAIN_COLOURS = 8;
/** Past the colours, a kind of terrain also has a line across its squares, a line down them, or both. */
const ACROSS = html`stroke-width=".16"`;
const DOWN = html`stroke-dasharray=".16 .84" stroke-dashoffset="-.42"`;
const PATTERNS = [[], [ACROSS], [DOWN], [ACROSS, DOWN]];
/** The middle of each square. */
const INSET = html`stroke-width=".6" stroke-dasharray=".6 .4" stroke-dashoffset="-.2"`;

export interface Shading {
  /** By square: from 0, which is clear, to `steps`. */
  readonly shades: ArrayLike<number>;
  readonly steps: number;
  readonly colour: string;
}

type Ground = Size & Pick<Board, 'terrain'>;

/** On terrain, a shade takes only the middle of the square, so that neither hides the other. */
export function ground(board: Ground, shading?: Shading): Html {
  const { rows, columns, terrain } = board;
  const kinds = [...new Set(terrain)].filter(Boolean).sort((a, b) => a - b);
  const onTerrain = (square: number): boolean => (terrain?.[square] ?? 0) > 0;
  const backing = shading && stripes(board, (square) => onTerrain(square) && shading.shades[square] > 0);
  return html`<rect width="${columns}" height="${rows}" fill="var(--panel)"/>
<g shape-rendering="crispEdges">${kinds.map((kind) =>
    terrainMark(
      kind - 1,
      stripes(board, (square) => terrain?.[square] === kind),
    ),
  )}
${shading && shaded(board, shading, (square) => !onTerrain(square))}</g>
${shading && backing && html`<g ${INSET}><path d="${backing}" stroke="var(--panel)"/>${shaded(board, shading, onTerrain)}</g>`}`;
}

export function terrainKeys(terrain: readonly Terrain[]): Content {
  return terrain.map(({ name }, kind) => legendKey(terrainMark(kind, 'M0 .5h1'), name));
}

/** A bar that runs from the faintest shade to the strongest. */
export function shadesKey(colour: string, isLowClear = true): Html {
  const faintest = isLowClear ? 0 : 0.15;
  const ramp = html`<path d="M0 .5h7" stroke="var(--panel)"/>${[0, 1, 2, 3, 4, 5, 6].map(
    (step) =>
      html`<path d="M${step} .5h1" stroke="${colour}" opacity="${(faintest + ((1 - faintest) * step) / 6).toFixed(2)}"/>`,
  )}`;
  return html`<svg class="shades" viewBox="0 0 7 1" preserveAspectRatio="none" shape-rendering="crispEdges" aria-hidden="true">${ramp}</svg>`;
}

/** Covers the chosen squares with lines one square wide, which take a few bytes for a whole stretch of a row. */
export function stripes({ rows, columns }: Size, isChosen: (square: number) => boolean): string {
  let outline = '';
  for (let row = 0; row < rows; row++) {
    let pen: number | undefined;
    for (let column = 0; column < columns; column++) {
      const from = column;
      while (column < columns && isChosen(row * columns + column)) column++;
      if (column === from) continue;
      outline += `${pen === undefined ? `M${from} ${row}.5` : `m${from - pen} 0`}h${column - from}`;
      pen = column;
    }
  }
  return outline;
}

function terrainMark(kind: number, outline: string): Html {
  const lines = PATTERNS[Math.floor(kind / TERRAIN_COLOURS) % PATTERNS.length].map(
    (pattern) => html`<path d="${outline}" stroke="var(--paper)" ${pattern}/>`,
  );
  return html`<path d="${outline}" stroke="var(--terrain-${kind % TERRAIN_COLOURS})"/>${lines}`;
}

function shaded(
  size: Size,
  { shades, steps, colour }: Shading,
  isIncluded: (square: number) => boolean,
): Content {
  return Array.from({ length: steps }, (_, index) => {
    const outline = stripes(size, (square) => shades[square] === index + 1 && isIncluded(square));
    return (
      outline && html`<path d="${outline}" stroke="${colour}" opacity="${((index + 1) / steps).toFixed(2)}"/>`
    );
  });
}
