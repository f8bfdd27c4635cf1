import { inspect } from 'node:util';
import { promiseHooks } from 'node:v8';
import { compileFunction } from 'node:vm';
import seedrandom from 'seedrandom';
import { at, InputError, type Place } from '../../input/input-error.js';
import { quoted, visible } from '../../input/words.js';
import type { Code, Random, Stage, Supervisor } from '../game.js';
import { API } from './api.js';
import { type Log, loggingConsole } from './console.js';
import { EXPONENT_HELPERS } from './exponent-operator.js';
import { Globals } from './globals.js';
import { originsOf, placeOf, scriptName } from './source-map.js';
import { StandIns } from './stand-ins.js';
import { describeStage, thread } from './thread-status.js';

const TOP_LEVEL = 'the top-level code';
const SHARED_CLASSES = [API.Ant, API.Beetle, API.Creature];

/** An error may come from deep within a player, and must still show the user's line. */
const STACK_FRAMES = 40;

/** What to do about an error whose own words would not tell. */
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

type Script = (...scope: unknown[]) => void;

/** By bundle. A queue's worker may live through any number of experiments. */
const scripts = new Map<string, Script>();
const MOST_SCRIPTS = 64;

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

/**
 * Has a copy of its own of each module that it loads, and runs them cut off from the world outside and from every
 * other copy. It throws what goes wrong as `CodeError`.
 */
export class ModuleSupervisor implements Supervisor {
  random: Random | undefined;
  isQuiet = false;
  private stage: Stage = 0;
  private afterTurn: number | undefined;
  private isRunning = false;
  /** A refusal stands even if the code catches it, since it would then play on with a fallback. */
  private refusal: Error | undefined;
  private readonly codes: Code[] = [];
  private readonly exports = new Map<string, unknown>();
  private readonly outside = new StandIns({
    random: () => (this.random ?? this.refuse('Math.random was called outside a run'))(),
    isCalledByPackage: (depth) => this.isInPackage(new Error(), depth),
    refuse: (problem) => this.refuse(problem),
  });
  private readonly globals: Globals;
  private readonly playersGlobals = new Map<string, Globals>();

  /** `log` takes what the code prints. */
  constructor(log?: Log) {
    this.globals = new Globals(this.outside.changes(loggingConsole(log, () => this.isQuiet)), SHARED_CLASSES);
  }

  load(code: Code): unknown {
    const key = keyOf(code);
    if (!this.exports.has(key)) this.exports.set(key, this.evaluate(code));
    return this.exports.get(key);
  }

  apart<Result>(code: Code, action: () => Result): Result {
    const { playersGlobals } = this;
    const known = playersGlobals.get(keyOf(code));
    if (known) return known.hasChanges || playersGlobals.size > 1 ? known.briefly(action) : action();
    const globals = new Globals(new Map(), SHARED_CLASSES);
    playersGlobals.set(keyOf(code), globals);
    const result = globals.during(action);
    if (globals.lastingChange === undefined) return result;
    throw new InputError(
      `it adds ${quoted(globals.lastingChange)} to a built-in object for good, where it would reach other players`,
      { file: code.file, hint: 'Write a plain function instead, or define it with `configurable: true`.' },
    );
  }

  run<Result>(action: () => Result): Result {
    if (this.isRunning) return action();
    const stopWatching = promiseHooks.onInit((promise, parent) => this.notePromise(promise, parent));
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = STACK_FRAMES;
    this.isRunning = true;
    try {
      const result = this.globals.during(action);
      if (this.refusal) throw this.refusal;
      return result;
    } catch (error) {
      throw this.explain(this.refusal ?? error);
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
      this.isRunning = false;
      this.isQuiet = false;
      this.refusal = undefined;
      thread.status.stopTiming();
      stopWatching();
    }
  }

  enter(stage: Stage, afterTurn?: number): void {
    if (this.refusal) throw this.refusal;
    this.stage = stage;
    this.afterTurn = afterTurn;
    thread.status.noteStep(stage, afterTurn);
  }

  private evaluate(code: Code): unknown {
    if (code.bundle === undefined) {
      throw new InputError('is code, which runs here only with --allow-code', {
        file: code.file,
        hint: 'Add --allow-code if you trust whoever wrote it. Code can do all that you can on this machine.',
      });
    }
    const module = { exports: {} as { default?: unknown } };
    const scope = { module, exports: module.exports, require: this.outside.require, ...EXPONENT_HELPERS };
    this.codes.push(code);
    // There is no run yet, and every copy must come out the same.
    this.random = seedrandom.tychei('top level');
    try {
      return this.run(() => {
        this.enter(TOP_LEVEL);
        compiled(code, Object.keys(scope))(...Object.values(scope));
        const isReplaced = module.exports !== scope.exports;
        return module.exports?.default ?? (isReplaced ? module.exports : undefined);
      });
    } catch (error) {
      throw error instanceof CodeError ? new InputError(error.problem, error.place) : error;
    }
  }

  /** What waits on a promise would run between two batches, and so at a time that depends on the workers. */
  private notePromise(promise: Promise<unknown>, parent: Promise<unknown> | undefined): void {
    if (this.refusal) return;
    const error = new Error(
      'a module cannot be async, use a promise or call import(), since nothing waits for it; do the work at once, and import at the top',
    );
    if (this.stage === TOP_LEVEL && !parent && this.isInPackage(error)) return;
    this.refusal = error;
    // Its failure would otherwise end the thread.
    promise.catch(() => {});
  }

  private refuse(problem: string): never {
    const error = new Error(problem);
    // A package may only be trying what there is.
    if (!this.isInPackage(error)) this.refusal ??= error;
    throw error;
  }

  private isInPackage(error: Error, depth = 1): boolean {
    const innermost = originsOf(error, this.codes).slice(0, depth);
    return innermost.length > 0 && innermost.every((origin) => origin.isInPackage);
  }

  private explain(error: unknown): unknown {
    if (error instanceof CodeError || error instanceof InputError) return error;
    const place = placeOf(error, this.codes) ?? { file: filesOf(this.codes) };
    return new CodeError(`in ${describeStage(this.stage, this.afterTurn)}: ${describeThrown(error)}`, place);
  }
}

/** Two files with the same text are two modules, each with its own variables. */
function keyOf({ digest, file }: Code): string {
  return digest + file;
}

/** Copies of a module share their compiled code, which spares a sweep from warming up again for each scenario. */
function compiled(code: Code, parameters: readonly string[]): Script {
  const { bundle = '' } = code;
  const known = scripts.get(bundle);
  if (known) return known;
  if (scripts.size === MOST_SCRIPTS) scripts.clear();
  const script = compileFunction(bundle, parameters, { filename: scriptName(code) }) as Script;
  scripts.set(bundle, script);
  return script;
}

/** For a fault that could lie in any of these modules. */
export function filesOf(codes: readonly Code[]): string {
  return [...new Set(codes.map(({ file }) => file))].join(' or ');
}

function describeThrown(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `${visible(inspect(thrown, { breakLength: Infinity }))} was thrown`;
  const message = String(thrown.message).split('\n').map(visible).join('\n');
  const problem = thrown.name === 'Error' ? message : `${thrown.name}: ${message}`;
  const [, advice] = ADVICE.find(([pattern]) => pattern.test(problem)) ?? [];
  return advice ? `${problem}; ${advice}` : problem;
}
