import { type Board, facingOf, rowAndColumnOf, speciesOf } from '../board.js';
import type { SpeciesEntry } from '../game.js';

/** In the order of `DIRECTIONS`. */
export const FACINGS = ['n', 'e', 's', 'w'] as const;
export type Facing = (typeof FACINGS)[number];

export function writeFrame(turn: number, rows: readonly string[]): string {
  const ruler = Array.from(rows[0], (_, column) => column % 10).join('');
  return `Turn = ${turn}.\n  ${ruler}\n${rows.map((squares, row) => `${row % 10} ${squares}\n`).join('')}`;
}

/** A file of one case, which prints every turn. */
export function writeCase(board: Board, species: readonly SpeciesEntry[], turns: number): string {
  const creatures = Array.from(board.creatures.toSorted(), (creature) => {
    const { row, column } = rowAndColumnOf(creature, board);
    return `${species[speciesOf(creature)].letter} ${row} ${column} ${FACINGS[facingOf(creature)]}\n`;
  });
  return `1\n\n${board.rows} ${board.columns}\n${creatures.length}\n${creatures.join('')}${turns} 1\n`;
}
