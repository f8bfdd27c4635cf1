import { Console } from 'node:console';
import { writeSync } from 'node:fs';
import { Writable } from 'node:stream';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { thread } from './thread-status.js';

/** Takes a line that users' code has printed, and returns whether it wants more. */
export type Log = (line: string) => boolean;

const MOST_LINES = 20;
const LONGEST_LINE = 500;

/** A `console` for users' code. Where no line is wanted, a call is dropped before it is formatted, which would cost more than the game. */
export function loggingConsole(log: Log | undefined, isQuiet: () => boolean): Console {
  let isWanted = log !== undefined;
  const sink = new Writable({
    decodeStrings: false,
    write(text: string, _, done) {
      isWanted = text
        .replace(/\n$/, '')
        .split('\n')
        .every((line) => log?.(line));
      done();
    },
  });
  const methods = Object.entries(new Console(sink)).map(([name, method]) => [
    name,
    (...values: unknown[]) => (isWanted && !isQuiet() ? method(...values) : undefined),
  ]);
  return Object.fromEntries(methods);
}

const SHARED_COUNT = 'formicary: lines printed by code';

/** Call it before starting the threads whose lines are to be counted together. */
export function shareLineCount(): Int32Array {
  const count = new Int32Array(new SharedArrayBuffer(4));
  setEnvironmentData(SHARED_COUNT, count);
  return count;
}

/** Prints the first few lines of all threads. The standard output of their process is the command's standard error. */
export const printFirstLines: Log = (line) => {
  const printed = getEnvironmentData(SHARED_COUNT);
  const before = printed && !thread.isQuiet ? Atomics.add(printed as Int32Array, 0, 1) : Infinity;
  if (before < MOST_LINES) print(line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);
  if (before === MOST_LINES) print(`formicary: only the first ${MOST_LINES} lines from console are shown`);
  return before < MOST_LINES;
};

/** A worker's `process.stdout` would hold the line back until its batch ended, if it ever did. */
function print(line: string): void {
  try {
    writeSync(1, `${line}\n`);
  } catch {
    // A closed standard error is no fault of the game's.
  }
}
