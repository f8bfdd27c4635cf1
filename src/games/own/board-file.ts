import { InputError, type Place } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { linesOf, type TextFile } from '../../input/text-file.js';
import { counted, grouped, listed, quoted } from '../../input/words.js';
import { type Board, creatureAt, describeSize, speciesOf, squareOf } from '../board.js';
import type { Legend, Terrain } from '../game.js';
import { Meanings, type Pieces } from '../maps/legend.js';
import { readWithOwnLegend, withOwnLegend } from '../maps/own-legend.js';

/** For terrain without a character. None is a letter or a digit, which a species could have. */
const SPARE_SYMBOLS = '#~^=+*%&@$!?<>/|-_:;()[]{}"\',`§¤°';

/** The board has the size that it shows. A species' letter may be in either case. */
export function readOwnBoard(file: TextFile, pieces: Pieces): Board {
  const whole = readWithOwnLegend(file, pieces);
  if (whole) return whole;
  refuseClashes(pieces, file);
  const { bySymbol } = Meanings.usual(pieces);
  const lines = linesOf(file).map((line) => line.trimEnd());
  const first = lines.findIndex((line) => line !== '');
  if (first < 0)
    throw new InputError('is empty', { file: file.name, line: 1, hint: describeCharacters(pieces) });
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
      const contents = bySymbol.get(character);
      if (!contents) throw strayCharacter(character, { ...place, column }, pieces);
      if (contents.terrain !== undefined) terrain[square] = 1 + contents.terrain;
      if (contents.species !== undefined && column <= columns)
        creatures.push(creatureAt(square, contents.species));
    }
    if (column !== columns) {
      throw new InputError(`this row has ${counted(column, 'square')} and the first has ${columns}`, {
        ...place,
        hint: 'Make every row as long as the others, with a dot for an empty square.',
      });
    }
  }
  const board = { rows, columns, creatures: Int32Array.from(creatures) };
  return pieces.terrain.length === 0 ? board : { ...board, terrain };
}

/** In the usual characters where they can hold all of it and no legend is in use, and otherwise with its own legend. */
export function writeOwnBoard(board: Board, pieces: Pieces, legend?: Legend): string {
  const { terrain = [], creatures } = board;
  const isPlain =
    !legend &&
    pieces.terrain.every(({ character }) => character) &&
    creatures.every((creature) => !terrain[squareOf(creature)]);
  return isPlain ? drawOwnBoard(board, pieces) : withOwnLegend(board, pieces, legend);
}

/** The terrain as frames show it. One without a character takes its symbol in the legend, or else a spare one. */
export function withCharacters(terrain: readonly Terrain[], legend: Legend = {}): Required<Terrain>[] {
  const spare = [...SPARE_SYMBOLS];
  const chosen = terrain.map(
    ({ name, character }) => character ?? spare.find((symbol) => String(legend[symbol]) === name),
  );
  const free = spare.filter((symbol) => !chosen.includes(symbol));
  return terrain.map(({ name }, kind) => ({ name, character: chosen[kind] ?? (free.shift() as string) }));
}

/** A creature hides the terrain under it, and all but one of those that share its square. */
export function drawOwnBoard(board: Board, { species, terrain }: Pieces): string {
  const grounds = ['.', ...withCharacters(terrain).map(({ character }) => character)];
  const squares = Array.from(
    { length: board.rows * board.columns },
    (_, square) => grounds[board.terrain?.[square] ?? 0],
  );
  for (const creature of board.creatures) squares[squareOf(creature)] = species[speciesOf(creature)].letter;
  return squares
    .map((symbol, square) => ((square + 1) % board.columns === 0 ? `${symbol}\n` : symbol))
    .join('');
}

function refuseClashes({ species, terrain }: Pieces, file: TextFile): void {
  for (const { name, letter } of species) {
    const clash = terrain.find(({ character }) => character === letter);
    if (!clash) continue;
    throw new InputError(`${quoted(letter)} would stand for both ${name} and ${clash.name}`, {
      file: file.name,
      hint: `Give ${name} another letter under \`letters\`.`,
    });
  }
}

/** In characters, of which an emoji is one. */
function lengthOf(line: string): number {
  let length = 0;
  for (const _ of line) length++;
  return length;
}

function strayCharacter(character: string, place: Place, pieces: Pieces): InputError {
  const what = character === '\t' ? 'a tab' : /\s/.test(character) ? 'a space' : quoted(character);
  return new InputError(`${what} stands for nothing in this game`, {
    ...place,
    hint: describeCharacters(pieces),
  });
}

function describeCharacters({ species, terrain }: Pieces): string {
  const meanings = [
    ...species.map(({ name, letter }) => `${letter} for ${name}`),
    ...terrain.flatMap(({ name, character }) => (character ? `${character} for ${name}` : [])),
    'a dot for an empty square',
  ];
  return `Draw a board with ${listed(meanings, 'and')}.`;
}
