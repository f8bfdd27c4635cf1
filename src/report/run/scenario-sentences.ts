import { isExact, type Scenario } from '../../experiment/scenario.js';
import { counted, listed } from '../../input/words.js';
import { type Measure, TURNS_MEAN, UNDECIDED_RATE, WIN_RATE, WIN_SHARE } from '../../stats/measures.js';
import { withInterval } from '../../stats/phrases.js';
import { estimateOf } from '../../stats/summary.js';
import { countOf, meanOf, type Totals } from '../../stats/totals.js';
import { type RunData, rateFor } from './data.js';

const NAMED_CONTENDERS = 3;

/** The species with the highest rate, and those whose intervals reach its own. */
export function frontRunners(totals: Totals, measure: Measure, exact: boolean): number[] {
  const estimates = totals.sums[measure.name].map((_, species) =>
    estimateOf(totals, { measure, species }, exact),
  );
  const order = [...estimates.keys()].sort((a, b) => (estimates[b].value ?? 0) - (estimates[a].value ?? 0));
  return order.filter((species) => (estimates[species].high ?? 1) >= (estimates[order[0]].low ?? 0));
}

/** Who wins, how often and how sure; how many games are undecided; and how long they last. */
export function scenarioSentences(scenario: Scenario, totals: Totals, basis: RunData['basis']): string[] {
  const exact = isExact(scenario);
  const measure = rateFor(basis);
  const rate = (species: number, of: Measure): string =>
    withInterval('rate', estimateOf(totals, { measure: of, species }, exact));
  const nameOf = (species: number): string => scenario.species[species].name;
  const [first, ...rivals] = frontRunners(totals, measure, exact);
  const games = counted(totals.runs, exact ? 'level' : 'game');
  const undecided = `${rate(0, UNDECIDED_RATE)} are undecided after ${counted(scenario.turns, 'turn')}`;
  const length = `A game lasts ${meanOf(totals, TURNS_MEAN)?.toFixed(1)} turns on average.`;
  const prize = basis === 'win_share' ? 'win' : 'lead at the end';
  if (countOf(totals, measure, first) === 0) {
    return [`In ${games}, no species takes the ${prize}.`, `${undecided}.`, length];
  }

  const contenders = [first, ...rivals]
    .filter((species) => countOf(totals, measure, species) > 0)
    .slice(0, NAMED_CONTENDERS)
    .map((species) => `${nameOf(species)} in ${rate(species, measure)}`);
  const doubt = exact ? 'a dead heat' : contenders.length > 1 ? 'too close to call' : 'too few to call';
  return [
    `The ${prize} goes to ${listed(contenders, 'and')} of ${games}${rivals.length > 0 ? `: ${doubt}` : ''}.`,
    basis === 'win_share'
      ? `That is ${rate(first, WIN_SHARE)} of the decided games for ${nameOf(first)}; ${undecided}.`
      : `Leads say more than wins here, since ${undecided}. The win rate for ${nameOf(first)} is ${rate(first, WIN_RATE)}.`,
    length,
  ];
}
