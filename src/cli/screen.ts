// What is printed fits a terminal. A pipe or a file has no edges, so it gets whole lines and every row.
import wrapAnsi from 'wrap-ansi';

const USUAL_COLUMNS = 80;
/** A command runs to the end of its line, or of its backticks. It must stay on one line, to be pasted. */
const COMMAND = /\bformicary [a-z][^`]*/g;
/** Stands for a space at which a line may not break. */
const JOINT = '\u{e000}';

export function columnsOf(stream: NodeJS.WriteStream = process.stdout): number {
  return stream.isTTY ? stream.columns || USUAL_COLUMNS : Infinity;
}

/** How many rows of a long list to print. */
export function rowLimit(onScreen: number): number {
  return process.stdout.isTTY ? onScreen : Infinity;
}

/** Breaks long lines between words, and keeps their indent. */
export function wrapped(text: string, columns: number): string {
  if (columns === Infinity) return text;
  return text.replace(/^( *)(.+)$/gm, (line, indent: string, words: string) => {
    const joined = words.replace(COMMAND, (command) => command.replaceAll(' ', JOINT));
    const lines = wrapAnsi(joined, columns - indent.length);
    return lines.includes('\n') ? lines.replaceAll(JOINT, ' ').replace(/^/gm, indent) : line;
  });
}
