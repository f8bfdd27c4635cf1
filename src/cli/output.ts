import { once } from 'node:events';
import { join } from 'node:path';
import { visible } from '../input/words.js';

/** Results go to standard output. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** One a line. They may have users' names in them. */
export function printSentences(sentences: readonly string[]): void {
  for (const sentence of sentences) print(visible(sentence));
}

export function printFolder(folder: string): void {
  print(`Results are in ${folder}\nOpen ${join(folder, 'report.html')}`);
}

/** Everything else goes to standard error. */
export function note(text: string): void {
  process.stderr.write(`${text}\n`);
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
