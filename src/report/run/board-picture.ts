import { type Board, facingOf, rowAndColumnOf, speciesOf } from '../../games/board.js';
import { type Html, html } from '../html.js';
import { colourOf, shapeOf } from '../looks.js';

/** An arrowhead from a square's centre, by direction. */
const NOSES = ['m0-.46l.2.42h-.4z', 'm.46 0l-.42.2v-.4z', 'm0 .46l.2-.42h-.4z', 'm-.46 0l.42.2v-.4z'];

/** On a large board an arrowhead would be a speck, so a line sticks out in front instead. */
const WHISKERS = ['v-1', 'h1', 'v1', 'h-1'];
export const MOST_SMALL_SIDE = 24;
const MOST_RULED_SIDE = 100;

/** One path for each species, so that thousands of creatures stay quick to draw. */
export function boardPicture(board: Board, species: number, showsFacings: boolean): Html {
  const { rows, columns } = board;
  const shapes = Array.from({ length: species }, (_, index) => shapeOf(index));
  const bodies = shapes.map(() => '');
  const isSmall = Math.max(rows, columns) <= MOST_SMALL_SIDE;
  let noses = '';
  for (const creature of board.creatures) {
    const { row, column } = rowAndColumnOf(creature, board);
    const centre = `M${column + 0.5} ${row + 0.5}`;
    bodies[speciesOf(creature)] += centre + shapes[speciesOf(creature)];
    if (showsFacings) noses += centre + (isSmall ? NOSES : WHISKERS)[facingOf(creature)];
  }
  const lines = (count: number, line: (at: number) => string): string =>
    Math.max(rows, columns) > MOST_RULED_SIDE
      ? ''
      : Array.from({ length: count + 1 }, (_, at) => line(at)).join('');
  const grid = lines(rows, (at) => `M0 ${at}h${columns}`) + lines(columns, (at) => `M${at} 0v${rows}`);
  return html`<svg class="board" viewBox="0 0 ${columns} ${rows}" role="img" aria-label="The board">
<rect width="${columns}" height="${rows}" fill="var(--panel)"/>
<path d="${grid}" stroke="var(--rule)" stroke-width=".03"/>
${!isSmall && html`<path d="${noses}" stroke="var(--ink)" stroke-width=".18"/>`}
${bodies.map((outline, index) => html`<path d="${outline}" fill="${colourOf(index)}"/>`)}
${isSmall && html`<path d="${noses}" fill="var(--ink)" stroke="var(--paper)" stroke-width=".05"/>`}</svg>`;
}
