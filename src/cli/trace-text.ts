import type { GridPosition } from '../games/trace-events.js';
import { counted, grouped, visible } from '../input/words.js';
import type { QuotedLine, Trace, TracedTurn } from '../studies/trace.js';
import { columnsOf, wrapped } from './screen.js';
import { tableRows } from './table.js';

/** A loop of coin tosses can run thousands in a turn. */
const MOST_QUOTED_LINES = 24;

/** A row for each turn, and a sentence for each infection. */
export function* traceText(trace: Trace): Generator<string> {
  const { species, facing, turns, events } = trace;
  const heading = ['turn', 'species', 'square', 'facing', 'ahead', 'action', 'lines run'];
  const rows = tableRows([
    heading,
    ...events.flatMap((event) => (event.event === 'turn' ? [cellsOf(event)] : [])),
  ]).reverse();
  const say = (sentence: string): string => `${wrapped(visible(sentence), columnsOf())}\n`;
  yield say(`The creature at ${squareOf(trace)} starts as ${species}, facing ${facing}.`);
  for (const name of new Set([species, ...events.map((event) => event.species)]))
    yield say(source(trace, name));
  yield `\n${rows.pop()}\n`;
  for (const event of events) {
    yield event.event === 'turn'
      ? `${rows.pop()}\n`
      : say(`In turn ${event.turn} it is infected by ${event.species}, from ${squareOf(event.from)}.`);
  }
  yield `\n${say(`After ${counted(turns, 'turn')} the game ends, with the creature as ${events.at(-1)?.species ?? species}.`)}`;
}

function source({ files }: Trace, species: string): string {
  return Object.hasOwn(files, species)
    ? `For ${species}, [N] is line N of ${files[species]}.`
    : `For ${species}, the instructions are numbered from 0.`;
}

function cellsOf(turn: TracedTurn): (string | number)[] {
  const { species, facing, ahead, species_ahead, action, lines } = turn;
  const seen = species_ahead === null || species_ahead === species ? ahead : `${ahead} (${species_ahead})`;
  const quotes = lines.map(quote);
  const skipped = quotes.length - MOST_QUOTED_LINES;
  if (skipped > 1) quotes.splice(MOST_QUOTED_LINES / 2, skipped, `${grouped(skipped)} more`);
  return [turn.turn, species, squareOf(turn), facing, seen, action, quotes.join(' → ')];
}

function quote({ line, text }: QuotedLine): string {
  return line === null ? text : `[${line}] ${text}`;
}

function squareOf({ row, column }: GridPosition): string {
  return `${row},${column}`;
}
