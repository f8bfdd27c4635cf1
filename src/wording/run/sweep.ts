// The answer for a sweep. It claims only what its `balance` does.
import { estimateIn } from '../../experiment/estimates.js';
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { inOrderOfValue } from '../../experiment/sweep-design.js';
import { capitalised, counted, grouped } from '../../input/words.js';
import { isContest, LEAST_GAMES_TO_JUDGE, type Leading, leadingFigure } from '../../stats/leading-figure.js';
import { LEAD_RATE, UNDECIDED_RATE } from '../../stats/measures.js';
import { standingIn } from '../../stats/species-lead.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import type { MostEven } from '../../studies/run/balance.js';
import { factorLabel, subjectOf, valueLabel } from '../labels.js';
import { roundly } from '../numbers.js';
import type { Sentence } from '../study.js';
import { beingUndecided, NOTABLE_SHARE, placeOf, settingsLeftOut, taking } from './phrases.js';
import { whoWins } from './scenario.js';
import { someScenarios, swingSentence } from './sweep-details.js';
import { trendSentence } from './trend.js';

/** A strongest species that surely takes this much more than an even share is not near even. */
const NEAR_EVEN = 0.1;

interface Sweep extends RunAnswer {
  readonly experiment: Experiment;
  readonly leading: Leading;
  readonly hasRivals: boolean;
}

