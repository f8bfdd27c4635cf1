// What operators and functions do, with unknown values too.

import { TOO_LARGE } from '../../stats/measures.js';
import { portableMath } from '../../wasm/portable-math.js';
import { NO_WINNER, UNKNOWN, type Value } from './facts.js';

export function finite(value: number): number {
  return Math.abs(value) < TOO_LARGE ? value : UNKNOWN;
}

/** Here and in `ORDERINGS`, JavaScript counts a condition as 1 or 0. */
export const ARITHMETIC: Readonly<Record<string, (a: number, b: number) => number>> = {
  '+': (a, b) => finite(a + b),
  '-': (a, b?: number) => finite(b === undefined ? -a : a - b),
  '*': (a, b) => finite(a * b),
  '/': (a, b) => finite(a / b),
  '^': (a, b) => (Number.isNaN(a) ? UNKNOWN : finite(portableMath().pow(a, b))),
  mod: (a, b) => ((a % b) + b) % b,
};

export const ORDERINGS: Readonly<Record<string, (a: number, b: number) => boolean>> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export const EQUALITIES: Readonly<Record<'==' | '!=', (a: Value, b: Value) => boolean>> = {
  '==': isEqual,
  '!=': (a, b) => !Number.isNaN(a) && !Number.isNaN(b) && !isEqual(a, b),
};

function isEqual(a: Value, b: Value): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : Number(a) === Number(b);
}

/** Each takes one number. */
export const UNARY_FUNCTIONS: Readonly<Record<string, (value: number) => number>> = Object.fromEntries([
  ...(['abs', 'ceil', 'floor', 'round', 'sqrt'] as const).map((name) => [
    name,
    (value: number) => finite(Math[name](value)),
  ]),
  ...(['log', 'log2', 'log10'] as const).map((name) => [
    name,
    (value: number) => finite(portableMath()[name](value)),
  ]),
]);

/** Each takes two numbers or more. */
export const EXTREMES = { min: Math.min, max: Math.max };

function exists(value: Value): boolean {
  return value !== NO_WINNER && !Number.isNaN(value);
}

export const FUNCTIONS = { ...UNARY_FUNCTIONS, ...EXTREMES, exists };
