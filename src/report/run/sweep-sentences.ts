import { describeSettings, gridPosition } from '../../experiment/design.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { counted, grouped, listed } from '../../input/words.js';
import { exactly } from '../../stats/intervals.js';
import { TURNS_MEAN, UNDECIDED_RATE } from '../../stats/measures.js';
import { percent, withInterval } from '../../stats/phrases.js';
import { meanOf, type Totals } from '../../stats/totals.js';
import type { Balance } from '../../studies/run/balance.js';
import { rateFor } from './data.js';
import { frontRunners } from './scenario-sentences.js';

/** The answer for a sweep. No sentence claims a difference that the intervals do not support. */
export function sweepSentences(balance: Balance): string[] {
  return [
    whoWins(balance),
    ranges(balance),
    mostEven(balance),
    largestSwing(balance),
    strongestSetting(balance),
  ].filter(Boolean);
}

function whoWins({ experiment, totals, basis, isExact }: Balance): string {
  const clearWins = experiment.species.map(({ name }) => ({ name, scenarios: 0 }));
  let close = 0;
  for (const scenario of totals) {
    const [first, ...rivals] = frontRunners(scenario, rateFor(basis), isExact);
    if (rivals.length > 0) close++;
    else clearWins[first].scenarios++;
  }
  const winners = clearWins
    .filter(({ scenarios }) => scenarios > 0)
    .sort((a, b) => b.scenarios - a.scenarios);
  const all = counted(totals.length, 'scenario');
  const prize = basis === 'win_share' ? 'The most wins go' : 'The most leads at the end go';
  if (winners.length === 0) return `All ${all} are ${isExact ? 'dead heats' : 'too close to call'}.`;
  if (winners[0].scenarios === totals.length) return `${prize} to ${winners[0].name} in all ${all}.`;
  const parts = winners.map(
    ({ name, scenarios }, index) => `to ${name} in ${grouped(scenarios)}${index === 0 ? ` of ${all}` : ''}`,
  );
  const rest =
    close > 0
      ? `; ${grouped(close)} ${close === 1 ? 'is' : 'are'} ${isExact ? 'tied' : 'too close to call'}`
      : '';
  return `${prize} ${listed(parts, 'and')}${rest}.`;
}

function ranges({ experiment, totals, basis, focus }: Balance): string {
  const span = (figureOf: (scenario: Totals) => number, format: (value: number) => string): string => {
    const values = totals.map(figureOf).sort((a, b) => a - b);
    return [...new Set([values[0], values[values.length - 1]].map(format))].join(' to ');
  };
  const verb = basis === 'win_share' ? 'win' : 'lead';
  const shown = experiment.species.length === 2 ? [0, 1] : [focus];
  const rates = shown.map(
    (index) =>
      `${span((scenario) => meanOf(scenario, rateFor(basis), index) ?? 0, percent)} for ${experiment.species[index].name}`,
  );
  return (
    `Across the sweep, the ${verb} rate is ${listed(rates, 'and')}. ` +
    `${span((scenario) => meanOf(scenario, UNDECIDED_RATE) ?? 0, percent)} of games are undecided` +
    `${basis === 'lead_rate' ? ', so this page goes by who leads at the end' : ''}, ` +
    `and a game lasts ${span(
      (scenario) => meanOf(scenario, TURNS_MEAN) ?? 0,
      (turns) => turns.toFixed(0),
    )} turns on average.`
  );
}

function mostEven(balance: Balance): string {
  const { experiment, mostEven: number, basis } = balance;
  const best = number && balance.dominance(number);
  if (!number || !best || experiment.species.length < 2) return '';
  const alike = balance.numbers.filter(
    (other) => other !== number && (balance.dominance(other)?.low ?? 1) <= best.high,
  ).length;
  const games = basis === 'win_share' ? 'decided games' : 'games with a leader';
  const { name } = experiment.species[best.species];
  const isUneven = frontRunners(balance.totals[number - 1], rateFor(basis), balance.isExact).length === 1;
  return (
    `The most even is scenario ${number} (${settingsOf(balance, number)}), where ${withInterval('rate', best)} of the ${games} ` +
    `${isUneven ? 'still go' : 'go'} to ${name}.` +
    (alike > 0 ? ` ${counted(alike, 'other')} cannot be told from it.` : '')
  );
}

function largestSwing(balance: Balance): string {
  const { experiment } = balance;
  const swing = balance.largestSwing();
  if (!swing) {
    return `No two neighbouring settings differ${balance.isExact ? '' : ' by more than chance could give'}.`;
  }
  const { axis, from, to, species } = swing;
  const { dimensions } = experiment.design;
  const [before, after] = [from, to].map((number) =>
    gridPosition(dimensions, number).map((index, at) => dimensions[at].values[index]),
  );
  const others = describeSettings(dimensions.toSpliced(axis, 1), before.toSpliced(axis, 1));
  const [a, b] = [from, to].map((number) =>
    withInterval('rate', balance.share(number, species) ?? exactly(null)),
  );
  return (
    `The largest clear swing is from ${dimensions[axis].key} = ${before[axis]} to ${after[axis]}${others && `, with ${others}`}: ` +
    `the ${measureOf(balance, species)} goes from ${a} to ${b}.`
  );
}

function strongestSetting(balance: Balance): string {
  const [first, second] = balance.influences();
  if (!second) return '';
  const [top, next] = [first, second].map(({ axis }) => balance.experiment.design.dimensions[axis].key);
  if (first.low <= second.high) return `The runs cannot tell whether ${top} or ${next} matters more.`;
  const points = (share: number): string => (100 * share).toFixed(0);
  return (
    `The setting that matters most is ${top}: over its range it moves the ${measureOf(balance, balance.focus)} ` +
    `by ${points(first.value)} points on average, against ${points(second.value)} for ${next}.`
  );
}

function measureOf({ basis, experiment }: Balance, species: number): string {
  return `${basis === 'win_share' ? 'share of wins' : 'lead rate'} for ${experiment.species[species].name}`;
}

function settingsOf({ experiment }: Balance, number: number): string {
  return describeSettings(experiment.sweep, scenarioOf(experiment, number).swept);
}
