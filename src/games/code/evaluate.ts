import seedrandom from 'seedrandom';
import { InputError } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import type { Code, Setup } from '../game.js';
import { API, API_MODULE } from './api.js';
import { limitedConsole } from './console.js';
import { scriptName } from './source-map.js';
import { CodeError, Supervisor } from './supervisor.js';

/** A queue's worker may live through any number of experiments. */
const MOST_CACHED = 64;

const exportsByBundle = new Map<string, unknown>();

/** Runs a module's top-level code, once a thread, and returns its default export. Throws `InputError`. */
export function evaluate(code: Code, limit: Pick<Setup, 'turnSeconds'> = {}): unknown {
  const { file, bundle } = code;
  if (bundle === undefined) {
    throw new InputError('is code, which runs here only with --allow-code', {
      file,
      hint: 'Add --allow-code if you trust whoever wrote it. Code can do all that you can on this machine.',
    });
  }
  if (!exportsByBundle.has(bundle)) {
    if (exportsByBundle.size === MOST_CACHED) forgetModules();
    exportsByBundle.set(bundle, load(code, bundle, limit));
  }
  return exportsByBundle.get(bundle);
}

/** Makes each module start afresh the next time that it is evaluated. */
export function forgetModules(): void {
  exportsByBundle.clear();
}

function load(code: Code, bundle: string, limit: Pick<Setup, 'turnSeconds'>): unknown {
  const { compileFunction } = process.getBuiltinModule('node:vm');
  const module = { exports: {} as { default?: unknown } };
  const scope = { module, exports: module.exports, require: provide, console: limitedConsole() };
  const supervisor = new Supervisor([code], limit);
  supervisor.stage = 'the top-level code';
  // There is no run yet, and every thread must make the same module.
  supervisor.random = seedrandom.tychei('top level');
  try {
    return supervisor.run(() => {
      compileFunction(bundle, Object.keys(scope), { filename: scriptName(code) })(...Object.values(scope));
      const isReplaced = module.exports !== scope.exports;
      return module.exports?.default ?? (isReplaced ? module.exports : undefined);
    });
  } catch (error) {
    throw error instanceof CodeError ? new InputError(error.problem, error.place) : error;
  }
}

/** All else that a module imports is inside its bundle. */
function provide(name: string): unknown {
  const found = name === API_MODULE ? API : process.getBuiltinModule(name);
  if (found === undefined) throw new Error(`cannot find ${quoted(name)} to import`);
  return found;
}
