// What could change a decision that rests on a sweep.
import type { Experiment } from '../../experiment/experiment.js';
import { capitalised, counted, grouped } from '../../input/words.js';
import { exactly } from '../../stats/intervals.js';
import { isContest, LEAST_GAMES_TO_JUDGE, type Leading, leadingFigure } from '../../stats/leading-figure.js';
import { LEAD_RATE } from '../../stats/measures.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import { roundly } from '../numbers.js';
import type { Sentence } from '../study.js';
import { beingUndecided, NOTABLE_SHARE, placeOf } from './phrases.js';
import { someScenarios } from './sweep-details.js';

export interface Sweep extends RunAnswer {
  readonly experiment: Experiment;
  readonly leading: Leading;
  readonly hasRivals: boolean;
}

export function sweepOf(experiment: Experiment, answer: RunAnswer): Sweep {
  const leading = leadingFigure(experiment.measures, answer.balance);
  return { ...answer, experiment, leading, hasRivals: isContest(leading, experiment.species.length) };
}

export function undecidedState({ experiment, undecided }: Sweep): string {
  const isLimitSwept = experiment.sweep.some(({ key }) => key === 'turns');
  if (undecided.areCutOff && isLimitSwept) return 'reach the turn limit undecided';
  return beingUndecided(undecided.areCutOff && counted(experiment.turns, 'turn'));
}

export function undecidedRange(sweep: Sweep): Sentence {
  const { experiment, leading, ranges, hasWins } = sweep;
  const [least, most] = ranges.undecided;
  if (!hasWins || experiment.species.length < 2 || most < NOTABLE_SHARE) return false;
  const [from, to] = [least, most].map((share) => roundly('rate', exactly(share)));
  const games = from === to ? `${to} of games` : `Depending on the scenario, ${from} to ${to} of games`;
  const isByLead = leading.measure === LEAD_RATE && !leading.isHeadline;
  return `${games} ${undecidedState(sweep)}${isByLead ? ', so this goes by who has most creatures at the end' : ''}.`;
}

export function unjudged({ experiment, leading, hasRivals, balance: { verdicts } }: Sweep): Sentence {
  const numbers = verdicts.flatMap(({ obstacle }, index) => (obstacle ? index + 1 : []));
  if (numbers.length === 0) return false;
  const [lacking, counting] =
    leading.measure === LEAD_RATE ? ['no leader', 'have a leader'] : ['no winner', 'are decided'];
  const known = leading.isHeadline ? 'have a value for it' : 'were played';
  const reasons = Object.entries({
    'mostly undecided': `most games end with ${lacking}`,
    'too few games': `fewer than ${grouped(LEAST_GAMES_TO_JUDGE)} games ${hasRivals ? counting : known}`,
  }).flatMap(([kind, reason]) => (verdicts.some(({ obstacle }) => obstacle === kind) ? reason : []));
  if (numbers.length === 1)
    return `${capitalised(placeOf(experiment, numbers[0]))}, ${reasons[0]}, so that scenario cannot be judged.`;
  return numbers.length === verdicts.length
    ? `No scenario can be judged, since ${reasons.join(' or ')} in each.`
    : `${capitalised(someScenarios(numbers))} cannot be judged, since ${reasons.join(' or ')} there.`;
}
