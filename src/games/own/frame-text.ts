import { grouped, visible } from '../../input/words.js';
import { countCreatures, speciesOf, squareOf } from '../board.js';
import type { Frame, MadeChoice, SpeciesEntry } from '../game.js';
import type { Pieces } from '../maps/legend.js';
import { drawOwnBoard } from './board-file.js';

const MOST_CHOICES = 12;
const LONGEST_LABEL = 3;

/** It gives the counts, since creatures on one square hide each other. */
export function frameText(frame: Frame, pieces: Pieces): string {
  const { turn, board, choices = [] } = frame;
  const counts = new Int32Array(pieces.species.length);
  countCreatures(board, counts);
  const census = pieces.species.map(({ name }, index) => `${name} ${counts[index]}`).join(', ');
  const chosen = choices
    .slice(0, MOST_CHOICES)
    .map((choice) => `${describeChoice(choice, pieces.species)}\n`);
  if (choices.length > MOST_CHOICES)
    chosen.push(`and ${grouped(choices.length - MOST_CHOICES)} more choices\n`);
  return `TURN ${turn}${census && `: ${census}`}\n${chosen.join('')}${picture(frame, pieces)}\n`;
}

/** Such as "ants chose north (march)". */
export function describeChoice({ side, name, option }: MadeChoice, species: readonly SpeciesEntry[]): string {
  return visible(`${species[side].name} chose ${option}${name === undefined ? '' : ` (${name})`}`);
}

/** With labels, a creature is its species' letter and then the start of its label. */
function picture({ board, labels }: Frame, pieces: Pieces): string {
  const plain = drawOwnBoard(board, pieces);
  if (!labels) return plain;
  const cells = [...plain.replaceAll('\n', '')].map((symbol) => [symbol]);
  board.creatures.forEach((creature, index) => {
    const label = [...visible(labels[index])].slice(0, LONGEST_LABEL);
    cells[squareOf(creature)] = [pieces.species[speciesOf(creature)].letter, ...label];
  });
  const width = 1 + cells.reduce((most, { length }) => Math.max(most, length), 2);
  const ends = (square: number): boolean => (square + 1) % board.columns === 0;
  return cells
    .map((cell, square) => cell.join('') + (ends(square) ? '\n' : ' '.repeat(width - cell.length)))
    .join('');
}
