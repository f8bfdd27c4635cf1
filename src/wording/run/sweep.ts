import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { gridPosition } from '../../experiment/sweep-design.js';
import { capitalised, counted, grouped, listed, namedScenarios } from '../../input/words.js';
import { isContest, LEAST_GAMES_TO_JUDGE, leadingFigure, type Obstacle } from '../../stats/leading-figure.js';
import { type Kind, LEAD_RATE, type Measure, overAllRuns } from '../../stats/measures.js';
import type { Range, RunAnswer } from '../../studies/run/answer.js';
import { factorLabel, inWords, subjectOf, valueLabel } from '../labels.js';
import { figure, withInterval } from '../numbers.js';
import { headlineOfSweep } from './headline.js';

/** More scenarios than this are counted instead. */
const NAMED_SCENARIOS = 5;

interface Sweep extends RunAnswer {
  readonly experiment: Experiment;
  /** The leading one. */
  readonly measure: Measure;
  readonly hasRivals: boolean;
}

/** The answer for a sweep. It claims only what its `balance` does. */
export function sweepSentences(experiment: Experiment, answer: RunAnswer): string[] {
  const leading = leadingFigure(experiment.measures, answer.balance);
  const hasRivals = isContest(leading, experiment.species.length);
  const sweep = { ...answer, experiment, measure: leading.measure, hasRivals };
  if (leading.isHeadline) {
    const { extremes, verdicts } = answer.balance;
    return [
      headlineOfSweep(experiment, leading, extremes, (number) => !verdicts[number - 1].obstacle),
      extremes ? unjudged(sweep) : '',
      mostEven(sweep),
      extremes && extremes.lowest.value !== extremes.highest.value ? largestSwing(sweep) : '',
    ].filter(Boolean);
  }
  return [
    hasRivals ? whoWins(sweep) : leadingRange(sweep),
    unjudged(sweep),
    [hasRivals && leadingRange(sweep), hasRivals && undecided(sweep), lengths(sweep)]
      .filter(Boolean)
      .join(' '),
    mostEven(sweep),
    largestSwing(sweep),
  ].filter(Boolean);
}

function whoWins({ experiment, measure, balance: { verdicts } }: Sweep): string {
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
  const prize = measure === LEAD_RATE ? 'The most leads at the end go' : 'The most wins go';
  if (winners[0].scenarios === judged.length) return `${prize} to ${winners[0].name} in ${every}.`;
  const parts = winners.map(
    ({ name, scenarios }, index) => `to ${name} in ${grouped(scenarios)}${index === 0 ? ` of ${all}` : ''}`,
  );
  return `${prize} ${listed(parts, 'and')}${rest && `; ${rest}`}.`;
}

function unjudged({ measure, hasRivals, balance: { verdicts, isHeadline } }: Sweep): string {
  const [lacking, counting] =
    measure === LEAD_RATE
      ? ['end with no species ahead', ' end with a species ahead']
      : ['are undecided', ' are decided'];
  const sentence = (obstacle: Obstacle, why: string): string => {
    const numbers = verdicts.flatMap((verdict, index) => (verdict.obstacle === obstacle ? [index + 1] : []));
    if (numbers.length === 0) return '';
    if (numbers.length === verdicts.length) {
      return hasRivals
        ? `In each scenario, ${why}.`
        : `No scenario can be judged alone, since ${why} in each.`;
    }
    return `${capitalised(some(numbers))} cannot be judged, since ${why} there.`;
  };
  const known = isHeadline ? ' have a value for it' : ' were played';
  const few = `fewer than ${LEAST_GAMES_TO_JUDGE} games${hasRivals ? counting : known}`;
  return [sentence('mostly undecided', `most games ${lacking}`), sentence('too few games', few)]
    .filter(Boolean)
    .join(' ');
}

