import { InputError, type Place } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { linesOf, refuseUndecodable, type TextFile } from '../../input/text-file.js';
import { counted, grouped } from '../../input/words.js';
import { checkSize, type Drawing } from './drawing.js';
import { type Meanings, plainSymbols } from './legend.js';

const MOVING_AI_HEADER = /^(type \w+\n)?(height +\d+\nwidth|width +\d+\nheight) +\d+\nmap(?=\n|$)/i;
/** `; a remark`, `:: a remark`, `Title: …`, `date: …`, `Level 44` and `'A title'`. */
const NOTE =
  /^\s*(;|::|\p{Lu}\p{Ll}{2}[\p{L} -]*:|\p{L}{2}[\p{L} -]*:(\s|$)|(Level|LEVEL|Maze|Puzzle) #?\d|'.*\p{L}.*'$)/u;
/** In Sokoban's own format, any text may stand between the boards, whose rows have a wall at an end. */
const SOKOBAN_FILE = /\.(sok|xsb)$/i;
const SOKOBAN_ROW = /^[\s_-]*[#*]|[#*]$/;

/** A character a square. Blank lines and notes separate the boards. */
export function* textDrawings(file: TextFile, meanings: Meanings): Generator<Drawing> {
  const lines = linesOf(file);
  const isNote = noteFinder(file.name, lines, meanings);
  const start = lines.slice(0, 4).map((line) => line.slice(0, 100).trim());
  let first = MOVING_AI_HEADER.exec(start.join('\n'))?.[0].split('\n').length ?? 0;
  for (let index = first; index <= lines.length; index++) {
    if (index < lines.length && !isNote(index)) continue;
    if (index > first) yield drawingOf(lines.slice(first, index), meanings, file.name, first + 1);
    first = index + 1;
  }
}

/** To be asked of each line in turn. A line that has only the legend's own symbols is always a row. */
function noteFinder(name: string, lines: readonly string[], meanings: Meanings): (index: number) => boolean {
  const isSokoban = SOKOBAN_FILE.test(name) && meanings.lists('#');
  let commentEnd = -1;
  return (index) => {
    const line = lines[index].trimEnd();
    if (index > commentEnd && /^comment:$/i.test(line)) commentEnd = endOfComment(lines, index);
    if (line === '' || index <= commentEnd) return true;
    const start = line.slice(0, LIMITS.side);
    const looksLikeOne = NOTE.test(start) || (isSokoban && !SOKOBAN_ROW.test(start));
    return looksLikeOne && !symbolsIn(start, meanings).every((symbol) => meanings.lists(symbol));
  };
}

/** A `Comment:` line runs on to `Comment-End:`, if that comes before the next comment. */
function endOfComment(lines: readonly string[], start: number): number {
  for (let index = start + 1; index < lines.length && !/^comment:/i.test(lines[index]); index++) {
    if (/^comment[-_]end:/i.test(lines[index])) return index;
  }
  return start;
}

function drawingOf(lines: readonly string[], meanings: Meanings, file: string, firstLine: number): Drawing {
  const placeOfRow = (row: number): Place => ({ file, line: firstLine + row });
  checkSize({ rows: lines.length, columns: Math.min(lines[0].trimEnd().length, LIMITS.side) }, placeOfRow(0));
  const rows = lines.map((line, row) => rowOf(line.trimEnd(), meanings, placeOfRow(row)));
  const columns = Math.max(...rows.map(({ length }) => length));
  const isFilled = meanings.lists(' ');
  const uneven = isFilled ? -1 : rows.findIndex(({ length }) => length !== rows[0].length);
  return {
    rows: rows.length,
    columns,
    eachSymbol(visit) {
      for (const [row, symbols] of rows.entries()) {
        const length = isFilled ? columns : symbols.length;
        for (let column = 0; column < length; column++) visit(symbols[column] ?? ' ', row * columns + column);
      }
    },
    placeOf: (square) => ({ ...placeOfRow(Math.floor(square / columns)), column: (square % columns) + 1 }),
    fault:
      uneven < 0
        ? undefined
        : new InputError(
            `this row has ${counted(rows[uneven].length, 'square')} and the first has ${rows[0].length}`,
            {
              ...placeOfRow(uneven),
              hint: "Make every row as long as the others, or give the legend a space to fill short rows with: ' ': []",
            },
          ),
  };
}

function rowOf(line: string, meanings: Meanings, place: Place): string[] {
  if (line.includes('\0')) throw new InputError('is not a text file', { file: place.file });
  // No symbol takes more than a few code units, so this much of a line is enough to refuse it.
  const symbols = symbolsIn(line.slice(0, 8 * LIMITS.side), meanings);
  if (symbols.length > LIMITS.side) {
    const problem = `this row is past the limit of ${grouped(LIMITS.side)} squares`;
    throw new InputError(problem, { ...place, hint: 'Draw a smaller board, one line a row.' });
  }
  const undecodable = symbols.indexOf('\ufffd');
  if (undecodable >= 0) refuseUndecodable('\ufffd', { ...place, column: undecodable + 1 });
  if (!symbols.includes('\t') || meanings.lists('\t')) return symbols;
  throw new InputError('a tab has no known width', {
    ...place,
    column: symbols.indexOf('\t') + 1,
    hint: "Use spaces instead. If the tabs separate a spreadsheet's cells, end the file's name with .tsv.",
  });
}

/** A map pasted from a web page has no-break spaces. */
function symbolsIn(line: string, meanings: Meanings): string[] {
  return [...plainSymbols(meanings.lists('\u00a0') ? line : line.replaceAll('\u00a0', ' '))];
}
