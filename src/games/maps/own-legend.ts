// A text file that starts with its own legend. It holds any board whole, and reads the same in any experiment.
import { InputError } from '../../input/input-error.js';
import type { TextFile } from '../../input/text-file.js';
import { type Board, speciesOf, squareOf } from '../board.js';
import type { Legend } from '../game.js';
import { boardOf, type Unlisted } from './drawing.js';
import { type Contents, isLegend, Meanings, meaningOf, type Pieces, plainSymbols } from './legend.js';
import { textDrawings } from './text.js';

const START = '; legend: ';
const FIRST_LINE = /^; legend: (\{ *".*)/;
/** Anything else could make a row pass for a note, or be trimmed by an editor. */
const WRITABLE = /^[^\s;:'\p{C}\p{M}]$/u;
/** Sokoban's programs take the second for a floor. */
const FOR_NOTHING = '.-_';
const FOR_THE_REST = '#~^=+*%&@$!?<>/|0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';
/** There are more ideographs from here on than pairs of a species and a terrain. */
const FIRST_IDEOGRAPH = 0x4e00;

export function ownMeaningsOf({ name, text }: TextFile, pieces: Pieces): Meanings | undefined {
  const [, json] = FIRST_LINE.exec(text) ?? [];
  if (!json) return undefined;
  const refuse = (problem: string): InputError => new InputError(problem, { file: name, line: 1 });
  const legend = parsed(json);
  if (!isLegend(legend)) throw refuse('this legend is not JSON such as {"#": "wall", ".": []}');
  return Meanings.of(legend, pieces, (_, problem) => refuse(problem));
}

/** The first board of a file, if it has its own legend. */
export function readWithOwnLegend(file: TextFile, pieces: Pieces): Board | undefined {
  const meanings = ownMeaningsOf(file, pieces);
  if (!meanings) return undefined;
  const [drawing] = textDrawings(file, meanings);
  const unlisted: Unlisted = new Map();
  const board = drawing && boardOf(drawing, meanings, unlisted);
  if (board && !drawing.fault && unlisted.size === 0) return board;
  throw new InputError('is not a board in the symbols of its first line', { file: file.name });
}

/** In the symbols of `preferred` as far as it has them, and otherwise in the usual ones. */
export function withOwnLegend(board: Board, pieces: Pieces, preferred: Legend = {}): string {
  const kinds = pieces.terrain.length + 1;
  const codeOf = ({ species = -1, terrain = -1 }: Contents): number => (species + 1) * kinds + terrain + 1;
  const codes = Uint16Array.from(board.terrain ?? new Uint8Array(board.rows * board.columns));
  for (const creature of board.creatures) codes[squareOf(creature)] += (speciesOf(creature) + 1) * kinds;

  const wanted = Meanings.of(preferred, pieces, (_, problem) => new InputError(problem));
  const taken = new Set(wanted.bySymbol.keys());
  const symbols = new Map<number, string>();
  const legend: Record<string, Legend[string]> = {};
  for (const code of [...new Set(codes)].sort((a, b) => a - b)) {
    const [species, terrain] = [Math.floor(code / kinds) - 1, (code % kinds) - 1];
    const own = [...wanted.bySymbol].find(([symbol, each]) => codeOf(each) === code && WRITABLE.test(symbol));
    const symbol = own?.[0] ?? firstFree(usualSymbols(species, terrain, pieces), taken);
    taken.add(symbol);
    symbols.set(code, symbol);
    legend[symbol] = meaningOf({ species, terrain }, pieces);
  }
  const rows = Array.from({ length: board.rows }, (_, row) =>
    Array.from(codes.subarray(row * board.columns, (row + 1) * board.columns), (code) =>
      symbols.get(code),
    ).join(''),
  );
  return `${START}${JSON.stringify(legend)}\n${rows.join('\n')}\n`;
}

function usualSymbols(species: number, terrain: number, pieces: Pieces): string {
  const letter = pieces.species[species]?.letter;
  if (terrain < 0) return letter ?? FOR_NOTHING;
  return letter?.toUpperCase() ?? pieces.terrain[terrain].character ?? '';
}

function firstFree(usual: string, taken: ReadonlySet<string>): string {
  const free = [...usual, ...FOR_THE_REST].find(
    (symbol) => WRITABLE.test(symbol) && symbol === plainSymbols(symbol) && !taken.has(symbol),
  );
  if (free) return free;
  let code = FIRST_IDEOGRAPH;
  while (taken.has(String.fromCodePoint(code))) code++;
  return String.fromCodePoint(code);
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
