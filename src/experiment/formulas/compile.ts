import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { grouped, quoted } from '../../input/words.js';
import { BUILT_IN_MEASURES, type Kind } from '../../stats/measures.js';
import type { Outcomes } from '../../stats/outcomes.js';
import { OTHER_COLUMNS } from '../../stats/outcomes.js';
import type { Context } from '../context.js';
import type { Scenario } from '../scenario.js';
import type { Formula } from '../spec.js';
import { evaluatorOf } from './evaluate.js';
import { type Vocabulary, vocabularyOf } from './facts.js';
import { parse } from './parse.js';
import { RESERVED_WORDS, tokensOf } from './tokens.js';
import { typeOf } from './type-check.js';

/** What a formula can name. An experiment has it, and so does each of its scenarios. */
type FormulaScope = Pick<Scenario, 'game' | 'species' | 'formulas'>;

export interface Expression {
  readonly kind: Kind;
  readonly needsHistory: boolean;
  /** By slot, as in `Outcomes.measures`. */
  valuesIn(outcomes: Outcomes): Float64Array;
}

export type CompiledFormula = Formula & Expression;

/** A thread's batches nearly always have the same formulas as the one before. */
let latest: { key: string; formulas: CompiledFormula[] } | undefined;

/** In the order in which they must be worked out. Throws if one is invalid, as in a bad batch from a queue. */
export function compiledFormulas({ game, species, formulas = [] }: FormulaScope): CompiledFormula[] {
  if (formulas.length === 0) return [];
  const key = JSON.stringify([species.map(({ name }) => name), game.measures, formulas]);
  if (latest?.key === key) return latest.formulas;
  const compiled = formulas.map(({ name, expression, kind }, index) => {
    const formula = compileFormula(name, expression, { game, species, formulas: formulas.slice(0, index) });
    if (formula.kind !== kind) throw new InputError(`the measure ${quoted(name)} is not a ${kind}`);
    return formula;
  });
  latest = { key, formulas: compiled };
  return compiled;
}

/** Checks and compiles a formula that is to follow those that `before` has. */
function compileFormula(name: string, expression: string, before: FormulaScope): CompiledFormula {
  if ((before.formulas?.length ?? 0) >= LIMITS.names) {
    throw new InputError(`there are more measures than the limit of ${LIMITS.names}`);
  }
  const clash = clashOf(name, before);
  if (clash) throw new InputError(`a measure cannot be named ${quoted(name)}: ${clash}`);
  return { name, expression, ...compile(expression, before, `the measure ${quoted(name)}`) };
}

/** `subject` is what a message calls the expression. */
export function compile(expression: string, scope: FormulaScope, subject: string): Expression {
  try {
    return compileIn(vocabularyFor(scope), expression);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${subject} ${error.problem}`, { hint: error.hint });
  }
}

function compileIn(vocabulary: Vocabulary, expression: string): Expression {
  if (expression.length > LIMITS.expressionLength) {
    throw new InputError(`is longer than the limit of ${grouped(LIMITS.expressionLength)} characters`);
  }
  const tokens = tokensOf(expression, vocabulary);
  if (tokens.length === 0) throw new InputError('is empty');
  const tree = parse(tokens);
  const type = typeOf(tree);
  if (type === 'text') {
    throw new InputError("gives a species' name, and must give a number or a condition", {
      hint: `Compare it, as in \`winner == "${vocabulary.species[0] ?? 'NAME'}"\`.`,
    });
  }
  return {
    kind: type === 'condition' ? 'rate' : 'mean',
    needsHistory: tokens.some(({ operand }) => operand?.needsHistory),
    valuesIn: evaluatorOf(tree),
  };
}

function vocabularyFor({ game, species, formulas = [] }: FormulaScope): Vocabulary {
  return vocabularyOf(
    species.map(({ name }) => name),
    [...game.measures, ...formulas],
  );
}

function clashOf(name: string, before: FormulaScope): string | undefined {
  if (!/^\p{L}[\p{L}\p{N}_]{0,63}$/u.test(name)) {
    return 'a name is a letter and then up to 63 letters, digits or underscores';
  }
  const isNamedSo = (measure: { readonly name: string }): boolean => measure.name === name;
  if (before.game.measures.some(isNamedSo)) return 'the game has a measure of that name';
  if (BUILT_IN_MEASURES.some(isNamedSo)) return 'that is a built-in measure';
  if (vocabularyFor(before).facts.has(name)) return 'that is a fact of every run';
  if (OTHER_COLUMNS.includes(name)) return 'runs.csv can have a column of that name';
  return RESERVED_WORDS.includes(name) || name in Object.prototype ? 'that word is reserved' : undefined;
}

/** Checks an experiment's `measures`, in the order written. Without any there is no list, which keeps the hash as it was. */
export function readFormulas(
  { source, settings }: Context,
  { game, species }: FormulaScope,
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
