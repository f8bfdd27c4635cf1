import { InputError } from '../../input/input-error.js';
import { likelyMeant, suggestion } from '../../input/spelling.js';
import { quoted } from '../../input/words.js';
import { TOO_LARGE } from '../../stats/measures.js';
import { type Fact, NO_WINNER, type Type, UNKNOWN, type Value, type Vocabulary } from './facts.js';
import { ARITHMETIC, EQUALITIES, FUNCTIONS, ORDERINGS } from './operations.js';

/** A fact or a constant. The constant `unknown` has no type, and fits anywhere. */
export interface Operand extends Omit<Fact, 'type'> {
  readonly type?: Type;
  readonly isNumeral?: boolean;
}

export interface Token {
  readonly text: string;
  readonly operand?: Operand;
}

const NAME = /[\p{L}_][\p{L}\p{N}_.]*/u;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/;
const TOKEN = new RegExp(`${NAME.source}|${NUMBER.source}|"[^"]*"|'[^']*'|[=!<>~&|]+|\\*\\*|\\S`, 'gu');

const KEYWORDS = ['and', 'or', 'not', 'if', 'then', 'else', 'mod'];
const SYNTAX = [...KEYWORDS, '(', ')', ',', ...Object.keys({ ...ARITHMETIC, ...ORDERINGS, ...EQUALITIES })];

const CONSTANTS = new Map<string, Operand>([
  ['true', constant('condition', true)],
  ['false', constant('condition', false)],
  ['unknown', constant(undefined, UNKNOWN)],
]);

/** What people type from other languages. */
const SLIPS = new Map<string, string>(
  (
    [
      ['= === is', 'write `==` to compare'],
      ['!== <> ~= ≠', 'write `!=`'],
      ['=< ≤', 'write `<=`'],
      ['=> ≥', 'write `>=`'],
      ['&& & AND And', 'write `and`'],
      ['|| | OR Or', 'write `or`'],
      ['! NOT Not', 'write `not`'],
      ['**', 'write `^` for a power'],
      ['%', 'write `mod` for a remainder, and 0.3 for 30%'],
      ['? :', 'write `if A then B else C`'],
      ['in', 'write `x == 1 or x == 2`'],
      ['null', 'write `unknown`, or `exists(x)` to ask whether x is known'],
      ['“ ” ‘ ’', `write straight double quotes, as in ${quoted('winner == "NAME"')}`],
    ] as const
  ).flatMap(([slips, advice]) => slips.split(' ').map((slip) => [slip, advice] as const)),
);

/** Words that a measure cannot be named. */
export const RESERVED_WORDS = [...KEYWORDS, ...CONSTANTS.keys(), ...Object.keys(FUNCTIONS)];

/** Splits an expression, and throws at the first word or sign that means nothing. */
export function tokensOf(expression: string, vocabulary: Vocabulary): Token[] {
  const texts = expression.match(TOKEN) ?? [];
  return texts.map((text, index) => {
    if (SYNTAX.includes(text) || (Object.hasOwn(FUNCTIONS, text) && texts[index + 1] === '('))
      return { text };
    const operand = operandOf(text, vocabulary);
    if (operand) return { text, operand };
    throw new InputError(problemWith(text, texts[index + 1], vocabulary));
  });
}

function operandOf(text: string, { species, facts }: Vocabulary): Operand | undefined {
  if (/^\.?\d/.test(text)) return constant('number', Number(text));
  const inner = text.slice(1, -1);
  if (/^".*"$/s.test(text))
    return [...species, NO_WINNER].includes(inner) ? constant('text', inner) : undefined;
  // Single quotes are for a fact whose species has a space or a hyphen in its name.
  return facts.get(/^'.*'$/s.test(text) ? inner : text) ?? CONSTANTS.get(text);
}

function problemWith(text: string, next: string | undefined, { species, facts }: Vocabulary): string {
  const advice = SLIPS.get(text);
  if (advice) return `has ${quoted(text)}; ${advice}`;
  if (text === '"' || text === "'") return 'has a quote that is not closed';
  const word = text.replace(/^["']|["']$/g, '');
  if (text.startsWith('"'))
    return `has ${quoted(text)}, which is not a species here; ${suggestion(word, species)}`;
  if (species.includes(word)) {
    return `has ${quoted(text)}; write ${quoted(`"${word}"`)} in double quotes for the species, or ${quoted(spelt(`${word}_final`))} for its count`;
  }
  if (!NAME.test(word)) return `has ${quoted(text)}, which means nothing in an expression`;
  if (Object.hasOwn(FUNCTIONS, text))
    return `has ${quoted(text)} without parentheses; write ${quoted(`${text}(…)`)}`;
  if (next === '(')
    return `calls ${quoted(text)}, which is not a function; ${suggestion(text, Object.keys(FUNCTIONS))}`;
  const names = [...facts.keys()];
  const meant =
    likelyMeant(word, [...names, ...CONSTANTS.keys()]) ?? names.find((name) => name.startsWith(word));
  const known = meant ? `did you mean ${quoted(spelt(meant))}?` : suggestion(word, names.map(spelt));
  return `names ${quoted(word)}, which is not a fact or an earlier measure; ${known}`;
}

/** A fact's name as it is written in an expression. */
function spelt(name: string): string {
  return NAME.exec(name)?.[0] === name ? name : `'${name}'`;
}

function constant(type: Type | undefined, value: Value): Operand {
  const bounds = { least: Math.min(Number(value), TOO_LARGE), most: Number(value) };
  return { type, isNumeral: type === 'number', valueIn: () => value, boundsIn: () => bounds };
}
