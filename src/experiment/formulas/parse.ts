import { compileExpression } from 'filtrex';
import { InputError, messageOf } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import type { Token } from './tokens.js';

/** What the parts of an expression do, given a `Context`. */
export interface Meaning<Context> {
  operand(index: number, context: Context): unknown;
  readonly operators: Readonly<Record<string, (...operands: never[]) => unknown>>;
  readonly functions: Readonly<Record<string, (...operands: never[]) => unknown>>;
}

/**
 * The result returns an error instead of throwing it.
 * filtrex makes JavaScript of what it is given, so it is given our own words only, with a number for each operand.
 */
export function parse<Context>(
  tokens: readonly Token[],
  meaning: Meaning<Context>,
): (context: Context) => unknown {
  const words = tokens.map(({ text, operand }, index) => (operand ? `t${index}` : text));
  const indexes = new Map(words.map((word, index) => [word, index]));
  try {
    // A line each, so that an error's line is its token. filtrex drops the character that follows a keyword.
    return compileExpression(words.map((word) => `${word} \n`).join(''), {
      customProp: (word, _, context) => meaning.operand(indexes.get(word) as number, context),
      operators: meaning.operators as never,
      extraFunctions: meaning.functions,
    });
  } catch (error) {
    throw new InputError(syntaxProblem(tokens, Number(/on line (\d+)/.exec(messageOf(error))?.[1])));
  }
}

/** `read` tokens made sense, and the next did not. */
function syntaxProblem(tokens: readonly Token[], read: number): string {
  const count = (text: string): number => tokens.filter((token) => token.text === text).length;
  if (count('(') > count(')')) return 'has a `(` that is not closed';
  if (count('(') < count(')')) return 'has a `)` that closes nothing';
  if (count('if') !== count('then') || count('if') !== count('else'))
    return 'needs all of `if A then B else C`';
  const [last, next] = [tokens[read - 1], tokens[read]];
  if (!last) return 'cannot be read';
  if (!next) return `ends too soon, after ${quoted(last.text)}`;
  return `cannot be read at ${quoted(`${last.text} ${next.text}`)}`;
}
