// The one rule for when a scenario can be judged, which the page's script uses too.
import { normalTails } from '../../stats/intervals.js';
import { LEAD_RATE, type Measure, SURVIVAL_RATE, WIN_RATE, WIN_SHARE } from '../../stats/measures.js';
import { countOf, isMostlyUndecided, type Totals } from '../../stats/totals.js';
import { mapTotals, type TotalsList } from '../../stats/totals-table.js';

/** One win each in two decided games is no sign of balance. */
export const LEAST_GAMES_TO_JUDGE = 30;

/** If a smaller share of the scenarios have most of their games decided, wins say too little. */
const LEAST_DECIDED_SCENARIOS = 0.1;

/** The measure that balance is judged by. The last two are for a game of one species. */
export type Basis = 'win_share' | 'lead_rate' | 'win_rate' | 'survival_rate';

/** Why a scenario cannot be judged: most of its games have no winner, or no leader, or too few have one. */
export type Obstacle = 'mostly undecided' | 'too few games';

/** The species in the order of how many games they take, and how far the first is from the second. */
export interface Standing {
  readonly order: readonly number[];
  /** By species. */
  readonly taken: readonly number[];
  /** The games that anyone takes. */
  readonly games: number;
  readonly obstacle: Obstacle | undefined;
}

const MEASURES: Record<Basis, Measure> = {
  win_share: WIN_SHARE,
  lead_rate: LEAD_RATE,
  win_rate: WIN_RATE,
  survival_rate: SURVIVAL_RATE,
};

export function measureFor(basis: Basis): Measure {
  return MEASURES[basis];
}

/** The rate, over all games, that goes with what balance is judged by. */
export function rateFor(basis: Basis): Measure {
  return basis === 'win_share' ? WIN_RATE : MEASURES[basis];
}

export function basisOf(scenarios: TotalsList): Basis {
  if (scenarios.at(0)?.sums[WIN_RATE.name].length === 1) {
    return mapTotals(scenarios, (totals) => countOf(totals, WIN_RATE)).some(Boolean)
      ? 'win_rate'
      : 'survival_rate';
  }
  const decided = mapTotals(scenarios, isMostlyUndecided).filter((isUndecided) => !isUndecided).length;
  return decided < LEAST_DECIDED_SCENARIOS * scenarios.length ? 'lead_rate' : 'win_share';
}

/** A scenario can be judged if at least half of its games count and, unless it is exact, at least 30 do. */
export function standingIn(totals: Totals, basis: Basis, isExact: boolean): Standing {
  const taken = totals.sums[rateFor(basis).name].map(({ sum }) => Number(sum));
  const games = taken.reduce((sum, count) => sum + count);
  // A species that is alone has no rival to be undecided against, so all its games count.
  const counting = taken.length > 1 ? games : totals.runs;
  const scarcity = isExact || counting >= LEAST_GAMES_TO_JUDGE ? undefined : 'too few games';
  return {
    order: [...taken.keys()].sort((a, b) => taken[b] - taken[a]),
    taken,
    games,
    obstacle: 2 * counting < totals.runs ? 'mostly undecided' : scarcity,
  };
}

/** The chance that the first species would be this far ahead of a rival that is as good: a sign test. */
export function chanceOfLead({ order, taken }: Standing, rival: number, isExact: boolean): number {
  const [own, other] = [taken[order[0]], taken[rival]];
  if (own === other) return 1;
  return isExact ? 0 : normalTails((own - other - 1) / Math.sqrt(own + other));
}
