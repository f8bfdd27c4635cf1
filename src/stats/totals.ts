import { addExactly, type ExactSum } from './exact-sum.js';
import { leaderOf, NOBODY, type Outcomes } from './outcomes.js';

export interface SpeciesTotals {
  survivals: number;
  wins: number;
  leads: number;
  finalSum: number;
  finalSquares: ExactSum;
  peakSum: number;
}

/** The integers behind a row of summary.csv or boards.csv, for each species. */
export interface Totals {
  runs: number;
  decided: number;
  turnsSum: number;
  readonly species: SpeciesTotals[];
}

export function emptyTotals(species: number): Totals {
  return {
    runs: 0,
    decided: 0,
    turnsSum: 0,
    species: Array.from({ length: species }, () => ({
      survivals: 0,
      wins: 0,
      leads: 0,
      finalSum: 0,
      finalSquares: 0,
      peakSum: 0,
    })),
  };
}

export function addRun(totals: Totals, outcomes: Outcomes, slot: number): void {
  totals.runs++;
  totals.turnsSum += outcomes.turnsPlayed[slot];
  const winner = outcomes.winners[slot];
  if (winner !== NOBODY) {
    totals.decided++;
    totals.species[winner].wins++;
  }
  const leader = leaderOf(outcomes, slot);
  if (leader !== NOBODY) totals.species[leader].leads++;
  for (let index = 0; index < outcomes.species; index++) {
    const species = totals.species[index];
    const final = outcomes.finals[slot * outcomes.species + index];
    species.survivals += Math.sign(final);
    species.finalSum += final;
    species.finalSquares = addExactly(species.finalSquares, final * final);
    species.peakSum += outcomes.peaks[slot * outcomes.species + index];
  }
}

export function addTotals(into: Totals, other: Totals): void {
  into.runs += other.runs;
  into.decided += other.decided;
  into.turnsSum += other.turnsSum;
  into.species.forEach((species, index) => {
    const more = other.species[index];
    species.survivals += more.survivals;
    species.wins += more.wins;
    species.leads += more.leads;
    species.finalSum += more.finalSum;
    species.finalSquares = addExactly(species.finalSquares, more.finalSquares);
    species.peakSum += more.peakSum;
  });
}

/** Then leads say more than wins. */
export function isMostlyUndecided({ decided, runs }: Totals): boolean {
  return 2 * decided < runs;
}
