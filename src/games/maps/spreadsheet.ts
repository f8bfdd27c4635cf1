import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { isUndecodable, refuseUndecodable, type TextFile } from '../../input/text-file.js';
import { grouped } from '../../input/words.js';
import { checkSize, type Drawing } from './drawing.js';
import { type Meanings, plainSymbols } from './legend.js';

const DELIMITERS = [',', ';', '\t'];
/** Excel takes this first line for the delimiter. */
const DELIMITER_LINE = /^"?sep=([,;\t])"?$/i;

/** A cell a square. An empty cell has no symbol, and spreadsheets leave out those that end a row. */
export function spreadsheetDrawing(file: TextFile, meanings: Meanings): Drawing {
  // Python's csv module ends its lines with \r\r\n on Windows.
  const lines = file.text.split(/\r{0,2}\n|\r/);
  const [, stated] = DELIMITER_LINE.exec(lines[0]) ?? [];
  const isBlank = (line: string): boolean => /^ *$/.test(line);
  const first = lines.findIndex((line, index) => !isBlank(line) && !(stated && index === 0));
  if (first < 0) throw new InputError('is empty', { file: file.name, line: 1 });
  const body = lines.slice(first, lines.findLastIndex((line) => !isBlank(line)) + 1);
  const delimiter = stated ?? delimiterOf(file.name, body.slice(0, LIMITS.side), meanings);
  refuseLarge(body, delimiter, file.name, first);

  const cells = cellsOf(body.join('\n'), delimiter, file.name, first);
  const size = { rows: cells.length, columns: Math.max(...cells.map(({ length }) => length)) };
  checkSize(size, { file: file.name });
  const blank = size.columns > 1 ? body.findIndex(isBlank) : -1;
  if (blank >= 0) {
    throw new InputError('a blank line could be a row of empty squares, or no row', {
      file: file.name,
      line: first + blank + 1,
      hint: `Delete it, or give it ${delimiter === '\t' ? 'a tab' : `a ${delimiter}`} to make it a row. A file holds one board.`,
    });
  }
  const placeOf: Drawing['placeOf'] = (square) => ({
    file: file.name,
    line: first + Math.floor(square / size.columns) + 1,
    column: (square % size.columns) + 1,
  });
  return {
    ...size,
    placeOf,
    eachSymbol(visit) {
      for (const [row, texts] of cells.entries()) {
        for (const [column, text] of texts.entries()) {
          const square = row * size.columns + column;
          const symbol = symbolIn(text, meanings);
          if (isUndecodable(symbol)) refuseUndecodable(symbol, placeOf(square));
          if (symbol !== '') visit(symbol, square);
        }
      }
    },
  };
}

/** A program that leaves cells empty may write the tile 395 as `395.0`. */
function symbolIn(cell: string, meanings: Meanings): string {
  if (cell === '' || meanings.lists(cell)) return cell;
  const symbol = plainSymbols(cell.trim());
  return meanings.lists(symbol) ? symbol : symbol.replace(/^(-?\d+)\.0+$/, '$1');
}

/** The commonest outside quotes, since a map has no header to tell by. One that is a symbol of the legend comes last. */
function delimiterOf(name: string, lines: readonly string[], meanings: Meanings): string {
  const sample = lines.join('\n').slice(0, 100_000);
  const unquoted = sample.replace(/"[^"\n]*"/g, '');
  if (/\.tsv$/i.test(name) && unquoted.includes('\t')) return '\t';
  const rank = (delimiter: string): number => {
    const count = unquoted.split(delimiter).length - 1;
    return meanings.lists(delimiter) ? count / (count + 1) : count;
  };
  return DELIMITERS.reduce((best, delimiter) => (rank(delimiter) > rank(best) ? delimiter : best));
}

/** Before any cell is made. A row may have twice as many delimiters as cells, since one in quotes is a symbol. */
function refuseLarge(lines: readonly string[], delimiter: string, file: string, skipped: number): void {
  const most = 2 * LIMITS.side;
  const index = lines.findIndex(
    (line, row) => row >= LIMITS.side || line.split(delimiter, most + 1).length > most,
  );
  if (index < 0) return;
  throw new InputError(`the board is past the limit of ${grouped(LIMITS.side)} squares a side`, {
    file,
    line: skipped + index + 1,
    hint: 'Draw a smaller board, or delete the unused rows and columns of the sheet.',
  });
}

function cellsOf(text: string, delimiter: string, file: string, skipped: number): string[][] {
  try {
    return parse(text, { delimiter, record_delimiter: '\n', relax_column_count: true, relax_quotes: true });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError('a cell opens a quote and never closes it', {
      file,
      line: skipped + Number(error.records) + 1,
      hint: 'Write a cell that holds only a quote as four of them: """"',
    });
  }
}
