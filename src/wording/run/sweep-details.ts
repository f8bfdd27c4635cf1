// What is said beside the chart of a sweep.
import type { Experiment } from '../../experiment/experiment.js';
import { gridPosition } from '../../experiment/sweep-design.js';
import { counted, grouped, listed, namedScenarios } from '../../input/words.js';
import { isContest, leadingFigure } from '../../stats/leading-figure.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import { describeValues, factorLabel, keysOfFactor, subjectOf, valueLabel } from '../labels.js';
import { roundly } from '../numbers.js';
import type { Sentence } from '../study.js';

/** More scenarios than this are counted instead. */
const NAMED_SCENARIOS = 5;
const NAMED_OTHER_KEYS = 2;

export function sweepDetails(experiment: Experiment, answer: RunAnswer): string[] {
  const [least, most] = answer.ranges.medianLength;
  const lengths =
    least === most
      ? `The median game lasts ${counted(most, 'turn')} in every scenario.`
      : `The median game lasts ${grouped(least)} to ${counted(most, 'turn')}, depending on the scenario.`;
  return [winnersSentence(experiment, answer), swingSentence(experiment, answer), lengths].filter(
    (sentence) => typeof sentence === 'string',
  );
}

function winnersSentence({ species, measures }: Experiment, { balance }: RunAnswer): Sentence {
  const { verdicts } = balance;
  if (!isContest(leadingFigure(measures, balance), species.length)) return false;
  const counts = new Map<string, number>();
  for (const { obstacle, winner, isExact } of verdicts) {
    const open = obstacle ? 'cannot be judged' : isExact ? 'is tied' : 'is too close to call';
    const state = winner === null ? open : `goes to ${species[winner].name}`;
    counts.set(state, (counts.get(state) ?? 0) + 1);
  }
  if (counts.size === 1) return verdicts[0].obstacle ? false : `Every scenario ${[...counts.keys()]}.`;
  const parts = [...counts]
    .sort(([, a], [, b]) => b - a)
    .map(
      ([state, count]) =>
        `${grouped(count)} ${count > 1 ? state.replace(/^is/, 'are').replace(/^goes/, 'go') : state}`,
    );
  return `Of ${counted(verdicts.length, 'scenario')}, ${listed(parts, 'and')}.`;
}

export function swingSentence(experiment: Experiment, { balance }: RunAnswer): Sentence {
  const { largestSwing: swing, steps, verdicts } = balance;
  if (steps === 0) return false;
  const { measure } = leadingFigure(experiment.measures, balance);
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
  const moved = keysOfFactor(experiment, key);
  const fixed = experiment.design.choicesOf(from).filter((choice) => !moved.includes(choice.key));
  const settings = describeValues(
    experiment.game,
    fixed.map((each) => each.key),
    fixed.map(({ value }) => value),
  );
  const where =
    fixed.length > NAMED_OTHER_KEYS ? ` (scenarios ${from} and ${to})` : settings && `, when ${settings}`;
  const [a, b] = [before, after].map((estimate) => roundly(measure.kind, estimate));
  const doubt = rivals > 0 ? `, though ${counted(rivals, 'other')} may be as large` : '';
  return experiment.design.factors.length > 1 || experiment.species.length > 2
    ? `The largest step${among} is ${factorLabel(experiment, key)} from ${start} to ${end}${where}: ${subjectFor(species)} goes from ${a} to ${b}${doubt}.`
    : `The largest step${among} is from ${start} to ${end}, where ${subjectFor(species)} goes from ${a} to ${b}${doubt}.`;
}

export function someScenarios(numbers: readonly number[], noun = 'scenario'): string {
  return numbers.length > NAMED_SCENARIOS ? counted(numbers.length, noun) : namedScenarios(numbers);
}
