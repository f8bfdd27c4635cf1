import { InputError, type Place } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { linesOf, type TextFile } from '../../input/text-file.js';
import { counted, grouped, listed, quoted } from '../../input/words.js';
import { type Board, creatureAt, describeSize, speciesOf, squareOf } from '../board.js';
import type { SpeciesEntry, Terrain } from '../game.js';

/** What the characters of a board stand for. A dot is an empty square. */
export interface Legend {
  readonly species: readonly SpeciesEntry[];
  readonly terrain: readonly Terrain[];
}

/** The board has the size that it shows. A species' letter may be in either case. */
export function readOwnBoard(file: TextFile, legend: Legend): Board {
  const { speciesBy, terrainBy } = meaningsOf(legend, file);
  const lines = linesOf(file).map((line) => line.trimEnd());
  const first = lines.findIndex((line) => line !== '');
  if (first < 0) throw new InputError('is empty', { file: file.name, line: 1, hint: describeLegend(legend) });
  const rows = lines.findLastIndex((line) => line !== '') + 1 - first;
  const columns = lengthOf(lines[first]);
  if (Math.max(rows, columns) > LIMITS.side) {
    const problem = `${describeSize({ rows, columns })} is past the limit of ${grouped(LIMITS.side)} squares a side`;
    throw new InputError(problem, { file: file.name, hint: 'Draw a smaller board, one line a row.' });
  }

  const creatures: number[] = [];
  const terrain = new Uint8Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    const place = { file: file.name, line: first + row + 1 };
    let column = 0;
    for (const character of lines[first + row]) {
      const square = row * columns + column++;
      const ground = terrainBy.get(character);
      const species = speciesBy.get(character);
      if (ground !== undefined) terrain[square] = ground;
      else if (species === undefined) throw strayCharacter(character, { ...place, column }, legend);
      else if (column <= columns) creatures.push(creatureAt(square, species));
    }
    if (column !== columns) {
      throw new InputError(`this row has ${counted(column, 'square')} and the first has ${columns}`, {
        ...place,
        hint: 'Make every row as long as the others, with a dot for an empty square.',
      });
    }
  }
  const board = { rows, columns, creatures: Int32Array.from(creatures) };
  return legend.terrain.length === 0 ? board : { ...board, terrain };
}

/** A creature hides the terrain under it, and all but one of those that share its square. */
export function writeOwnBoard(board: Board, { species, terrain }: Legend): string {
  const grounds = ['.', ...terrain.map(({ character }) => character)];
  const squares = Array.from(
    { length: board.rows * board.columns },
    (_, square) => grounds[board.terrain?.[square] ?? 0],
  );
  for (const creature of board.creatures) squares[squareOf(creature)] = species[speciesOf(creature)].letter;
  return squares
    .map((symbol, square) => ((square + 1) % board.columns === 0 ? `${symbol}\n` : symbol))
    .join('');
}

function meaningsOf(
  { species, terrain }: Legend,
  file: TextFile,
): Record<'speciesBy' | 'terrainBy', Map<string, number>> {
  const terrainBy = new Map(terrain.map(({ character }, index) => [character, index + 1])).set('.', 0);
  const speciesBy = new Map<string, number>();
  for (const [index, { name, letter }] of species.entries()) {
    const clash = terrain.find(({ character }) => character === letter);
    if (clash) {
      throw new InputError(`${quoted(letter)} would stand for both ${name} and ${clash.name}`, {
        file: file.name,
        hint: `Give ${name} another letter under \`letters\`.`,
      });
    }
    speciesBy.set(letter.toLowerCase(), index).set(letter.toUpperCase(), index);
  }
  return { speciesBy, terrainBy };
}

/** In characters, of which an emoji is one. */
function lengthOf(line: string): number {
  let length = 0;
  for (const _ of line) length++;
  return length;
}

function strayCharacter(character: string, place: Place, legend: Legend): InputError {
  const what = character === '\t' ? 'a tab' : /\s/.test(character) ? 'a space' : quoted(character);
  return new InputError(`${what} stands for nothing in this game`, {
    ...place,
    hint: describeLegend(legend),
  });
}

function describeLegend({ species, terrain }: Legend): string {
  const meanings = [
    ...species.map(({ name, letter }) => `${letter} for ${name}`),
    ...terrain.map(({ name, character }) => `${character} for ${name}`),
    'a dot for an empty square',
  ];
  return `Draw a board with ${listed(meanings, 'and')}.`;
}
