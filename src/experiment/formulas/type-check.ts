import { InputError } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import type { Type } from './facts.js';
import { EXTREMES, ORDERINGS, UNARY_FUNCTIONS } from './operations.js';
import type { Tree } from './parse.js';

/** One for each branch. That of `unknown` is undefined. */
type Types = readonly (Type | undefined)[];

/** Finds the type of what an expression gives, and throws if any branch of it has a mistake. */
export function typeOf(tree: Tree): Type {
  const types = [...new Set(typesOf(tree))].filter((type) => type !== undefined);
  if (types.length > 1) throw new InputError(`gives a ${types.join(' in one branch and a ')} in another`);
  if (types.length === 0) throw new InputError('is always unknown');
  return types[0];
}

function typesOf(tree: Tree): Types {
  if (tree.is === 'operand') return [tree.operand.type];
  const parts = tree.parts.map(typesOf);
  switch (tree.is) {
    case 'operation':
      checkCount(tree.name, parts.length);
      if (tree.name === 'exists') return ['condition'];
      checkNumbers(tree.name, parts.flat());
      return ['number'];
    case 'comparison':
      for (const [index, sign] of tree.signs.entries()) {
        (sign in ORDERINGS ? checkNumbers : checkAlike)(sign, [...parts[index], ...parts[index + 1]]);
      }
      return ['condition'];
    case 'if':
      checkConditions(parts[0]);
      return [...parts[1], ...parts[2]];
    default:
      checkConditions(parts.flat());
      return ['condition'];
  }
}

function checkCount(name: string, count: number): void {
  if ((name in UNARY_FUNCTIONS || name === 'exists') && count !== 1) {
    throw new InputError(`gives ${quoted(name)} ${count} values, and it takes one`);
  }
  if (name in EXTREMES && count < 2) {
    throw new InputError(
      `needs two values or more for ${quoted(name)}, which picks among them within one run`,
    );
  }
}

function checkNumbers(name: string, types: Types): void {
  if (types.includes('text')) {
    throw new InputError(`uses ${quoted(name)} on a species' name, which works only with \`==\` and \`!=\``);
  }
}

function checkAlike(sign: string, types: Types): void {
  if (types.includes(undefined)) {
    throw new InputError('compares with `unknown`, which is always false; write `exists(x)`');
  }
  const other = types.find((type) => type !== 'text');
  if (other && types.includes('text')) {
    throw new InputError(`has ${quoted(sign)} between a species' name and a ${other}`);
  }
}

function checkConditions(types: Types): void {
  if (types.every((type) => type === 'condition')) return;
  throw new InputError('gives `and`, `or`, `not` or `if` something that is not a condition', {
    hint: 'Compare each side in full, as in `x > 0 and y > 0`. After `not`, use parentheses: `not (x > 0)`.',
  });
}
