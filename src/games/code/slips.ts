// Habits from ordinary programs that do not suit code which Formicary runs.

const TIMERS = ['setTimeout', 'setInterval', 'setImmediate'] as const;

const TIMER_REFUSALS = Object.fromEntries(
  TIMERS.map((name) => [
    name,
    refusal(name, 'a turn is over when its function returns, so count turns instead'),
  ]),
);
const refuseExit = refusal('process.exit', 'to end a run of your own game, call world.end()');

/**
 * Makes the calls that reach past the end of a turn throw, until the returned function is called.
 * An exit would end the command with no results and code 0, and a timer would fire after its run.
 */
export function refuseEscapes(): () => void {
  const { exit } = process;
  const timers = Object.fromEntries(TIMERS.map((name) => [name, globalThis[name]]));
  process.exit = refuseExit;
  Object.assign(globalThis, TIMER_REFUSALS);
  return () => {
    process.exit = exit;
    Object.assign(globalThis, timers);
  };
}

function refusal(name: string, advice: string): () => never {
  return () => {
    throw new Error(`${name} cannot be used here; ${advice}`);
  };
}

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    // The bundler writes `import.meta.url` in terms of `__filename`.
    /^ReferenceError: __(dirname|filename) is not defined/,
    'a module has no path of its own, since it is also run from results folders and on other machines, so import your data',
  ],
  [
    /^TypeError: Cannot read (properties of undefined \(reading '#|private member)/,
    'a method was called without its object, so write `(one) => world.remove(one)` and not just `world.remove`',
  ],
];

/** What to do about an error whose own words would not tell. */
export function adviceFor(problem: string): string | undefined {
  return ADVICE.find(([pattern]) => pattern.test(problem))?.[1];
}
