import type { Agreement } from './differences.js';
import { type Figure, valuesOf } from './measures.js';
import type { Outcomes } from './outcomes.js';
import { addProducts, type Products, productsOf } from './paired-means.js';

/** One figure, as each side has it. */
export interface FigurePair {
  readonly a: Figure;
  readonly b: Figure;
}

/** Of the runs in which both sides know a figure: how a rate agrees, or a mean's products. */
export type Joint = Agreement | Products;

/** `a` and `b` hold runs of the same numbers, slot for slot. */
export function jointOf(pair: FigurePair, a: Outcomes, b: Outcomes): Joint {
  const [first, second] = [valuesOf(pair.a, a), valuesOf(pair.b, b)];
  if (pair.a.measure.kind === 'mean') return productsOf(first, second);
  const counts = [0, 0, 0, 0];
  for (let slot = 0; slot < first.length; slot++) {
    const cell = 2 * first[slot] + second[slot];
    if (!Number.isNaN(cell)) counts[cell]++;
  }
  const [neither, onlyB, onlyA, both] = counts;
  return { both, onlyA, onlyB, neither };
}

export function addJoints(x: Joint, y: Joint): Joint {
  if (!('both' in x)) return addProducts(x, y as Products);
  const { both, onlyA, onlyB, neither } = y as Agreement;
  return {
    both: x.both + both,
    onlyA: x.onlyA + onlyA,
    onlyB: x.onlyB + onlyB,
    neither: x.neither + neither,
  };
}