/** What happens, what drives it, and then the caveats, the weightiest first. */
export function sweepSentences(experiment: Experiment, answer: RunAnswer, withTrend = true): Sentence[] {
  const leading = leadingFigure(experiment.measures, answer.balance);
  const hasRivals = isContest(leading, experiment.species.length);
  const sweep = { ...answer, experiment, leading, hasRivals };
  const trend = withTrend && trendSentence(experiment, answer);
  if (!hasRivals) {
    const isOneSetting = answer.trend?.isAverage === false;
    const hasSteps = isOneSetting && answer.balance.steps > 1 && answer.balance.largestSwing !== null;
    return [
      !isOneSetting && rangeSentence(sweep),
      trend,
      answer.balance.extremes !== null && unjudged(sweep),
      hasSteps && swingSentence(experiment, answer),
    ];
  }
  if (answer.balance.verdicts.every(({ obstacle }) => obstacle))
    return [unjudged(sweep), rangeSentence(sweep), trend];
  const { verdicts, extremes, mostEven } = answer.balance;
  if (!mostEven) {
    return [
      `Only one scenario can be judged: ${placeOf(experiment, answer.featured)}.`,
      whoWins(scenarioOf(experiment, answer.featured), answer.featuredTotals, leading.measure),
      unjudged(sweep),
      undecidedCaveat(experiment, answer),
    ];
  }
  if (extremes && !extremes.isClear && verdicts.every(({ winner }) => winner === null)) {
    const [low, high] = [extremes.lowest, extremes.highest].map((end) => roundly('rate', end));
    const range = `${subjectOf(experiment, leading)} is ${low === high ? low : `${low} to ${high}`}`;
    return [
      `No side is clearly ahead in any scenario${ofJudged(sweep)}: ${range}.`,
      answer.trend?.isClear && trend,
      splitLevels(sweep),
      undecidedCaveat(experiment, answer),
      unjudged(sweep),
    ];
  }
  return [
    evenSentence(sweep, mostEven),
    trend,
    splitLevels(sweep),
    undecidedCaveat(experiment, answer),
    crossing(sweep),
    rivals(sweep),
    unjudged(sweep),
    settingsLeftOut(experiment, answer.featured),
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

function evenSentence(sweep: Sweep, mostEven: MostEven): string {
  const { experiment, leading, featured, featuredTotals } = sweep;
  const place = placeOf(experiment, featured);
  const { species, share } = mostEven;
  const isOfAll = standingIn(featuredTotals, leading.measure).games >= 0.995 * featuredTotals.runs;
  const games = isOfAll
    ? ''
    : leading.measure === LEAD_RATE
      ? ' of games with a leader'
      : ' of decided games';
  const most = experiment.species.length > 2 ? ', which is the most' : '';
  const result = `${place}, ${taking(experiment.species[species].name, leading.measure, share)}${games}${most}`;
  return isFarFromEven(sweep, mostEven)
    ? `No scenario${ofJudged(sweep)} is near even: at best, ${result}.`
    : `Closest to even: ${result}.`;
}

function ofJudged({ balance }: Sweep): string {
  return balance.verdicts.some(({ obstacle }) => obstacle) ? ' that can be judged' : '';
}

function isFarFromEven({ experiment, balance }: Sweep, { share }: MostEven): boolean {
  const areAllWon = balance.verdicts.every(({ obstacle, winner }) => obstacle || winner !== null);
  return areAllWon && share.low > 1 / experiment.species.length + NEAR_EVEN;
}

function splitLevels({ hasSplitLevels }: Sweep): Sentence {
  return (
    hasSplitLevels &&
    'The most even scenario is an average of levels that go to different sides, so look at each.'
  );
}

export function undecidedCaveat(experiment: Experiment, answer: RunAnswer): Sentence {
  const { balance, featured, featuredTotals, ladder, undecided, ranges } = answer;
  const scenario = scenarioOf(experiment, featured);
  const isLimitFixed = experiment.sweep.every(({ key }) => key !== 'turns');
  const state = beingUndecided(undecided.areCutOff && isLimitFixed && counted(scenario.turns, 'turn'));
  if (balance.basis === LEAD_RATE.name && !balance.isHeadline)
    return `Most games ${state}, so this goes by who has most creatures at the end.`;
  if (ladder && !ladder.trend.isAverage) {
    const most = ranges.undecided[1];
    const share = roundly('rate', { value: most, low: null, high: null });
    return (
      answer.hasWins &&
      experiment.species.length > 1 &&
      most >= NOTABLE_SHARE &&
      `Up to ${share} of a player's games ${state}.`
    );
  }
  const share = estimateIn(scenario, featuredTotals, { measure: UNDECIDED_RATE, species: 0 });
  return (
    balance.mostEven !== null &&
    Number(share.value) >= NOTABLE_SHARE &&
    `In the most even scenario, ${roundly('rate', share, false)} of games ${state}.`
  );
}

/** Where no value of the only setting is near even, one between two of them may be. */
function crossing(sweep: Sweep): Sentence {
  const { experiment, balance } = sweep;
  const [{ key, values }, other] = experiment.design.dimensions;
  if (other || experiment.design.blocks || typeof values[0] !== 'number') return false;
  if (!balance.mostEven || !isFarFromEven(sweep, balance.mostEven)) return false;
  const winners = inOrderOfValue(values).map((index) => ({
    value: values[index],
    ...balance.verdicts[index],
  }));
  const at = winners.findIndex(
    ({ winner }, index) => winner !== null && ![winner, null, undefined].includes(winners[index + 1]?.winner),
  );
  if (at < 0) return false;
  const [from, to] = [at, at + 1].map((index) => valueLabel(experiment.game, key, winners[index].value));
  return `The winner changes as ${factorLabel(experiment, key)} goes from ${from} to ${to}, so look there.`;
}

function rivals({ balance: { mostEven, verdicts } }: Sweep): Sentence {
  if (!mostEven || mostEven.rivals.length === 0) return false;
  const { scenario, rivals: others } = mostEven;
  const named = capitalised(someScenarios(others, 'other scenario'));
  return [scenario, ...others].every((number) => verdicts[number - 1].isExact)
    ? `${named} ${others.length > 1 ? 'are' : 'is'} just as close.`
    : `${named} may be as close to even: it takes more runs to tell.`;
}

function unjudged({ experiment, leading, hasRivals, balance: { verdicts } }: Sweep): Sentence {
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
