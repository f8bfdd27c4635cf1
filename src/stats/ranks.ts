import { squared } from './arithmetic.js';
import { Holm } from './differences.js';
import { type Sample, studentTails } from './intervals.js';

/** The ranks that an entrant could truly have. */
export interface RankRange {
  readonly best: number;
  readonly worst: number;
}

/** How coarse a lead is. */
export interface LeadScale {
  /** The points that one head-to-head board is worth. */
  readonly step: number;
  readonly entrants: number;
}

/** The variance of so many coin-toss boards is added, so that a few real ones that happen to agree do not look certain. */
const LUCKY_BOARDS = 2;

/**
 * The p-value of a lead over some boards: Student's, with a continuity correction. The variance that is added is that
 * of boards on which a coin decides each pairing. It fades with more boards, and beside the lead with more entrants.
 */
export function leadPValue({ size, sum, squares }: Sample, { step, entrants }: LeadScale): number {
  const excess = Math.abs(Number(sum)) - step;
  if (size < 2 || excess <= 0) return 1;
  const luck = (LUCKY_BOARDS * entrants * squared(step)) / 2;
  const variance = (Number(squares) - squared(Number(sum)) / size + luck) / (size - 1);
  return studentTails(excess / Math.sqrt(size * variance), size - 1);
}

/**
 * From each entrant's points on each board. Every two are compared board by board, under Holm's method, so the chance
 * that any of the ranges is wrong is 5% or less.
 */
export function rankRanges(points: readonly (readonly number[])[], step: number): RankRange[] {
  const entrants = points.length;
  const leads = points.flatMap((own, first) =>
    points.slice(0, first).map((other, second) => {
      const lead = leadOf(own, other);
      const [above, below] = lead.sum > 0 ? [first, second] : [second, first];
      return { above, below, pValue: leadPValue(lead, { step, entrants }) };
    }),
  );
  const ranges = points.map(() => ({ best: 1, worst: entrants }));
  for (const { above, below } of significantAmong(leads)) {
    ranges[above].worst--;
    ranges[below].best++;
  }
  return ranges;
}

/** Those that stand under Holm's method. */
export function significantAmong<Test extends { readonly pValue: number }>(tests: readonly Test[]): Test[] {
  const holm = new Holm(tests.length);
  for (const { pValue } of tests) holm.add(pValue);
  const threshold = holm.threshold();
  return tests.filter(({ pValue }) => pValue <= threshold);
}

function leadOf(own: readonly number[], other: readonly number[]): Sample & { sum: number } {
  let [sum, squares] = [0, 0];
  for (let board = 0; board < own.length; board++) {
    const lead = own[board] - other[board];
    sum += lead;
    squares += lead * lead;
  }
  return { size: own.length, sum, squares };
}
