import type { Context, Script } from 'node:vm';
import { at, codeOf, InputError, type Place } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { grouped, visible } from '../../input/words.js';
import type { Code, Random, Setup } from '../game.js';
import { adviceFor, refuseEscapes } from './slips.js';
import { placeOf } from './source-map.js';

/** Setting a timeout starts a thread, so one timeout covers all the turns that begin within this time. */
const SLICE_MILLISECONDS = 100;
const LONGEST_TIMEOUT = 2 ** 32 - 1;

/** A user's code failed. The message gives their own file and line, where known, and the turn. */
export class CodeError extends Error {
  override readonly name = 'CodeError';

  constructor(
    readonly problem: string,
    readonly place: Place,
  ) {
    super(at(place, problem));
  }
}

/** Runs users' code with the run's chance as `Math.random` and a time limit, and throws what goes wrong as `CodeError`. */
export class Supervisor {
  /** What `Math.random` draws from. Set it as each run starts. */
  random: Random | undefined;
  /** What is being played, for messages: a turn's number, with 0 for the setup, or words such as "the measure x". */
  stage: number | string = 0;
  private readonly seconds: number;

  constructor(
    private readonly codes: readonly Code[],
    { turnSeconds = LIMITS.turnSeconds }: Pick<Setup, 'turnSeconds'> = {},
  ) {
    this.seconds = turnSeconds;
  }

  /** Gives `action` the time of one turn. A call costs about 0.1 ms, so play a batch with `repeat`. */
  run<Result>(action: () => Result): Result {
    try {
      return this.withGlobals(action);
    } catch (error) {
      throw this.explain(error);
    }
  }

  /** Calls `step` until it returns false, and gives each call the time of one turn. */
  repeat(step: () => boolean): void {
    const clock = performance;
    const playSlice = (): boolean => {
      const end = clock.now() + SLICE_MILLISECONDS;
      while (step()) if (clock.now() >= end) return true;
      return false;
    };
    while (this.run(playSlice));
  }

  private withGlobals<Result>(action: () => Result): Result {
    const outer = { supervisor: active, random: Math.random };
    const allowEscapes = refuseEscapes();
    active = this;
    Math.random = drawForActive;
    try {
      return callWithTimeout(
        action,
        Math.min(Math.ceil(this.seconds * 1000) + SLICE_MILLISECONDS, LONGEST_TIMEOUT),
      );
    } finally {
      active = outer.supervisor;
      Math.random = outer.random;
      allowEscapes();
    }
  }

  private explain(error: unknown): unknown {
    if (error instanceof CodeError || error instanceof InputError) return error;
    const { stage, codes } = this;
    const when = typeof stage === 'string' ? stage : stage === 0 ? 'the setup' : `turn ${grouped(stage)}`;
    const place = placeOf(error, codes) ?? { file: [...new Set(codes.map(({ file }) => file))].join(' or ') };
    switch (codeOf(error)) {
      case 'ERR_SCRIPT_EXECUTION_INTERRUPTED':
        // The signal was taken to stop the code, and the program's own handlers have yet to hear of it.
        process.emit('SIGINT', 'SIGINT');
        return new Error(`interrupted in ${when}`);
      case 'ERR_SCRIPT_EXECUTION_TIMEOUT':
        return new CodeError(`${when} did not end within ${this.seconds} s, and was stopped`, place);
      default:
        return new CodeError(`in ${when}: ${describeThrown(error)}`, place);
    }
  }
}

let active: Supervisor | undefined;

/** One function for all runs, since a module may keep it: `const { random } = Math`. */
function drawForActive(): number {
  if (!active?.random) throw new Error('Math.random was called outside a run');
  return active.random();
}

let trampoline: { script: Script; context: Context } | undefined;

/** Only a script can be given a timeout, so this one calls the action. */
function callWithTimeout<Result>(action: () => Result, timeout: number): Result {
  // Not imported, because the games are bundled into the report's page too, where no user's code runs.
  const vm = process.getBuiltinModule('node:vm');
  const { isMainThread } = process.getBuiltinModule('node:worker_threads');
  trampoline ??= { script: new vm.Script('action()'), context: vm.createContext() };
  trampoline.context.action = action;
  // A handler would not run until the code returned. Without one, Ctrl-C ends the process at once.
  const breakOnSigint = isMainThread && process.listenerCount('SIGINT') > 0;
  return trampoline.script.runInContext(trampoline.context, { timeout, breakOnSigint, displayErrors: false });
}

function describeThrown(thrown: unknown): string {
  const { inspect } = process.getBuiltinModule('node:util');
  if (!(thrown instanceof Error)) return `${visible(inspect(thrown, { breakLength: Infinity }))} was thrown`;
  const message = String(thrown.message).split('\n').map(visible).join('\n');
  const problem = thrown.name === 'Error' ? message : `${thrown.name}: ${message}`;
  const advice = adviceFor(problem);
  return advice ? `${problem}; ${advice}` : problem;
}
