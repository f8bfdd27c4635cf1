import { InputError } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import { EQUALITIES, FUNCTIONS, ORDERINGS } from './operations.js';
import type { Operand, Token } from './tokens.js';

/** An expression's syntax tree. */
export type Tree =
  | { readonly is: 'operand'; readonly operand: Operand }
  /** A sign or a function, by its name. */
  | { readonly is: 'operation'; readonly name: string; readonly parts: readonly Tree[] }
  /** Such as `40 <= x <= 100`, with a sign between each two parts. */
  | { readonly is: 'comparison'; readonly signs: readonly string[]; readonly parts: readonly Tree[] }
  | { readonly is: 'and' | 'or' | 'not' | 'if'; readonly parts: readonly Tree[] };

const COMPARISONS = Object.keys({ ...ORDERINGS, ...EQUALITIES });
/** The loosest first. */
const PRECEDENCE = [['or'], ['and'], COMPARISONS, ['+', '-'], ['*', '/', 'mod'], ['^']];
/** Only a power binds more tightly than `not` or a leading minus. */
const PREFIX_LEVEL = PRECEDENCE.length - 1;

export function parse(tokens: readonly Token[]): Tree {
  let read = 0;

  function accept(text: string): boolean {
    const isNext = tokens[read]?.text === text;
    if (isNext) read++;
    return isNext;
  }

  function fail(): never {
    throw new InputError(syntaxProblem(tokens, read));
  }

  function expressionBefore(closer: string): Tree {
    const tree = expression();
    return accept(closer) ? tree : fail();
  }

  /** It ends before any sign that is looser than `least`. */
  function expression(least = 0): Tree {
    let left = term();
    for (;;) {
      const name = tokens[read]?.text;
      const level = PRECEDENCE.findIndex((signs) => signs.includes(name));
      if (level < least) return left;
      if (COMPARISONS.includes(name)) left = comparison(left, level);
      else {
        read++;
        const parts = [left, expression(name === '^' ? level : level + 1)];
        left = name === 'and' || name === 'or' ? { is: name, parts } : { is: 'operation', name, parts };
      }
    }
  }

  function comparison(first: Tree, level: number): Tree {
    const [signs, parts]: [string[], Tree[]] = [[], [first]];
    while (COMPARISONS.includes(tokens[read]?.text)) {
      signs.push(tokens[read++].text);
      parts.push(expression(level + 1));
    }
    return { is: 'comparison', signs, parts };
  }

  function term(): Tree {
    if (accept('(')) return expressionBefore(')');
    if (accept('if'))
      return { is: 'if', parts: [expressionBefore('then'), expressionBefore('else'), expression()] };
    if (accept('not')) return { is: 'not', parts: [expression(PREFIX_LEVEL)] };
    if (accept('-')) return { is: 'operation', name: '-', parts: [expression(PREFIX_LEVEL)] };
    const { text, operand } = tokens[read] ?? fail();
    if (!operand && !Object.hasOwn(FUNCTIONS, text)) fail();
    read++;
    return operand ? { is: 'operand', operand } : { is: 'operation', name: text, parts: argumentList() };
  }

  function argumentList(): Tree[] {
    const parts: Tree[] = [];
    if (accept('(') && accept(')')) return parts;
    do parts.push(expression());
    while (accept(','));
    return accept(')') ? parts : fail();
  }

  const whole = expression();
  return read === tokens.length ? whole : fail();
}

/** `read` tokens made sense, and the next did not. */
function syntaxProblem(tokens: readonly Token[], read: number): string {
  const count = (text: string): number => tokens.filter((token) => token.text === text).length;
  if (count('(') > count(')')) return 'has a `(` that is not closed';
  if (count('(') < count(')')) return 'has a `)` that closes nothing';
  if (count('if') !== count('then') || count('if') !== count('else'))
    return 'needs all of `if A then B else C`';
  const [last, next] = [tokens[read - 1], tokens[read]];
  if (!last) return `cannot start with ${quoted(next.text)}`;
  if (!next) return `ends too soon, after ${quoted(last.text)}`;
  if (last.operand && next.text === ',')
    return 'has a comma outside a function; write 0.5 and 1000 without one';
  return `cannot be read at ${quoted(`${last.text} ${next.text}`)}`;
}
