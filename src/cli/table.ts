import stringWidth from 'string-width';
import { grouped, visible } from '../input/words.js';
import type { Estimate } from '../stats/intervals.js';
import type { Kind } from '../stats/measures.js';
import { roundly, withInterval } from '../wording/numbers.js';
import { columnsOf, rowLimit, wrapped } from './screen.js';

/** The first row is the heading. */
export type Rows = readonly (readonly (string | number | boolean)[])[];

const GAP = '  ';
/** Text is not wrapped into a column narrower than this. */
const NARROWEST_TEXT = 20;
const ROWS_ON_SCREEN = 12;

interface Column {
  readonly cells: readonly string[];
  readonly isFigures: boolean;
  readonly widest: number;
  readonly narrowest: number;
}

/**
 * A column of figures is aligned to the right. To fit a terminal, headings and long texts are wrapped. Columns that
 * still do not fit go in further tables, each of which starts with the first column again.
 */
export function table(rows: Rows): string {
  return tableWithin(columnsOf(), rows);
}

/** Whether the terminal has room for it as it is, with nothing wrapped. */
export function fits(rows: Rows): boolean {
  return columnsOf() === Infinity || widestOf(layOut(columnsIn(rows), Infinity)) <= columnsOf();
}

/** Whether the terminal has too little room for one table, however it is wrapped. */
export function isSplit(rows: Rows): boolean {
  return columnsOf() < Infinity && leastWidth(columnsIn(rows)) > columnsOf();
}

/** A terminal is short of room, so it gets only the digits that the interval supports. */
export function figureCell(kind: Kind, estimate: Estimate): string {
  return columnsOf() < Infinity && estimate.value !== null
    ? roundly(kind, estimate)
    : withInterval(kind, estimate);
}

export function tableWithin(width: number, rows: Rows): string {
  const [first, ...others] = columnsIn(rows);
  const parts = [[first]];
  for (const column of others) {
    const part = parts[parts.length - 1];
    if (part.length === 1 || leastWidth([...part, column]) <= width) part.push(column);
    else parts.push([first, column]);
  }
  return parts.map((columns) => layOut(columns, width).join('\n')).join('\n\n');
}

/** In a terminal, only the first rows, and then where the rest are: `whole` is such as "in standings.csv". */
export function shortTable(rows: Rows, whole: string, onScreen = ROWS_ON_SCREEN): string {
  const hidden = rows.length - 1 - rowLimit(onScreen);
  // The last line would take the place of a single row.
  return hidden > 1 ? `${table(rows.slice(0, -hidden))}\nand ${grouped(hidden)} more, ${whole}` : table(rows);
}

/** The text of each row, for printing other things between them. */
export function tableRows(rows: Rows): string[] {
  return layOut(columnsIn(rows), columnsOf());
}

function columnsIn(rows: Rows): Column[] {
  return rows[0].map((_, index) => {
    const cells = rows.map((row) => visible(String(row[index])));
    const [heading, ...body] = cells;
    const bodyWidth = widestOf(body);
    const hasWords = body.some((cell) => /\p{L}{3}/u.test(cell));
    const isProse = hasWords && (index === 0 || bodyWidth > NARROWEST_TEXT);
    const isFigures = !isProse && body.every((cell) => /^([-+<> ]*\d|-?$)/.test(cell));
    const isWrapped = index > 0 && isProse;
    const narrowest = Math.max(
      widestOf(withBreaks(heading).split(' ')),
      isWrapped ? Math.max(NARROWEST_TEXT, widestOf(body.flatMap((cell) => cell.split(' ')))) : bodyWidth,
    );
    return { cells, isFigures, widest: Math.max(bodyWidth, widthOf(heading)), narrowest };
  });
}

function layOut(columns: readonly Column[], width: number): string[] {
  const room = widthsFor(columns, width);
  const broken = columns.map(({ cells }, index) =>
    cells.map((cell, row) => linesOf(cell, room[index], row === 0)),
  );
  const widths = broken.map((cells) => widestOf(cells.flat()));
  return columns[0].cells.map((_, row) => {
    const cells = broken.map((column) => column[row]);
    const height = Math.max(...cells.map(({ length }) => length));
    const lineAt = (line: number): string[] =>
      cells.map((lines, index) => {
        // A heading sits on its column, and other cells hang from the top.
        const text = lines[row === 0 ? line - height + lines.length : line] ?? '';
        const padding = ' '.repeat(widths[index] - widthOf(text));
        return columns[index].isFigures ? padding + text : text + padding;
      });
    return Array.from({ length: height }, (_, line) => lineAt(line).join(GAP).trimEnd()).join('\n');
  });
}

/** Spare room is shared evenly, and what a column does not need goes to the others. */
function widthsFor(columns: readonly Column[], width: number): number[] {
  const need = ({ widest, narrowest }: Column): number => widest - narrowest;
  const extras = new Map<Column, number>();
  let spare = Math.max(0, width - leastWidth(columns));
  for (const column of columns.toSorted((a, b) => need(a) - need(b))) {
    const extra = Math.min(need(column), Math.floor(spare / (columns.length - extras.size)));
    extras.set(column, extra);
    spare -= extra;
  }
  return columns.map((column) => column.narrowest + (extras.get(column) ?? 0));
}

function linesOf(cell: string, width: number, isHeading: boolean): string[] {
  if (widthOf(cell) <= width) return [cell];
  if (!isHeading || cell.includes(' ')) return wrapped(cell, width).split('\n');
  // One column wider, for the space that is taken out again.
  return wrapped(withBreaks(cell), width + 1)
    .replaceAll(' ', '')
    .split('\n');
}

/** A heading that is a key may break after its dots and underscores. */
function withBreaks(heading: string): string {
  return heading.includes(' ') ? heading : heading.replace(/(?<=[._])(?=[a-z])/gi, ' ');
}

function leastWidth(columns: readonly Column[]): number {
  return columns.reduce((sum, { narrowest }) => sum + GAP.length + narrowest, -GAP.length);
}

function widestOf(texts: readonly string[]): number {
  return texts.reduce((widest, text) => Math.max(widest, widthOf(text)), 0);
}

/** The library is slow on anything but ASCII, and every interval has a dash. */
function widthOf(text: string): number {
  return stringWidth(text.replaceAll('–', '-'));
}
