// filtrex gives no syntax tree, and works out only the branches that it needs. So an expression is checked by
// running it on types instead of values, with each condition in it made true and then false.
import { InputError } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import { type Type, UNKNOWN } from './facts.js';
import { ARITHMETIC, EQUALITIES, EXTREMES, exists, ORDERINGS, UNARY_FUNCTIONS } from './operations.js';
import { parse } from './parse.js';
import type { Token } from './tokens.js';

/** Finds the type of what an expression gives, and throws if any branch of it has a mistake. */
export function typeOf(tokens: readonly Token[]): Type {
  const branches = new Branches();
  const choose = (): boolean => branches.choose();
  const aNumber = (): number => 1;
  const run = parse<undefined>(tokens, {
    operand(index) {
      branches.reach(index);
      const type = tokens[index].operand?.type;
      return type === 'condition' ? choose() : type === 'text' ? 'text' : type ? aNumber() : UNKNOWN;
    },
    operators: {
      ...checking(ARITHMETIC, areNumbers, aNumber),
      ...checking(ORDERINGS, areNumbers, choose),
      ...checking(EQUALITIES, areAlike, choose),
    },
    functions: {
      ...checking(UNARY_FUNCTIONS, (name, given) => areNumbers(name, isOne(name, given)), aNumber),
      ...checking(EXTREMES, (name, given) => areNumbers(name, areSeveral(name, given)), aNumber),
      ...checking({ exists }, (name, given) => isOne(name, given).forEach(typeOfSample), choose),
    },
  });
  const types = new Set<Type | undefined>();
  while (branches.next()) types.add(typeOfSample(run(undefined)));
  types.delete(undefined);
  if (types.size > 1) throw new InputError(`gives a ${[...types].join(' in one branch and a ')} in another`);
  if (types.size === 0) throw new InputError('is always unknown');
  return [...types][0] as Type;
}

/** Leads one run after another through an expression, until each of its conditions has gone both ways. */
class Branches {
  private readonly waiting: boolean[][] = [[]];
  private readonly seen = new Set<string>();
  private planned: boolean[] = [];
  private chosen: boolean[] = [];
  /** Tells one condition from another: the last operand, and the choices made since. */
  private place = '';

  next(): boolean {
    const planned = this.waiting.pop();
    [this.planned, this.chosen] = [planned ?? [], []];
    return planned !== undefined;
  }

  reach(operand: number): void {
    this.place = String(operand);
  }

  choose(): boolean {
    this.place += '?';
    if (!this.seen.has(this.place)) this.waiting.push([...this.chosen, false]);
    this.seen.add(this.place);
    const choice = this.planned[this.chosen.length] ?? true;
    this.chosen.push(choice);
    return choice;
  }
}

/** Stand-ins for these operations, which check what they are given. */
function checking(
  operations: object,
  check: (name: string, given: unknown[]) => void,
  result: () => unknown,
): Record<string, (...given: unknown[]) => unknown> {
  const standIn = (name: string, ...given: unknown[]): unknown => {
    check(name, given);
    return result();
  };
  return Object.fromEntries(Object.keys(operations).map((name) => [name, standIn.bind(null, name)]));
}

function areNumbers(name: string, given: unknown[]): void {
  if (given.map(typeOfSample).includes('text')) {
    throw new InputError(`uses ${quoted(name)} on a species' name, which works only with \`==\` and \`!=\``);
  }
}

function areAlike(name: string, given: unknown[]): void {
  const types = given.map(typeOfSample);
  if (types.includes(undefined)) {
    throw new InputError('compares with `unknown`, which is always false; write `exists(x)`');
  }
  const others = types.filter((type) => type !== 'text');
  if (others.length === 1)
    throw new InputError(`has ${quoted(name)} between a species' name and a ${others[0]}`);
}

function isOne(name: string, given: unknown[]): unknown[] {
  if (given.length === 1) return given;
  throw new InputError(`gives ${quoted(name)} ${given.length} values, and it takes one`);
}

function areSeveral(name: string, given: unknown[]): unknown[] {
  if (given.length > 1) return given;
  throw new InputError(`needs two values or more for ${quoted(name)}, which picks among them within one run`);
}

function typeOfSample(sample: unknown): Type | undefined {
  if (sample instanceof InputError) throw sample;
  // The one check that filtrex still makes itself.
  if (sample instanceof Error) {
    throw new InputError('gives `and`, `or`, `not` or `if` something that is not a condition', {
      hint: 'Compare each side in full, as in `x > 0 and y > 0`. After `not`, use parentheses: `not (x > 0)`.',
    });
  }
  if (Array.isArray(sample))
    throw new InputError('has a comma outside a function; write 0.5 and 1000 without one');
  if (Number.isNaN(sample)) return undefined;
  return typeof sample === 'boolean' ? 'condition' : typeof sample === 'string' ? 'text' : 'number';
}
