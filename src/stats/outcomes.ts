/** The winner of an undecided run, and the leader of a tied one. */
export const NOBODY = -1;

/** The turn of something that did not happen. */
export const NEVER = -1;

/** What happened along the way. It costs time to follow, so it is kept only where a measure asks for it. */
export interface History {
  /** These three are indexed as `finals` is, and cover turn 0 and the end of every turn. */
  readonly starts: Int32Array;
  readonly lows: Int32Array;
  /** The first turn after which the species had no creature, or NEVER. */
  readonly extinctTurns: Int32Array;
  /** How often a species had strictly the most creatures when the last to have them was another. */
  readonly leadChanges: Int32Array;
}

/** How each run of a batch ended. A run's index here is its slot. */
export interface Outcomes {
  readonly runs: number;
  readonly species: number;
  readonly turnsPlayed: Int32Array;
  readonly winners: Int32Array;
  /** The turn that decided the winner. */
  readonly winningTurns: Int32Array;
  /** 1 if the run was found to repeat itself with several species alive, so that no more turns would decide it. */
  readonly loops: Int32Array;
  readonly coinSeeds: Int32Array;
  /** Indexed by slot × species + the species' index, as `peaks` is. */
  readonly finals: Int32Array;
  readonly peaks: Int32Array;
  readonly history?: History;
  /** A user's measures by name, and then by slot. NaN is unknown, and a boolean is 1 or 0. */
  readonly measures: Record<string, Float64Array>;
}

export function createOutcomes(runs: number, species: number): Outcomes {
  return {
    runs,
    species,
    turnsPlayed: new Int32Array(runs),
    winners: new Int32Array(runs).fill(NOBODY),
    winningTurns: new Int32Array(runs),
    loops: new Int32Array(runs),
    coinSeeds: new Int32Array(runs),
    finals: new Int32Array(runs * species),
    peaks: new Int32Array(runs * species),
    measures: {},
  };
}

export function createHistory(runs: number, species: number): History {
  return {
    starts: new Int32Array(runs * species),
    lows: new Int32Array(runs * species),
    extinctTurns: new Int32Array(runs * species).fill(NEVER),
    leadChanges: new Int32Array(runs),
  };
}

/** The species with strictly the most creatures at the end. */
export function leaderOf(outcomes: Outcomes, slot: number): number {
  return leaderAmong(outcomes.finals, slot * outcomes.species, outcomes.species);
}

/** The species with strictly the most creatures, where `counts` lists them from index `first`. */
export function leaderAmong(counts: Int32Array, first: number, speciesCount: number): number {
  let leader = NOBODY;
  let most = 0;
  for (let species = 0; species < speciesCount; species++) {
    const count = counts[first + species];
    if (count >= most) leader = count > most ? species : NOBODY;
    most = Math.max(most, count);
  }
  return leader;
}

/** What a formula can ask of a run, and after `<species>_`, of a species. No measure may take such a name. */
export const RUN_FACTS = ['turns_played', 'winner', 'decided_turn', 'lead_changes'] as const;
export const SPECIES_FACTS = ['start', 'final', 'peak', 'low', 'extinct_turn'] as const;

/** The columns of runs.csv that are not facts. Of the keys that can be swept, only `turns` has no dot. */
export const OTHER_COLUMNS = ['scenario', 'run', 'board', 'coin_seed', 'turns'];
