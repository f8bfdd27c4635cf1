import { type Figure, MILLIONTHS } from '../../stats/measures.js';
import type { Joint } from '../../stats/pair-tally.js';
import { sumsOf, type Totals } from '../../stats/totals.js';

/**
 * Equal for two figures that changed by as much, in either direction, with the same spread on each side and in the
 * pairs. So it is for a figure and its copy, its complement, or the rest of a fixed total: their test is one test.
 * It goes by the data, since a win rate mirrors the other side's only where no game is undecided.
 */
export function changeSignature(sides: readonly { totals: Totals; figure: Figure }[], joint?: Joint): string {
  const { kind, scale = 1 } = sides[0].figure.measure;
  const unit = BigInt(MILLIONTHS / scale);
  const [a, b] = sides.map(({ totals, figure }) => {
    const sums = sumsOf(totals, figure);
    const [size, sum] = [BigInt(sums.size), unit * BigInt(sums.sum)];
    return { size, sum, spread: size * unit ** 2n * BigInt(sums.spread?.squares ?? sums.sum) - sum ** 2n };
  });
  const change = (b.sum * a.size - a.sum * b.size) ** 2n;
  const inPairs = joint && ('size' in joint ? (joint.spread?.squares ?? 0) : joint.onlyA + joint.onlyB);
  // Two counts that never vary could change by as much and have nothing in common.
  const start = kind === 'mean' && a.spread + b.spread === 0n ? a.sum : '';
  return [kind, change, a.size, a.spread, b.size, b.spread, unit ** 2n * BigInt(inPairs ?? 0), start].join();
}
