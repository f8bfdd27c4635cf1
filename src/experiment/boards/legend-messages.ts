// What to say of a map whose symbols have no meaning yet.
import type { Legend } from '../../games/game.js';
import type { Unlisted } from '../../games/maps/drawing.js';
import { Meanings, meaningOf, namesIn, type Pieces } from '../../games/maps/legend.js';
import { textDrawings } from '../../games/maps/text.js';
import { InputError } from '../../input/input-error.js';
import { linesOf, type TextFile } from '../../input/text-file.js';
import { counted, grouped, listed, quoted, visible } from '../../input/words.js';

const MOST_SHOWN = 100;

export function notInLegend(unlisted: Unlisted, pieces: Pieces): InputError {
  const [[, place]] = unlisted;
  const symbols = inOrder(unlisted.keys());
  const notes =
    place.line && !/\.[ct]sv$/i.test(place.file ?? '') ? ' Start a line that is no row with `;`.' : '';
  return new InputError(`the legend does not list ${spelt(symbols)}`, {
    ...place,
    hint: `Give each ${choices(pieces)}, or add \`other: []\` to leave their squares empty.${notes}`,
  });
}

export function withoutLegend(unlisted: Unlisted, pieces: Pieces, usual: Iterable<string>): InputError {
  const [[, place]] = unlisted;
  return new InputError(`this map needs a legend, for ${spelt(inOrder(unlisted.keys()))}`, {
    ...place,
    hint: starter([...unlisted.keys(), ...usual], pieces),
  });
}

/** Where the game's own reader refused a file that may well be a map in other symbols, or a collection. */
export function textWithoutLegend(error: InputError, file: TextFile, pieces: Pieces): InputError {
  const isDarwinCase = pieces.hasFacings && /^\s*\d+\s*$|\d[ \t]\d/m.test(file.text.slice(0, 100));
  const survey = isDarwinCase ? undefined : surveyOf(file, Meanings.usual(pieces));
  if (!survey) return error;
  const { symbols, boards, hasNotes } = survey;
  const usual = Meanings.usual(pieces);
  const unlisted = new Map([...symbols].filter(([symbol]) => !usual.lists(symbol)));
  const hasOwnSymbols = [...unlisted.keys()].some((symbol) => symbol !== ' ');
  // A stray character may be just a slip.
  if (error.place.column && !hasNotes) {
    if (!hasOwnSymbols) return error;
    const hint = `${error.hint}\nA map in symbols of its own needs a legend. ${starter(symbols.keys(), pieces)}`;
    return new InputError(error.problem, { ...error.place, hint });
  }
  if (hasOwnSymbols) return withoutLegend(unlisted, pieces, symbols.keys());
  if (boards === 1 && !hasNotes && !pieces.hasFacings) return error;
  const what =
    boards > 1
      ? `${counted(boards, 'board')} with lines between them`
      : `a map${hasNotes ? ' with notes' : ''}`;
  return new InputError(`has ${what}, and such a file needs a legend`, {
    file: file.name,
    hint: starter(symbols.keys(), pieces),
  });
}

/** What a file would hold if it had a legend. Undefined if it would hold no board even so. */
function surveyOf(
  file: TextFile,
  usual: Meanings,
): { symbols: Unlisted; boards: number; hasNotes: boolean } | undefined {
  const symbols: Unlisted = new Map();
  let [boards, rows] = [0, 0];
  try {
    // With a wall, Sokoban's notes are known for what they are.
    for (const drawing of textDrawings(file, new Meanings(new Map([...usual.bySymbol, ['#', {}]])))) {
      boards++;
      rows += drawing.rows;
      drawing.eachSymbol(
        (symbol, square) => symbols.has(symbol) || symbols.set(symbol, drawing.placeOf(square)),
      );
      if (drawing.fault && !symbols.has(' ')) symbols.set(' ', drawing.fault.place);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return undefined;
  }
  const hasNotes = linesOf(file).filter((line) => line.trim() !== '').length > rows;
  return boards > 0 ? { symbols, boards, hasNotes } : undefined;
}

/** A legend to paste. The game's usual characters and its names have their meanings already. */
function starter(symbols: Iterable<string>, pieces: Pieces): string {
  const usual = Meanings.usual(pieces);
  const { species, terrain } = namesIn(pieces);
  const guess = (symbol: string): Legend[string] => {
    const contents = /^\d+$/.test(symbol) ? undefined : usual.bySymbol.get(symbol);
    if (contents) return meaningOf(contents, pieces);
    return [...species, ...terrain].find((name) => name.toLowerCase() === symbol.toLowerCase()) ?? [];
  };
  const all = inOrder(new Set(symbols));
  const entries = all.slice(0, MOST_SHOWN).map((symbol) => {
    const meaning = guess(symbol);
    return `${inYaml(symbol)}: ${typeof meaning === 'string' ? inYaml(meaning) : '[]'}`;
  });
  if (all.length > MOST_SHOWN) entries.push('other: []');
  return `Put this under \`board\`, and give each symbol ${choices(pieces)}:\n  legend: { ${entries.join(', ')} }`;
}

function choices(pieces: Pieces): string {
  const { species, terrain } = namesIn(pieces);
  return listed(
    [
      ...(species.length > 0 ? [`a species (${species.map(visible).join(', ')})`] : []),
      ...(terrain.length > 0 ? [`a terrain (${terrain.join(', ')})`] : []),
      ...(species.length > 0 && terrain.length > 0 ? ['a list of both'] : []),
      '[] for nothing',
    ],
    'or',
  );
}

/** Tiles by their numbers, and then the others as they came. */
function inOrder(symbols: Iterable<string>): string[] {
  const rank = (symbol: string): number => (/^-?\d+$/.test(symbol) ? Number(symbol) : Number.MAX_VALUE);
  return [...symbols].sort((a, b) => rank(a) - rank(b));
}

function spelt(symbols: readonly string[]): string {
  const shown = symbols.slice(0, MOST_SHOWN).map((symbol) => (symbol === ' ' ? 'a space' : quoted(symbol)));
  return listed(
    symbols.length > MOST_SHOWN ? [...shown, `${grouped(symbols.length - MOST_SHOWN)} more`] : shown,
    'and',
  );
}

function inYaml(text: string): string {
  return /^[a-z]\w+$/i.test(text) ? text : `'${visible(text.slice(0, 60)).replaceAll("'", "''")}'`;
}
