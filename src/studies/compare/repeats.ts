import { type ExactSum, sumOfProducts } from '../../stats/exact-sum.js';
import type { Figure } from '../../stats/measures.js';
import type { Joint } from '../../stats/pair-tally.js';
import { sumsOf, type Totals } from '../../stats/totals.js';

/**
 * Equal for two figures that changed by as much, in either direction, with the same spread on each side and in the
 * pairs. So it is for a figure and its copy, its complement, or the rest of a fixed total: their test is one test.
 * It goes by the data, since a win rate mirrors the other side's only where no game is undecided.
 */
export function changeSignature(sides: readonly { totals: Totals; figure: Figure }[], joint?: Joint): string {
  const { kind } = sides[0].figure.measure;
  const [a, b] = sides.map(({ totals, figure }) => {
    const { size, sum, spread } = sumsOf(totals, figure);
    return { size, sum, spread: sumOfProducts([size, spread?.squares ?? sum], [-1, sum, sum]) };
  });
  const change = String(sumOfProducts([b.sum, a.size], [-1, a.sum, b.size])).replace(/^-/, '');
  // Two counts that never vary could change by as much and have nothing in common.
  const start = kind === 'mean' && a.spread === 0 && b.spread === 0 ? a.sum : '';
  return [kind, change, a.size, a.spread, b.size, b.spread, joint && squaredDifferences(joint), start].join();
}

function squaredDifferences(joint: Joint): ExactSum {
  return 'both' in joint
    ? joint.onlyA + joint.onlyB
    : sumOfProducts([joint[2][0]], [-2, joint[1][1]], [joint[0][2]]);
}
