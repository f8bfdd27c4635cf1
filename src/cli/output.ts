import { once } from 'node:events';

/** Results go to standard output. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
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
