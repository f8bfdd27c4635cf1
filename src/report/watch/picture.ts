import type { Scenario } from '../../experiment/scenario.js';
import {
  type Board,
  countCreatures,
  facingOf,
  NORTH,
  type Size,
  speciesOf,
  squareOf,
} from '../../games/board.js';
import type { Frame, Game } from '../../games/game.js';
import { type Content, type Html, html } from '../html.js';
import { badge, colourOf, legendKey, shapeOf } from '../species-style.js';

/** An arrowhead from a square's centre, by direction. */
const NOSES = ['m0-.46l.2.42h-.4z', 'm.46 0l-.42.2v-.4z', 'm0 .46l.2-.42h-.4z', 'm-.46 0l.42.2v-.4z'];
/** Where an arrowhead would be a speck, the whole creature is a wedge. Each starts at its square's top left corner. */
const WEDGES = ['m0 1h1l-.5-1z', 'v1l1-.5z', 'h1l-.5 1z', 'm1 0v1l-1-.5z'];

const MOST_SMALL_SIDE = 25;
/** Past this, shapes cannot be told apart, and would take megabytes. */
const MOST_SHAPED_SIDE = 50;
const MOST_RULED_SIDE = 100;
const MOST_DRAWN_IN_A_SQUARE = 4;
const SHADES = 6;
/** style.css defines this many. */
const TERRAIN_COLOURS = 4;
const NOTHING = -1;

export function isLarge(size: Size): boolean {
  return sideOf(size) > MOST_SMALL_SIDE;
}

/** A few paths in all, so that thousands of creatures stay quick to draw. `layer` is the one that is shaded. */
export function picture({ game, species }: Scenario, { board, layers }: Frame, layer: number): Html {
  const { rows, columns } = board;
  const terrain = game.terrain.map((_, kind) => stripes(board, (at) => board.terrain?.[at] === kind + 1));
  return html`<svg class="board" viewBox="0 0 ${columns} ${rows}" style="--columns:${columns}" role="img" aria-label="The board">
<rect width="${columns}" height="${rows}" fill="var(--panel)"/>
${layers[layer] && shading(board, layers[layer])}
${terrain.map((outline, kind) => html`<path d="${outline}" stroke="${terrainColour(kind)}" shape-rendering="crispEdges"/>`)}
<path d="${grid(board)}" stroke="var(--rule)" stroke-width=".03"/>
${hasWedges(game, board) ? wedges(board, species.length) : creatures(board, species.length)}
${game.hasFacings && !isLarge(board) && noses(board)}</svg>`;
}

/** What the picture's marks mean, with each species' count. */
export function legend({ game, species }: Scenario, { board, layers }: Frame, layer: number): Html {
  const counts = new Int32Array(species.length);
  countCreatures(board, counts);
  const range = layers[layer] && rangeOf(layers[layer]);
  const entry = (index: number, text: Html): Html =>
    hasWedges(game, board)
      ? legendKey(html`<path d="M0 0${WEDGES[NORTH]}" fill="${colourOf(index)}"/>`, text)
      : badge(index, text);
  return html`${species.map(({ name }, index) => entry(index, html`${name} <b data-count>${counts[index]}</b>`))}
${game.terrain.map(({ name }, kind) => legendKey(html`<path d="M0 .5h1" stroke="${terrainColour(kind)}"/>`, name))}
${range && html`<span>${game.layers[layer]}: ${range.low} <span class="shades"></span> ${range.high}</span>`}`;
}

export function sharingKey(size: Size): Html {
  return sideOf(size) > MOST_SHAPED_SIDE
    ? legendKey(html`<circle cx=".5" cy=".5" r=".25" fill="var(--ink)"/>`, 'several on a square')
    : legendKey(
        html`<path d="M0 .2h.4M.6 .8h.4" stroke="var(--muted)" stroke-width=".4"/>`,
        'small marks share a square (up to four are drawn)',
      );
}

