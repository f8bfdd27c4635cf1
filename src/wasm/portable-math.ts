// JavaScript leaves the last bits of these functions to the engine, and they differ between versions of Node
// and between processors. So does `**`. Whatever reaches a file must use this one implementation instead.
import { loadKernel } from './load-kernel.js';

// biome-ignore format: one word a line would hide the rest of the file
type Approximated =
  | 'acos' | 'acosh' | 'asin' | 'asinh' | 'atan' | 'atan2' | 'atanh' | 'cbrt' | 'cos' | 'cosh' | 'exp'
  | 'expm1' | 'hypot' | 'log' | 'log10' | 'log1p' | 'log2' | 'pow' | 'sin' | 'sinh' | 'tan' | 'tanh';

export type PortableMath = Pick<Math, Approximated>;

let functions: PortableMath | undefined;

export function portableMath(): PortableMath {
  if (functions) return functions;
  const kernel = loadKernel<PortableMath>('maths');
  functions = {
    ...kernel,
    hypot: (...sides) => sides.reduce((length, side) => kernel.hypot(length, side), 0),
  };
  return functions;
}

/** For a library that calls `Math` itself. `work` must not be async. */
export function withPortableMath<Result>(work: () => Result): Result {
  const portable = portableMath();
  const own = Object.fromEntries(Object.keys(portable).map((name) => [name, Math[name as Approximated]]));
  Object.assign(Math, portable);
  try {
    return work();
  } finally {
    Object.assign(Math, own);
  }
}