function leadingRange({ measure, ranges }: Sweep): string {
  const spans = ranges.leading.map(
    ({ species, range }) =>
      describeRange(measure.kind, range) + (species === undefined ? '' : ` for ${species}`),
  );
  return `Across the sweep, the ${overAllRuns(measure).name.replace('_', ' ')} is ${listed(spans, 'and')}.`;
}

function undecided({ measure, ranges }: Sweep): string {
  const consequence = measure === LEAD_RATE ? ', so this page goes by who has most creatures at the end' : '';
  return `${describeRange('rate', ranges.undecided)} of games are undecided${consequence}.`;
}

function lengths({ ranges }: Sweep): string {
  const [least, most] = ranges.medianLength;
  return least === most
    ? `The median game lasts ${counted(most, 'turn')} in every scenario.`
    : `The median game lasts ${grouped(least)} to ${counted(most, 'turn')}, depending on the scenario.`;
}

function mostEven({ experiment, measure, balance }: Sweep): string {
  const { mostEven: best, verdicts } = balance;
  if (!best) return '';
  const { scenario, species, share, rivals } = best;
  const keys = experiment.sweep.map(({ key }) => key);
  const settings = inWords(experiment).settings(keys, scenarioOf(experiment, scenario).swept);
  const games = measure === LEAD_RATE ? 'games with a leader' : 'decided games';
  const split = `${withInterval('rate', share)} of the ${games} go to ${experiment.species[species].name}`;
  const judged = verdicts.filter(({ obstacle }) => !obstacle);
  const isOfAll = judged.length === verdicts.length;
  const isSure = rivals.length === 0 || judged.every(({ isExact }) => isExact);
  const [opening, likewise] = judged.every(({ winner }) => winner !== null)
    ? [`No scenario${isOfAll ? '' : ' that can be judged'} is even. The nearest`, 'come as near']
    : [isOfAll ? 'The most even' : 'Of those that can be judged, the most even', 'be as even'];
  return (
    `${opening}${isSure ? '' : ' in these runs'} is scenario ${scenario}, where ${split}. There, ${settings}.` +
    (rivals.length > 0 ? ` ${capitalised(some(rivals, 'other'))} may ${likewise}.` : '')
  );
}

function largestSwing({ experiment, measure, balance }: Sweep): string {
  const { largestSwing: swing, steps, verdicts } = balance;
  if (steps === 0) return '';
  const subjectFor = (species: number): string => subjectOf(experiment, { measure, species });
  const judged = verdicts.filter(({ obstacle }) => !obstacle);
  const among = judged.length < verdicts.length ? ' between scenarios that can be judged' : '';
  if (!swing) {
    const beyond = judged.every(({ isExact }) => isExact) ? '' : ' by more than chance could';
    const subject = balance.isHeadline ? subjectFor(balance.focus) : `the ${measure.label.toLowerCase()}`;
    return `No single step of a setting${among} changes ${subject}${beyond}.`;
  }
  const { key, from, to, species, before, after, rivals } = swing;
  const { dimensions } = experiment.design;
  const axis = dimensions.findIndex((dimension) => dimension.key === key);
  const [start, end] = [from, to].map((number) =>
    valueLabel(experiment.game, key, dimensions[axis].values[gridPosition(dimensions, number)[axis]]),
  );
  return (
    `The largest clear swing${among} comes with ${factorLabel(experiment, key)} going from ${start} to ${end} (scenarios ${from} and ${to}): ` +
    `${subjectFor(species)} goes from ${withInterval(measure.kind, before)} to ${withInterval(measure.kind, after)}.` +
    (rivals > 0 ? ` ${counted(rivals, 'other step')} may be as large.` : '')
  );
}

function some(numbers: readonly number[], noun = 'scenario'): string {
  return numbers.length > NAMED_SCENARIOS ? counted(numbers.length, noun) : namedScenarios(numbers);
}

function describeRange(kind: Kind, range: Range): string {
  return [...new Set(range.map((end) => figure(kind, end)))].join(' to ') || 'unknown';
}
