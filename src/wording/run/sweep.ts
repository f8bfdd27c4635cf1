import { gridPosition } from '../../experiment/design.js';
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { nameOfFigure } from '../../experiment/figures.js';
import { capitalised, counted, grouped, listed, namedScenarios } from '../../input/words.js';
import { type Measure, UNDECIDED_RATE } from '../../stats/measures.js';
import { percent, withInterval } from '../../stats/phrases.js';
import { meanOf } from '../../stats/totals.js';
import { mapTotals, type TotalsList } from '../../stats/totals-table.js';
import type { Balance, Verdict } from '../../studies/run/balance.js';
import { LEAST_GAMES_TO_JUDGE, measureFor, rateFor } from '../../studies/run/verdict.js';
import { factorLabel, figureLabel, inWords, valueLabel } from '../labels.js';

/** More scenarios than this are counted instead. */
const NAMED_SCENARIOS = 5;

/** A finished sweep. The lists have an entry for each scenario, in order. */
export interface Sweep {
  readonly experiment: Experiment;
  readonly balance: Balance;
  readonly totals: TotalsList;
  readonly medianLengths: readonly number[];
}

/** The answer for a sweep. It claims only what `balance` does. */
export function sweepSentences(sweep: Sweep): string[] {
  const hasRivals = sweep.experiment.species.length > 1;
  return [
    hasRivals ? whoWins(sweep) : rates(sweep),
    unjudged(sweep),
    [hasRivals && rates(sweep), hasRivals && undecided(sweep), lengths(sweep)].filter(Boolean).join(' '),
    mostEven(sweep),
    largestSwing(sweep),
  ].filter(Boolean);
}

function whoWins({ experiment, balance: { basis, verdicts } }: Sweep): string {
  const judged = verdicts.filter(({ obstacle }) => !obstacle);
  if (judged.length === 0) return `None of the ${counted(verdicts.length, 'scenario')} can be judged.`;
  const all = `${counted(judged.length, 'scenario')}${judged.length < verdicts.length ? ' that can be judged' : ''}`;
  const every = judged.length > 1 ? `all ${all}` : 'the one scenario that can be judged';
  const winners = experiment.species
    .map(({ name }, species) => ({
      name,
      scenarios: judged.filter(({ winner }) => winner === species).length,
    }))
    .filter(({ scenarios }) => scenarios > 0)
    .sort((a, b) => b.scenarios - a.scenarios);
  const open = [false, true]
    .map((isTie) => ({
      count: judged.filter(({ winner, isExact }) => winner === null && isExact === isTie).length,
      state: isTie ? 'tied' : 'too close to call',
    }))
    .filter(({ count }) => count > 0);
  const are = (count: number): string => (count === 1 ? 'is' : 'are');
  const rest = listed(
    open.map(({ count, state }) => `${grouped(count)} ${are(count)} ${state}`),
    'and',
  );
  if (winners.length === 0) {
    return open.length > 1
      ? `Of ${all}, ${rest}.`
      : `${capitalised(every)} ${are(judged.length)} ${open[0].state}.`;
  }
  const prize = basis === 'win_share' ? 'The most wins go' : 'The most leads at the end go';
  if (winners[0].scenarios === judged.length) return `${prize} to ${winners[0].name} in ${every}.`;
  const parts = winners.map(
    ({ name, scenarios }, index) => `to ${name} in ${grouped(scenarios)}${index === 0 ? ` of ${all}` : ''}`,
  );
  return `${prize} ${listed(parts, 'and')}${rest && `; ${rest}`}.`;
}

function unjudged({ experiment, balance: { basis, verdicts } }: Sweep): string {
  const [lacking, counting] =
    basis === 'win_share'
      ? ['are undecided', ' are decided']
      : ['end with no species ahead', ' end with a species ahead'];
  const sentence = (obstacle: Verdict['obstacle'], why: string): string => {
    const numbers = verdicts.flatMap((verdict, index) => (verdict.obstacle === obstacle ? [index + 1] : []));
    if (numbers.length === 0) return '';
    if (numbers.length === verdicts.length) {
      return experiment.species.length > 1
        ? `In each scenario, ${why}.`
        : `No scenario can be judged alone, since ${why} in each.`;
    }
    return `${capitalised(some(numbers))} cannot be judged, since ${why} there.`;
  };
  const few = `fewer than ${LEAST_GAMES_TO_JUDGE} games${experiment.species.length > 1 ? counting : ' were played'}`;
  return [sentence('mostly undecided', `most games ${lacking}`), sentence('too few games', few)]
    .filter(Boolean)
    .join(' ');
}

