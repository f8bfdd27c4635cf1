// What an expression could give in any run, by interval arithmetic. The report's script uses this too.
import { type Bounds, NOT_NEGATIVE, type RunLimits, UNBOUNDED, ZERO_OR_ONE } from '../../stats/bounds.js';
import { type Measure, rounded, TOO_LARGE, usersMeasure } from '../../stats/measures.js';
import type { Formula } from '../spec.js';
import { type EarlierMeasure, vocabularyOf } from './facts.js';
import { parse, type Tree } from './parse.js';
import { type Operand, tokensOf } from './tokens.js';

type Lookup = (operand: Operand) => Bounds;

/** Of what is never known. */
const EMPTY: Bounds = { least: Infinity, most: -Infinity };

/** Any other, such as a logarithm, is taken to have no bounds. */
const RULES: Readonly<Record<string, (...parts: Bounds[]) => Bounds>> = {
  '+': (a, b) => ({ least: a.least + b.least, most: a.most + b.most }),
  '-': (a, b) => (b ? RULES['+'](a, negated(b)) : negated(a)),
  '*': product,
  '/': quotient,
  '^': power,
  mod: (_, b) => spanning(0, b.least, b.most),
  abs: absolute,
  sqrt: rising((value) => Math.sqrt(Math.max(value, 0))),
  ceil: rising(Math.ceil),
  floor: rising(Math.floor),
  round: rising(Math.round),
  min: rising(Math.min),
  max: rising(Math.max),
  exists: () => ZERO_OR_ONE,
};

/** The formulas as measures that know their bounds. They have been checked, and may name the game's own measures. */
export function formulaMeasures(
  formulas: readonly Formula[],
  species: readonly string[],
  ofGame: readonly EarlierMeasure[],
): Measure[] {
  const earlier = [...ofGame];
  return formulas.map(({ name, kind, expression }) => {
    let tree: Tree | undefined;
    // Later formulas may each ask for it several times over.
    let latest: { limits: RunLimits; bounds: Bounds } | undefined;
    function unrounded(limits: RunLimits): Bounds {
      tree ??= parse(tokensOf(expression, vocabularyOf(species, earlier)));
      if (latest?.limits !== limits)
        latest = { limits, bounds: boundsOf(tree, (operand) => operand.boundsIn(limits)) };
      return latest.bounds;
    }
    earlier.push({ name, kind, boundsIn: unrounded });
    return { ...usersMeasure({ name, kind }), boundsIn: (limits) => asSummed(unrounded(limits)) };
  });
}

function asSummed({ least, most }: Bounds): Bounds {
  return {
    least: least > -TOO_LARGE ? rounded(least) : -Infinity,
    most: most < TOO_LARGE ? rounded(most) : Infinity,
  };
}

function boundsOf(tree: Tree, lookup: Lookup): Bounds {
  if (tree.is === 'operand') return tree.operand.type ? lookup(tree.operand) : EMPTY;
  if (tree.is === 'if') {
    const [condition, ...branches] = tree.parts;
    const [a, b] = branches.map((branch, index) => boundsOf(branch, given(condition, index === 0, lookup)));
    return { least: Math.min(a.least, b.least), most: Math.max(a.most, b.most) };
  }
  if (tree.is !== 'operation') return ZERO_OR_ONE;
  const parts = tree.parts.map((part) => boundsOf(part, lookup));
  if (tree.name !== 'exists' && parts.some(isEmpty)) return EMPTY;
  const bounds = RULES[tree.name]?.(...parts) ?? UNBOUNDED;
  return isEmpty(bounds) ? EMPTY : bounds;
}

/** The bounds of the facts once a condition is known to hold, or not to, as in `if turns_played < 50 then turns_played`. */
function given(condition: Tree, holds: boolean, lookup: Lookup): Lookup {
  if (condition.is === 'not') return given(condition.parts[0], !holds, lookup);
  if (condition.is === (holds ? 'and' : 'or'))
    return condition.parts.reduce((known, part) => given(part, holds, known), lookup);
  if (condition.is !== 'comparison' || (!holds && condition.signs.length > 1)) return lookup;
  const narrowed = new Map<Operand, Bounds>();
  const known: Lookup = (operand) => narrowed.get(operand) ?? lookup(operand);
  for (const [index, sign] of condition.signs.entries()) {
    const pair = condition.parts.slice(index, index + 2);
    const [lower, upper] = sign.startsWith('<') === holds ? pair : pair.reverse();
    if (!/[<>]/.test(sign) || lower.is !== 'operand' || upper.is !== 'operand') continue;
    const [low, high] = [known(lower.operand), known(upper.operand)];
    // Only by a number: a comparison with a fact also fails where that fact is unknown.
    if (upper.operand.isNumeral) narrowed.set(lower.operand, { ...low, most: Math.min(low.most, high.most) });
    if (lower.operand.isNumeral)
      narrowed.set(upper.operand, { ...high, least: Math.max(low.least, high.least) });
  }
  return known;
}

function isEmpty({ least, most }: Bounds): boolean {
  return least > most || least === Infinity || most === -Infinity;
}

function spanning(...values: number[]): Bounds {
  return { least: Math.min(...values), most: Math.max(...values) };
}

/** For a function that never falls as any of its arguments rises. */
function rising(operation: (...values: number[]) => number): (...parts: Bounds[]) => Bounds {
  return (...parts) => ({
    least: operation(...parts.map(({ least }) => least)),
    most: operation(...parts.map(({ most }) => most)),
  });
}

function atCorners(a: Bounds, b: Bounds, operation: (x: number, y: number) => number): Bounds {
  return spanning(...[a.least, a.most].flatMap((x) => [operation(x, b.least), operation(x, b.most)]));
}

function negated({ least, most }: Bounds): Bounds {
  return { least: -most, most: -least };
}

function absolute({ least, most }: Bounds): Bounds {
  return { least: Math.max(least, -most, 0), most: Math.max(-least, most) };
}

function product(a: Bounds, b: Bounds): Bounds {
  return atCorners(a, b, (x, y) => (x === 0 || y === 0 ? 0 : x * y));
}

/** Where both vary, only its sign is taken as known: in a share they vary together, and their bounds would be far too wide. */
function quotient(a: Bounds, b: Bounds): Bounds {
  if (b.least < 0) return b.most > 0 ? UNBOUNDED : negated(quotient(a, negated(b)));
  if (b.most === 0) return EMPTY;
  if (b.least === b.most) return atCorners(a, b, (x, y) => x / y);
  return product(a, a.least === a.most ? { least: 1 / b.most, most: 1 / Math.abs(b.least) } : NOT_NEGATIVE);
}

function power(a: Bounds, exponent: Bounds): Bounds {
  const base = exponent.least === exponent.most && exponent.least % 2 === 0 ? absolute(a) : a;
  if (base.least < 0) return UNBOUNDED;
  const isWhole = Number.isInteger(exponent.least) && Number.isInteger(exponent.most);
  return isWhole ? atCorners(absolute(base), exponent, wholePower) : NOT_NEGATIVE;
}

/** By multiplying, which is the same on every machine. */
function wholePower(base: number, exponent: number): number {
  if (exponent <= 0) return exponent === 0 ? 1 : 1 / wholePower(base, -exponent);
  return wholePower(base * base, Math.floor(exponent / 2)) * (exponent % 2 === 1 ? base : 1);
}
