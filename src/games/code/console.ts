const MOST_LINES = 20;
const LONGEST_LINE = 500;
const SHARED_COUNT = 'formicary: lines printed by code';

/** A `console` for users' code. It prints to standard error, and only the first few lines of all threads. */
export function limitedConsole(): Console {
  const { Console } = process.getBuiltinModule('node:console');
  const { Writable } = process.getBuiltinModule('node:stream');
  const printed = sharedCount();
  const sink = new Writable({
    decodeStrings: false,
    write(text: string, _, done) {
      for (const line of text.replace(/\n$/, '').split('\n', MOST_LINES + 1)) {
        const before = Atomics.add(printed, 0, 1);
        if (before < MOST_LINES) print(line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);
        if (before === MOST_LINES)
          print(`formicary: only the first ${MOST_LINES} lines from console are shown`);
      }
      done();
    },
  });
  // Past the limit a call is dropped before it is formatted, which would cost more than the game.
  const methods = Object.entries(new Console(sink)).map(([name, method]) => [
    name,
    (...values: unknown[]) => (Atomics.load(printed, 0) > MOST_LINES ? undefined : method(...values)),
  ]);
  return Object.fromEntries(methods);
}

/** Threads that start later inherit it. */
function sharedCount(): Int32Array {
  const { getEnvironmentData, setEnvironmentData } = process.getBuiltinModule('node:worker_threads');
  const count = getEnvironmentData(SHARED_COUNT) ?? new Int32Array(new SharedArrayBuffer(4));
  setEnvironmentData(SHARED_COUNT, count);
  return count as Int32Array;
}

/** A worker's `process.stderr` would hold the line back until its batch ended, if it ever did. */
function print(line: string): void {
  try {
    process.getBuiltinModule('node:fs').writeSync(2, `${line}\n`);
  } catch {
    // A closed standard error is no fault of the game's.
  }
}
