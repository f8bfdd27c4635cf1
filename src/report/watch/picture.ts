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
import { ground, stripes, terrainKeys } from '../charts/ground.js';
import { type Content, type Html, html } from '../html.js';
import { badge, colourOf, legendKey, shapeOf } from '../species-style.js';
import { type Abbreviations, labelKeys, labelMark } from './labels.js';
import { layerKey, layerShading } from './layer-scale.js';
import type { Timeline } from './timeline.js';

/** An arrowhead from a square's centre, by direction. */
const NOSES = ['m0-.46l.2.42h-.4z', 'm.46 0l-.42.2v-.4z', 'm0 .46l.2-.42h-.4z', 'm-.46 0l.42.2v-.4z'];
/** Where an arrowhead would be a speck, the whole creature is a wedge. Each starts at its square's top left corner. */
const WEDGES = ['m0 1h1l-.5-1z', 'v1l1-.5z', 'h1l-.5 1z', 'm1 0v1l-1-.5z'];

const MOST_SMALL_SIDE = 25;
/** Past this, shapes cannot be told apart, and would take megabytes. */
const MOST_SHAPED_SIDE = 50;
const MOST_RULED_SIDE = 100;
const MOST_LABELS = 5000;
/** Where those who share a square go, from its top left corner. */
const QUARTERS = [
  [0.25, 0.25],
  [0.75, 0.75],
  [0.75, 0.25],
  [0.25, 0.75],
];
const NOTHING = -1;

export function isLarge(size: Size): boolean {
  return sideOf(size) > MOST_SMALL_SIDE;
}

/** A few paths in all, so that thousands of creatures stay quick to draw. `layer` is the one that is shaded. */
export function picture({ game, species }: Scenario, timeline: Timeline, frame: Frame, layer: number): Html {
  const { board, layers } = frame;
  const { rows, columns } = board;
  return html`<svg class="board" viewBox="0 0 ${columns} ${rows}" style="--columns:${columns}" role="img" aria-label="The board">
${ground(board, layers[layer] && layerShading(layers[layer], timeline.layerScales[layer]))}
<path d="${grid(board)}" stroke="var(--rule)" stroke-width=".03"/>
${hasWedges(game, board) ? wedges(board, species.length) : creatures(board, species.length)}
${game.hasFacings && !isLarge(board) && noses(board)}${labels(frame, timeline.abbreviations)}</svg>`;
}

/** What the picture's marks mean, with each species' count. */
export function legend({ game, species }: Scenario, timeline: Timeline, frame: Frame, layer: number): Html {
  const { board } = frame;
  const counts = new Int32Array(species.length);
  countCreatures(board, counts);
  const scale = timeline.layerScales[layer];
  const entry = (index: number, text: Html): Html =>
    hasWedges(game, board)
      ? legendKey(html`<path d="M0 0${WEDGES[NORTH]}" fill="${colourOf(index)}"/>`, text)
      : badge(index, text);
  return html`${species.map(({ name }, index) => entry(index, html`${name} <b data-count>${counts[index]}</b>`))}
${labelKeys(frame, timeline.labels, timeline.abbreviations)}${terrainKeys(game.terrain)}${scale && layerKey(game.layers[layer], scale)}`;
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
  const outlines = (outline: (species: number) => string): string[] =>
    Array.from({ length: species }, (_, index) => outline(index));
  if (sideOf(board) > MOST_SHAPED_SIDE) {
    const occupants = occupantsOf(board);
    const shown = new Int8Array(board.rows * board.columns).fill(NOTHING);
    for (const [square, [first]] of occupants) shown[square] = speciesOf(board.creatures[first]);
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
  for (const { index, x, y, size } of placesOn(board)) {
    const own = speciesOf(board.creatures[index]);
    (size === 1 ? alone : together)[own] += `M${x / size} ${y / size}${shapes[own]}`;
  }
  return [filled(alone), html`<g transform="scale(.5)">${filled(together)}</g>`];
}

/** On a board too large for shapes, they show only when it is zoomed in. */
function labels({ board, labels: all }: Frame, abbreviations: Abbreviations): Content {
  if (!all || all.length > MOST_LABELS) return false;
  const marks = placesOn(board).map(({ index, x, y, size }) => {
    const short = abbreviations.get(all[index]);
    return short !== undefined && labelMark(short, x, y, size);
  });
  return html`<g class="labels${sideOf(board) > MOST_SHAPED_SIDE && ' tiny'}" transform="scale(.1)">${marks}</g>`;
}

/** The centre and the width of each creature that is drawn. In a shared square one of each species comes first, so none is hidden. */
function placesOn(board: Board): { index: number; x: number; y: number; size: number }[] {
  const speciesAt = (index: number): number => speciesOf(board.creatures[index]);
  return [...occupantsOf(board)].flatMap(([square, all]) => {
    const [left, top] = [square % board.columns, Math.floor(square / board.columns)];
    if (all.length === 1) return { index: all[0], x: left + 0.5, y: top + 0.5, size: 1 };
    const firsts = all.filter((index, at) => at === 0 || speciesAt(all[at - 1]) !== speciesAt(index));
    return [...new Set([...firsts, ...all])]
      .slice(0, QUARTERS.length)
      .map((index, at) => ({ index, x: left + QUARTERS[at][0], y: top + QUARTERS[at][1], size: 0.5 }));
  });
}

/** By square: the indexes of its creatures. */
function occupantsOf({ creatures: all }: Board): Map<number, number[]> {
  const occupants = new Map<number, number[]>();
  all.forEach((creature, index) => {
    if (!occupants.get(squareOf(creature))?.push(index)) occupants.set(squareOf(creature), [index]);
  });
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
