import type { Agreement } from './differences.js';
import { addExactly, type ExactSum } from './exact-sum.js';
import type { Rate } from './measures.js';
import { leaderOf, NOBODY, type Outcomes } from './outcomes.js';
import { addRun, emptyTotals, type Totals } from './totals.js';

/** One species on both sides. */
export interface SpeciesPair {
  /** Its index on each side. */
  readonly a: number;
  readonly b: number;
  readonly agreements: Record<Rate, Agreement>;
  /** Of the differences in its final count. */
  squares: ExactSum;
  nonZero: number;
}

/** Two scenarios' runs, taken in pairs with the same number. Plain JSON. */
export interface PairTally {
  readonly a: Totals;
  readonly b: Totals;
  readonly species: SpeciesPair[];
}

export interface RunAt {
  readonly outcomes: Outcomes;
  readonly slot: number;
}

export function emptyPairTally(
  speciesA: number,
  speciesB: number,
  shared: readonly { a: number; b: number }[],
): PairTally {
  const none = (): Agreement => ({ both: 0, onlyA: 0, onlyB: 0, neither: 0 });
  return {
    a: emptyTotals(speciesA),
    b: emptyTotals(speciesB),
    species: shared.map(({ a, b }) => ({
      a,
      b,
      agreements: {
        survival_rate: none(),
        win_rate: none(),
        win_share: none(),
        lead_rate: none(),
        undecided_rate: none(),
      },
      squares: 0,
      nonZero: 0,
    })),
  };
}

export function addPair(tally: PairTally, a: RunAt, b: RunAt): void {
  addRun(tally.a, a.outcomes, a.slot);
  addRun(tally.b, b.outcomes, b.slot);
  const [winnerA, winnerB] = [a.outcomes.winners[a.slot], b.outcomes.winners[b.slot]];
  const [leaderA, leaderB] = [leaderOf(a.outcomes, a.slot), leaderOf(b.outcomes, b.slot)];
  for (const pair of tally.species) {
    const finalA = a.outcomes.finals[a.slot * a.outcomes.species + pair.a];
    const finalB = b.outcomes.finals[b.slot * b.outcomes.species + pair.b];
    const { agreements } = pair;
    count(agreements.survival_rate, finalA > 0, finalB > 0);
    count(agreements.win_rate, winnerA === pair.a, winnerB === pair.b);
    if (winnerA !== NOBODY && winnerB !== NOBODY) {
      count(agreements.win_share, winnerA === pair.a, winnerB === pair.b);
    }
    count(agreements.lead_rate, leaderA === pair.a, leaderB === pair.b);
    count(agreements.undecided_rate, winnerA === NOBODY, winnerB === NOBODY);
    pair.squares = addExactly(pair.squares, (finalB - finalA) ** 2);
    pair.nonZero += Number(finalA !== finalB);
  }
}

function count(agreement: Agreement, a: boolean, b: boolean): void {
  if (a && b) agreement.both++;
  else if (a) agreement.onlyA++;
  else if (b) agreement.onlyB++;
  else agreement.neither++;
}
