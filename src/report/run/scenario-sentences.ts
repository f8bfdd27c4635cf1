import { isExact, type Scenario } from '../../experiment/scenario.js';
import { counted, listed } from '../../input/words.js';
import { withInterval } from '../../stats/phrases.js';
import { estimateOf } from '../../stats/summary.js';
import type { Totals } from '../../stats/totals.js';

/** The species with the highest rate, and those whose intervals reach its own. */
export function frontRunners(totals: Totals, measure: 'win_rate' | 'lead_rate', exact: boolean): number[] {
  const estimates = totals.species.map((_, species) => estimateOf(totals, species, measure, exact));
  const order = [...estimates.keys()].sort((a, b) => (estimates[b].value ?? 0) - (estimates[a].value ?? 0));
  return order.filter((species) => (estimates[species].high ?? 1) >= (estimates[order[0]].low ?? 0));
}

/** Who wins, how often and how sure; how many games are undecided; and how long they last. */
export function scenarioSentences(scenario: Scenario, totals: Totals): string[] {
  const exact = isExact(scenario);
  const isMostlyUndecided = 2 * totals.decided < totals.runs;
  const measure = isMostlyUndecided ? 'lead_rate' : 'win_rate';
  const rate = (
    species: number,
    of: 'win_rate' | 'lead_rate' | 'win_share' | 'undecided_rate' = measure,
  ): string => withInterval(of, estimateOf(totals, species, of, exact));
  const nameOf = (species: number): string => scenario.species[species].name;
  const [first, ...rivals] = frontRunners(totals, measure, exact);
  const games = counted(totals.runs, exact ? 'level' : 'game');
  const prize = isMostlyUndecided ? 'The lead at the end goes' : 'The win goes';
  const contenders = [first, ...rivals]
    .slice(0, 3)
    .map((species) => `${nameOf(species)} in ${rate(species)}`);
  const verdict = exact ? 'a dead heat' : 'too close to call';

  return [
    `${prize} to ${listed(contenders, 'and')} of ${games}${rivals.length > 0 ? `: ${verdict}` : ''}.`,
    isMostlyUndecided
      ? `${rate(0, 'undecided_rate')} of the games are undecided after ${counted(scenario.turns, 'turn')}, so leads say more than wins; the win rate for ${nameOf(first)} is ${rate(first, 'win_rate')}.`
      : `That is ${rate(first, 'win_share')} of the decided games for ${nameOf(first)}; ${rate(0, 'undecided_rate')} of all are undecided.`,
    `A game lasts ${(totals.turnsSum / totals.runs).toFixed(1)} turns on average.`,
  ];
}
