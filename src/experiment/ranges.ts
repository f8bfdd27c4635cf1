import { portableMath } from '../wasm/portable-math.js';
import type { Range } from './spec.js';

/** Lets 0.1 to 0.3 in steps of 0.1 end at 0.3, which floating point would just miss. */
const SIGNIFICANT_DIGITS = 12;

/** A value from a continuous range keeps enough decimals to take at least 10^this many values. */
const CONTINUOUS_DIGITS = 4;

export function rangeLength({ from, to, step = 1 }: Range): number {
  return Math.floor(Number(((to - from) / step).toPrecision(SIGNIFICANT_DIGITS))) + 1;
}

export function valueInRange({ from, to, step = 1 }: Range, index: number): number {
  return rounded(
    from + index * step,
    SIGNIFICANT_DIGITS - digitsOf(Math.abs(from) + Math.abs(to) + Math.abs(step)),
  );
}

/** The value that is `fraction` of the way through a range. Without a step, it may be any between the ends. */
export function valueAlong(range: Range, fraction: number): number {
  const { from, to, step } = range;
  if (step !== undefined) return valueInRange(range, Math.floor(fraction * rangeLength(range)));
  const decimals = CONTINUOUS_DIGITS + 1 - digitsOf(Math.abs(to - from));
  return Math.min(
    Math.max(rounded(from + fraction * (to - from), decimals), Math.min(from, to)),
    Math.max(from, to),
  );
}

function digitsOf(size: number): number {
  return Math.ceil(portableMath().log10(size));
}

/** Adding 0 turns -0 into 0. */
function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(Math.min(Math.max(decimals, 0), 100))) + 0;
}
