// Levels are told apart, since a figure over all of them may be true of none.
import { estimateIn, onLevel } from '../../experiment/estimates.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { capitalised, counted, grouped, listed } from '../../input/words.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Figure, LEAD_RATE, type Measure, overAllRuns } from '../../stats/measures.js';
import { type LevelWinner, levelWinners, standingIn } from '../../stats/species-lead.js';
import { meanOf, type Totals } from '../../stats/totals.js';
import { doing } from '../labels.js';
import { roundly } from '../numbers.js';
import { type Sentence, someOf } from '../study.js';
import { taking } from './phrases.js';

/** With fewer games on each, hardly any level could have a clear winner. */
const LEAST_GAMES = 10;

export function areTellable(scenario: Scenario, levels: readonly Totals[]): boolean {
  const isWhole = levels.length > 1 && levels.length === scenario.levels?.count;
  return isWhole && (isExact(scenario) || levels.every(({ runs }) => runs >= LEAST_GAMES));
}

/** How many go to each side, and then the closest level or, where there is no chance, the rarer winner's. */
export function levelsContest(scenario: Scenario, levels: readonly Totals[], measure: Measure): Sentence[] {
  const exact = isExact(scenario);
  const winners = levelWinners(levels, measure, exact);
  const outcomes = [...scenario.species.keys(), 'close' as const, 'undecided' as const]
    .map((winner) => ({ winner, levels: [...winners.keys()].filter((level) => winners[level] === winner) }))
    .filter((outcome) => outcome.levels.length > 0);
  const stateOf = (winner: LevelWinner, count: number): string => {
    const [go, are] = count > 1 ? ['go', 'are'] : ['goes', 'is'];
    if (winner === 'close') return `${are} too close to call`;
    if (winner === 'undecided')
      return `${are} ${exact ? '' : 'mostly '}${measure === LEAD_RATE ? 'tied' : 'undecided'}`;
    return `${go} to ${scenario.species[winner].name}`;
  };
  const parts = outcomes.map(
    ({ winner, levels: { length } }) => `${grouped(length)} ${stateOf(winner, length)}`,
  );
  const tally =
    outcomes.length > 1
      ? `Of ${counted(levels.length, 'level')}, ${listed(parts, 'and')}.`
      : `${levels.length > 2 ? `All ${grouped(levels.length)}` : 'Both'} levels ${stateOf(outcomes[0].winner, levels.length)}.`;
  if (!exact) return [tally, closestLevel(scenario, levels, measure, winners)];

  const [rarest] = outcomes
    .filter(({ winner }) => typeof winner === 'number')
    .sort((a, b) => a.levels.length - b.levels.length);
  if (!rarest || outcomes.length === 1) return [tally];
  const { name } = scenario.species[Number(rarest.winner)];
  const names = someOf(rarest.levels.map((level) => nameOf(scenario, level)));
  return [tally, `${capitalised(doing(name, measure === LEAD_RATE ? 'lead' : 'win'))} on ${names}.`];
}

function closestLevel(
  scenario: Scenario,
  levels: readonly Totals[],
  measure: Measure,
  winners: readonly LevelWinner[],
): Sentence {
  const contested = levels.flatMap((totals, level) => {
    const { order, taken, games } = standingIn(totals, measure);
    return winners[level] === 'undecided' ? [] : { level, species: order[0], share: taken[order[0]] / games };
  });
  if (contested.length < 2) return false;
  const { level, species, share } = contested.reduce((best, each) => (each.share < best.share ? each : best));
  if (share === 1 && contested.length === levels.length)
    return `On each, the same side took every game that had a ${measure === LEAD_RATE ? 'leader' : 'winner'}.`;
  const estimate = estimateOn(scenario, levels, level, { measure: overAllRuns(measure), species });
  const result = taking(scenario.species[species].name, measure, estimate);
  return `The closest in these runs is ${nameOf(scenario, level)}, where ${result} of games.`;
}

/** To follow a sentence on the same figure over all the levels. */
export function levelsRange(scenario: Scenario, levels: readonly Totals[], figure: Figure): Sentence {
  const known = levels.flatMap((totals, level) => {
    const value = meanOf(totals, figure.measure, figure.species);
    return value === null ? [] : { level, value };
  });
  const sorted = known.sort((a, b) => a.value - b.value);
  if (sorted[0]?.value === sorted.at(-1)?.value) return false;
  const [from, to] = [sorted[0], sorted[sorted.length - 1]].map(
    ({ level }) =>
      `${roundly(figure.measure.kind, estimateOn(scenario, levels, level, figure))} on ${nameOf(scenario, level)}`,
  );
  return `By level, that runs from ${from} to ${to}.`;
}

function estimateOn(scenario: Scenario, levels: readonly Totals[], level: number, figure: Figure): Estimate {
  return estimateIn(onLevel(scenario, level), levels[level], figure);
}

function nameOf({ levels }: Scenario, level: number): string {
  return levels?.byIndex[level].name ?? '';
}
