import { capitalised } from '../../input/words.js';
import { TURNS_MEAN } from '../../stats/measures.js';
import { subjectOf } from '../labels.js';
import { roundly } from '../numbers.js';
import type { Sentence } from '../study.js';
import { type Sweep, undecidedRange, unjudged } from './caveats.js';
import { contestSentences } from './contest.js';
import { placeOf } from './phrases.js';
import { swingSentence } from './sweep-details.js';
import { trendSentence } from './trend.js';

/** What happens, what drives it, and then the caveats, the weightiest first. */
export function sweepSentences(sweep: Sweep, withTrend = true): Sentence[] {
  const { experiment, leading, balance, hasRivals } = sweep;
  const trend = withTrend && trendSentence(experiment, sweep);
  if (hasRivals) {
    const isAnyJudged = balance.verdicts.some(({ obstacle }) => !obstacle);
    return isAnyJudged
      ? contestSentences(sweep, trend)
      : [unjudged(sweep), (sweep.trend?.isClear && trend) || rangeSentence(sweep), undecidedRange(sweep)];
  }
  const isOneSetting = sweep.trend?.isAverage === false;
  const hasSteps = isOneSetting && balance.steps > 1 && balance.largestSwing !== null;
  return [
    !isOneSetting && rangeSentence(sweep),
    trend,
    balance.extremes !== null && unjudged(sweep),
    leading.measure === TURNS_MEAN && undecidedRange(sweep),
    hasSteps && swingSentence(experiment, sweep),
  ];
}

function rangeSentence({ experiment, leading, balance: { extremes, verdicts } }: Sweep): string {
  const subject = capitalised(subjectOf(experiment, leading));
  if (!extremes) return `${subject} is unknown in every scenario.`;
  const { lowest, highest, isClear } = extremes;
  const { kind } = leading.measure;
  if (lowest.value === highest.value) {
    return `${subject} is ${roundly(kind, lowest)} in scenario ${lowest.scenario}, and came out the same wherever else it is known.`;
  }
  const [low, high] = [lowest, highest].map(
    (end) => `${roundly(kind, end)}, ${placeOf(experiment, end.scenario)}`,
  );
  const areJudged = [lowest, highest].every(({ scenario }) => !verdicts[scenario - 1].obstacle);
  return `${subject} ranges from ${low}, to ${high}${!isClear && areJudged ? ': a gap that may be chance' : ''}.`;
}
