import { once } from 'node:events';
import { join } from 'node:path';
import { messageOf } from '../input/input-error.js';
import { grouped, listed, visible } from '../input/words.js';
import { SPREADSHEET_ROWS, tooLongForSpreadsheets } from '../store/spreadsheet-limit.js';
import type { Wording } from '../wording/study.js';
import { columnsOf, wrapped } from './screen.js';

/** Results go to standard output. */
export function print(text: string): void {
  printUnwrapped(wrapped(text, columnsOf()));
}

/** For a board or a path. */
export function printUnwrapped(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** One a line. They may have users' names in them. */
export function printSentences(sentences: readonly string[]): void {
  for (const sentence of sentences) print(visible(sentence));
}

/** One object. A list's items get a line each, so that a long one is never a single string. */
export function printJson(answer: object): Promise<void> {
  return printAll(jsonPieces(answer));
}

function* jsonPieces(answer: object): Generator<string> {
  const entries = Object.entries(answer).filter(([, value]) => value !== undefined);
  for (const [index, [key, value]] of entries.entries()) {
    yield `${index === 0 ? '{' : ','}\n  ${JSON.stringify(key)}: `;
    if (!Array.isArray(value) || value.length === 0) yield JSON.stringify(value);
    else {
      for (const [at, item] of value.entries()) yield `${at === 0 ? '[' : ','}\n    ${JSON.stringify(item)}`;
      yield '\n  ]';
    }
  }
  yield '\n}\n';
}

/** How a study's answer reads in the terminal. `next` says what to do with it. */
interface Printout extends Wording {
  readonly table: string;
  readonly next?: string;
}

export async function printAnswer(
  answer: { folder: string },
  { table, sentences, notes, next }: Printout,
  asJson?: boolean,
): Promise<void> {
  if (asJson) return printJson({ ...answer, sentences, notes });
  printSentences(sentences);
  print(`\n${table}\n`);
  printSentences([notes.join(' '), '']);
  if (next) printUnwrapped(next);
  printFolder(answer.folder);
}

export function printFolder(folder: string): void {
  const long = tooLongForSpreadsheets(folder);
  if (long.length > 0) {
    const have = long.length > 1 ? 'have' : 'has';
    print(
      `${listed(long, 'and')} ${have} more rows than the ${grouped(SPREADSHEET_ROWS)} that a spreadsheet opens.`,
    );
  }
  printUnwrapped(`Results are in ${folder}\nOpen ${join(folder, 'report.html')}`);
}

/** Everything else goes to standard error. */
export function note(text: string): void {
  process.stderr.write(`${wrapped(text, columnsOf(process.stderr))}\n`);
}

export function noteError(error: unknown): void {
  note(`formicary: ${messageOf(error)}`);
  const { hint } = Object(error);
  if (hint) note(hint);
}

export function warn(message: string): void {
  note(`warning: ${message}`);
}

/** Makes the next piece only once the reader has taken the last. */
export async function printAll(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) {
    // main.ts deals with a failed write.
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
  }
}

/** Waits until the text has left, so that the two streams keep their order in one pipe. */
export function writeInOrder(stream: NodeJS.WriteStream, text: string): Promise<void> {
  return new Promise((resolve) => stream.write(text, () => resolve()));
}
