/** The winner of an undecided run, and the leader of a tied one. */
export const NOBODY = -1;

/** How each run of a batch ended. A run's index here is its slot. */
export interface Outcomes {
  readonly runs: number;
  readonly species: number;
  readonly turnsPlayed: Int32Array;
  readonly winners: Int32Array;
  /** The turn in which the winner was left alone. */
  readonly winningTurns: Int32Array;
  readonly coinSeeds: Int32Array;
  /** Indexed by slot × species + the species' index, as `peaks` is. */
  readonly finals: Int32Array;
  readonly peaks: Int32Array;
}

export function createOutcomes(runs: number, species: number): Outcomes {
  return {
    runs,
    species,
    turnsPlayed: new Int32Array(runs),
    winners: new Int32Array(runs).fill(NOBODY),
    winningTurns: new Int32Array(runs),
    coinSeeds: new Int32Array(runs),
    finals: new Int32Array(runs * species),
    peaks: new Int32Array(runs * species),
  };
}

/** The species with strictly the most creatures at the end. */
export function leaderOf(outcomes: Outcomes, slot: number): number {
  let leader = NOBODY;
  let most = 0;
  for (let species = 0; species < outcomes.species; species++) {
    const count = outcomes.finals[slot * outcomes.species + species];
    if (count >= most) leader = count > most ? species : NOBODY;
    most = Math.max(most, count);
  }
  return leader;
}
