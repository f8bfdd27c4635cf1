// Which species is ahead in a set of games, and how surely.

import { type Estimate, normalTails, wilsonInterval } from './intervals.js';
import type { Measure } from './measures.js';
import { significantAmong } from './ranks.js';
import type { Totals } from './totals.js';

/** A level is steady if its commonest outcome surely comes at least this often, and fragile if surely less. */
export const STEADY_SHARE = 0.9;

export interface Standing {
  /** The species, from the one that takes most games. */
  readonly order: readonly number[];
  /** By species. */
  readonly taken: readonly number[];
  /** The games that anyone takes. */
  readonly games: number;
}

/** A species, or why there is none. */
export type LevelWinner = number | 'close' | 'undecided';

export interface Steadiness {
  readonly verdict: 'steady' | 'fragile' | 'unclear';
  /** The commonest outcome: the species that takes the game, or null if none does. */
  readonly species: number | null;
  readonly share: Estimate;
}

/** A species takes the games in which its `rate` comes true. */
export function standingIn(totals: Totals, rate: Measure): Standing {
  const taken = totals.sums[rate.name].map(({ sum }) => Number(sum));
  return {
    order: [...taken.keys()].sort((a, b) => taken[b] - taken[a]),
    taken,
    games: taken.reduce((sum, count) => sum + count),
  };
}

/** The chance that the first species would be this far ahead of a rival that is as good: a sign test. */
export function chanceOfLead({ order, taken }: Standing, rival: number, isExact: boolean): number {
  const [own, other] = [taken[order[0]], taken[rival]];
  if (own === other) return 1;
  return isExact ? 0 : normalTails((own - other - 1) / Math.sqrt(own + other));
}

/** For each, the species that clearly takes more games than any other, or null. It allows for how many there are. */
export function clearWinners(
  standings: readonly (Standing & { readonly isExact: boolean })[],
): (number | null)[] {
  const leads = standings.map((each) => ({ pValue: chanceOfLead(each, each.order[1], each.isExact) }));
  const clear = new Set(significantAmong(leads));
  return leads.map((lead, index) => (clear.has(lead) ? standings[index].order[0] : null));
}

/** Of each level's totals, for two species or more. Nobody wins a level that most of its games leave open. */
export function levelWinners(levels: readonly Totals[], rate: Measure, isExact: boolean): LevelWinner[] {
  const standings = levels.map((totals) => ({ ...standingIn(totals, rate), isExact }));
  return clearWinners(standings).map((winner, index) =>
    2 * standings[index].games < levels[index].runs ? 'undecided' : (winner ?? 'close'),
  );
}

export function steadinessOf(totals: Totals, rate: Measure): Steadiness {
  const { order, taken, games } = standingIn(totals, rate);
  const [most, untaken] = [taken[order[0]], totals.runs - games];
  const share = wilsonInterval(Math.max(most, untaken), totals.runs);
  const doubt = (share.high ?? 1) < STEADY_SHARE ? 'fragile' : 'unclear';
  return {
    verdict: (share.low ?? 0) >= STEADY_SHARE ? 'steady' : doubt,
    species: most < untaken ? null : order[0],
    share,
  };
}