function rates({ experiment, totals, balance: { basis, focus } }: Sweep): string {
  const measure = rateFor(basis);
  const shown = experiment.species.length === 2 ? [0, 1] : [focus];
  const spans = shown.map(
    (index) => `${rateSpan(totals, measure, index)} for ${experiment.species[index].name}`,
  );
  return `Across the sweep, the ${measure.name.replace('_', ' ')} is ${listed(spans, 'and')}.`;
}

function undecided({ totals, balance: { basis } }: Sweep): string {
  const consequence = basis === 'lead_rate' ? ', so this page goes by who has most creatures at the end' : '';
  return `${rateSpan(totals, UNDECIDED_RATE, 0)} of games are undecided${consequence}.`;
}

function lengths({ medianLengths }: Sweep): string {
  const [least, most] = ends(medianLengths);
  return least === most
    ? `The median game lasts ${counted(most, 'turn')} in every scenario.`
    : `The median game lasts ${grouped(least)} to ${counted(most, 'turn')}, depending on the scenario.`;
}

function mostEven({ experiment, balance }: Sweep): string {
  const { mostEven: best, basis, verdicts } = balance;
  if (!best) return '';
  const { scenario, species, share, rivals } = best;
  const keys = experiment.sweep.map(({ key }) => key);
  const settings = inWords(experiment).settings(keys, scenarioOf(experiment, scenario).swept);
  const games = basis === 'win_share' ? 'decided games' : 'games with a leader';
  const split = `${withInterval('rate', share)} of the ${games} go to ${experiment.species[species].name}`;
  const judged = verdicts.filter(({ obstacle }) => !obstacle);
  const isOfAll = judged.length === verdicts.length;
  const isSure = rivals.length === 0 || judged.every(({ isExact }) => isExact);
  const [opening, likewise] = judged.every(({ winner }) => winner !== null)
    ? [`No scenario${isOfAll ? '' : ' that can be judged'} is even. The nearest`, 'come as near']
    : [isOfAll ? 'The most even' : 'Of those that can be judged, the most even', 'be as even'];
  return (
    `${opening}${isSure ? '' : ' in these runs'} is scenario ${scenario}, where ${split}. It has ${settings}.` +
    (rivals.length > 0 ? ` ${capitalised(some(rivals, 'other'))} may ${likewise}.` : '')
  );
}

function largestSwing({ experiment, balance }: Sweep): string {
  const { largestSwing: swing, basis, steps, verdicts } = balance;
  if (steps === 0) return '';
  const judged = verdicts.filter(({ obstacle }) => !obstacle);
  const among = judged.length < verdicts.length ? ' between scenarios that can be judged' : '';
  if (!swing) {
    const beyond = judged.every(({ isExact }) => isExact) ? '' : ' by more than chance could';
    return `No single step of a setting${among} changes the ${measureFor(basis).label.toLowerCase()}${beyond}.`;
  }
  const { key, from, to, species, before, after, rivals } = swing;
  const { dimensions } = experiment.design;
  const axis = dimensions.findIndex((dimension) => dimension.key === key);
  const [start, end] = [from, to].map((number) =>
    valueLabel(experiment, key, dimensions[axis].values[gridPosition(dimensions, number)[axis]]),
  );
  return (
    `The largest clear swing${among} comes with ${factorLabel(experiment, key)} going from ${start} to ${end} (scenarios ${from} and ${to}): ` +
    `the ${figureLabel(nameOfFigure(experiment, { measure: measureFor(basis), species }))} goes from ${withInterval('rate', before)} to ${withInterval('rate', after)}.` +
    (rivals > 0 ? ` ${counted(rivals, 'other step')} may be as large.` : '')
  );
}

function some(numbers: readonly number[], noun = 'scenario'): string {
  return numbers.length > NAMED_SCENARIOS ? counted(numbers.length, noun) : namedScenarios(numbers);
}

function rateSpan(totals: TotalsList, measure: Measure, species: number): string {
  const values = mapTotals(totals, (scenario) => meanOf(scenario, measure, species) ?? 0);
  return [...new Set(ends(values).map(percent))].join(' to ');
}

function ends(values: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  return [sorted[0], sorted[sorted.length - 1]];
}