function creatures(board: Board, species: number): Content {
  const occupants = occupantsOf(board);
  const outlines = (outline: (species: number) => string): string[] =>
    Array.from({ length: species }, (_, index) => outline(index));
  if (sideOf(board) > MOST_SHAPED_SIDE) {
    const shown = new Int8Array(board.rows * board.columns).fill(NOTHING);
    for (const [square, [first]] of occupants) shown[square] = first;
    const shared = [...occupants].filter(([, all]) => all.length > 1);
    const dots = shared.map(([square]) => `${moveTo(board, square, 0.5)}h0`).join('');
    return [
      outlines((index) => stripes(board, (square) => shown[square] === index)).map(
        (outline, index) => html`<path d="${outline}" stroke="${colourOf(index)}"/>`,
      ),
      html`<path d="${dots}" stroke="var(--ink)" stroke-width=".5" stroke-linecap="round"/>`,
    ];
  }
  const shapes = outlines(shapeOf);
  const [alone, together] = [outlines(() => ''), outlines(() => '')];
  for (const [square, all] of occupants) {
    if (all.length === 1) alone[all[0]] += moveTo(board, square, 0.5) + shapes[all[0]];
    else for (const [index, place] of quarters(board, square, all)) together[index] += place + shapes[index];
  }
  return [filled(alone), html`<g transform="scale(.5)">${filled(together)}</g>`];
}

/** Where those who share a square go, on a grid twice as fine. One of each species comes first, so none is hidden. */
function quarters({ columns }: Size, square: number, all: readonly number[]): [number, string][] {
  const [left, top] = [2 * (square % columns) + 0.5, 2 * Math.floor(square / columns) + 0.5];
  const places = [`M${left} ${top}`, `M${left + 1} ${top + 1}`, `M${left + 1} ${top}`, `M${left} ${top + 1}`];
  const others = all.filter((species, index) => all[index - 1] === species);
  return [...new Set(all), ...others]
    .slice(0, MOST_DRAWN_IN_A_SQUARE)
    .map((species, index) => [species, places[index]]);
}

function occupantsOf({ creatures: all }: Board): Map<number, number[]> {
  const occupants = new Map<number, number[]>();
  for (const creature of all) {
    const [square, species] = [squareOf(creature), speciesOf(creature)];
    if (!occupants.get(square)?.push(species)) occupants.set(square, [species]);
  }
  return occupants;
}

function hasWedges({ hasFacings }: Game, size: Size): boolean {
  return hasFacings && isLarge(size);
}

function wedges(board: Board, species: number): Content {
  const outlines = new Array<string>(species).fill('');
  for (const creature of board.creatures) {
    outlines[speciesOf(creature)] += moveTo(board, squareOf(creature), 0) + WEDGES[facingOf(creature)];
  }
  return filled(outlines);
}

function noses(board: Board): Html {
  const each = Array.from(board.creatures, (one) => moveTo(board, squareOf(one), 0.5) + NOSES[facingOf(one)]);
  return html`<path d="${each.join('')}" fill="var(--ink)" stroke="var(--paper)" stroke-width=".05"/>`;
}

function filled(outlines: readonly string[]): Content {
  return outlines.map(
    (outline, species) => outline && html`<path d="${outline}" fill="${colourOf(species)}"/>`,
  );
}

/** From the frame's least finite value, which is left clear, to its greatest. */
function shading(size: Size, values: ArrayLike<number>): Content {
  const { low, high } = rangeOf(values);
  const shades = Array.from(values, (value) =>
    Math.min(Math.round((SHADES * (value - low)) / (high - low)), SHADES),
  );
  return Array.from({ length: SHADES }, (_, index) => {
    const outline = stripes(size, (square) => shades[square] === index + 1);
    return html`<path d="${outline}" stroke="var(--layer)" opacity="${((index + 1) / SHADES).toFixed(2)}" shape-rendering="crispEdges"/>`;
  });
}

function rangeOf(values: ArrayLike<number>): { low: number; high: number } {
  const sorted = Float64Array.from(values).filter(Number.isFinite).sort();
  return { low: sorted[0] ?? 0, high: sorted[sorted.length - 1] ?? 0 };
}

/** Covers the chosen squares with lines one square wide, which take a few bytes for a whole stretch of a row. */
function stripes({ rows, columns }: Size, isChosen: (square: number) => boolean): string {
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

function grid(size: Size): string {
  if (sideOf(size) > MOST_RULED_SIDE) return '';
  const lines = (count: number, line: (at: number) => string): string =>
    Array.from({ length: count + 1 }, (_, at) => line(at)).join('');
  return (
    lines(size.rows, (at) => `M0 ${at}h${size.columns}`) +
    lines(size.columns, (at) => `M${at} 0v${size.rows}`)
  );
}

function moveTo({ columns }: Size, square: number, inset: number): string {
  return `M${(square % columns) + inset} ${Math.floor(square / columns) + inset}`;
}

function sideOf({ rows, columns }: Size): number {
  return Math.max(rows, columns);
}

function terrainColour(kind: number): string {
  return `var(--terrain-${kind % TERRAIN_COLOURS})`;
}
