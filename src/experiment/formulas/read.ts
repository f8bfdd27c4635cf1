import { InputError } from '../../input/input-error.js';
import type { Context } from '../context.js';
import type { Formula } from '../spec.js';
import { compileFormula, type Measured } from './compile.js';

/** Checks an experiment's `measures`, in the order written. Without any there is no list, which keeps the hash as it was. */
export function readFormulas(
  { source, settings }: Context,
  { game, species }: Measured,
): Formula[] | undefined {
  const formulas: Formula[] = [];
  for (const [name, written] of Object.entries(settings.measures ?? {})) {
    try {
      const { expression, kind } = compileFormula(name, String(written).trim(), { game, species, formulas });
      formulas.push({ name, expression, kind });
    } catch (error) {
      throw error instanceof InputError ? source.error(['measures', name], error.problem, error.hint) : error;
    }
  }
  return formulas.length > 0 ? formulas : undefined;
}
