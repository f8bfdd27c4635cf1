// The answer for a sweep in which species compete. It claims only what its `balance` does.

import { estimateIn } from '../../experiment/estimates.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { inOrderOfValue } from '../../experiment/sweep-design.js';
import { capitalised } from '../../input/words.js';
import { type Estimate, exactly } from '../../stats/intervals.js';
import { LEAD_RATE, UNDECIDED_RATE, WIN_SHARE } from '../../stats/measures.js';
import { standingIn } from '../../stats/species-lead.js';
import type { MostEven } from '../../studies/run/balance.js';
import type { Extremes } from '../../studies/run/extremes.js';
import { doing, factorLabel, subjectOf, valueLabel } from '../labels.js';
import { roundly } from '../numbers.js';
import type { Sentence } from '../study.js';
import { type Sweep, undecidedRange, undecidedState, unjudged } from './caveats.js';
import { NOTABLE_SHARE, placeOf, settingsLeftOut, taking } from './phrases.js';
import { whoWins } from './scenario.js';
import { someScenarios } from './sweep-details.js';

/** A strongest species that surely takes this much more than an even share is not near even. */
const NEAR_EVEN = 0.1;
/** Within this, it is not worth looking for a more even value. */
const AS_GOOD_AS_EVEN = 0.03;

/** At least one scenario must be one that can be judged. `trend` says what drives the outcome. */
export function contestSentences(sweep: Sweep, trend: Sentence): Sentence[] {
  const { experiment, leading, balance, featured, featuredTotals, hasSplitLevels } = sweep;
  const { mostEven, extremes } = balance;
  if (!mostEven || !extremes) {
    return [
      `Only one scenario can be judged: ${placeOf(experiment, featured)}.`,
      whoWins(scenarioOf(experiment, featured), featuredTotals, leading.measure),
      unjudged(sweep),
    ];
  }
  const levels =
    hasSplitLevels &&
    'The most even scenario is an average of levels that go to different sides, so look at each.';
  // The most even of scenarios that do not differ would be a matter of luck.
  if (!extremes.isClear && !(sweep.trend?.isClear && sweep.trend.measure === balance.basis))
    return [...allAlike(sweep, extremes), levels, undecidedRange(sweep), unjudged(sweep)];
  return [
    evenSentence(sweep, mostEven),
    trend,
    levels,
    leading.measure === LEAD_RATE ? undecidedRange(sweep) : undecidedThere(sweep),
    crossing(sweep, mostEven),
    rivals(sweep, mostEven),
    unjudged(sweep),
    settingsLeftOut(experiment, featured),
  ];
}

function allAlike(sweep: Sweep, { lowest, highest }: Extremes): Sentence[] {
  const { experiment, leading, balance } = sweep;
  const winners = new Set(balance.verdicts.flatMap(({ obstacle, winner }) => (obstacle ? [] : [winner])));
  const [winner] = winners;
  // Of two species, the share that is given is the winner's.
  const isMirrored =
    winners.size === 1 && winner === 1 && experiment.species.length === 2 && leading.measure === WIN_SHARE;
  const [low, high] = (isMirrored ? [highest, lowest].map(complementOf) : [lowest, highest]).map((end) =>
    roundly('rate', end),
  );
  const subject = subjectOf(experiment, isMirrored ? { ...leading, species: winner } : leading);
  const range = `${subject} is ${low === high ? low : `${low} to ${high}`}`;
  const everywhere = `scenario${ofJudged(sweep)}`;
  const verb = leading.measure === LEAD_RATE ? 'lead' : 'win';
  const outcome =
    winners.size > 1
      ? `Across the sweep, ${range}.`
      : winner === null
        ? `No side is clearly ahead in any ${everywhere}: ${range}.`
        : `${capitalised(doing(experiment.species[winner].name, verb))} most in every ${everywhere}: ${range}.`;
  const { factors } = experiment.design;
  const setting = factors.length > 1 ? 'the settings' : factorLabel(experiment, factors[0].key);
  const clear = lowest.value === highest.value ? '' : 'clear ';
  return [outcome, `These runs show no ${clear}effect of ${setting} on who ${verb}s.`];
}

function complementOf({ value, low, high }: Estimate): Estimate {
  const rest = (share: number | null): number | null => (share === null ? null : 1 - share);
  return { value: rest(value), low: rest(high), high: rest(low) };
}

function evenSentence(sweep: Sweep, mostEven: MostEven): string {
  const { experiment, leading, featured, featuredTotals } = sweep;
  const { measure } = leading;
  const isOfAll = standingIn(featuredTotals, measure).games >= 0.995 * featuredTotals.runs;
  const [all, some] =
    measure === LEAD_RATE ? [' of games', ' of games with a leader'] : ['', ' of decided games'];
  const share =
    taking(experiment.species[mostEven.species].name, measure, mostEven.share) + (isOfAll ? all : some);
  const result = `${placeOf(experiment, featured)}, ${share}${experiment.species.length > 2 ? ', and no species more' : ''}`;
  return isFarFromEven(sweep, mostEven)
    ? `No scenario${ofJudged(sweep)} is near even: at best, ${result}.`
    : `Closest to even: ${result}.`;
}

function ofJudged({ balance }: Sweep): string {
  return balance.verdicts.some(({ obstacle }) => obstacle) ? ' that can be judged' : '';
}

function isFarFromEven({ experiment, balance }: Sweep, { share }: MostEven, margin = NEAR_EVEN): boolean {
  const areAllWon = balance.verdicts.every(({ obstacle, winner }) => obstacle || winner !== null);
  return areAllWon && share.low > 1 / experiment.species.length + margin;
}

function undecidedThere(sweep: Sweep): Sentence {
  const { experiment, featured, featuredTotals, mostDecidedRival: rival } = sweep;
  const figure = { measure: UNDECIDED_RATE, species: 0 };
  const share = estimateIn(scenarioOf(experiment, featured), featuredTotals, figure);
  if (Number(share.value) < NOTABLE_SHARE) return false;
  const instead =
    rival && rival.undecided < Number(share.value) / 2
      ? `; it may be as even ${placeOf(experiment, rival.scenario)}, where ${roundly('rate', exactly(rival.undecided))} do`
      : '';
  const state = instead ? 'end with no winner' : undecidedState(sweep);
  return `In the most even scenario, ${roundly('rate', share, false)} of games ${state}${instead}.`;
}

/** Where no value of the only setting is even, one between two of them may be. */
function crossing(sweep: Sweep, mostEven: MostEven): Sentence {
  const { experiment, balance } = sweep;
  const { design, sweep: axes } = experiment;
  const [{ key, values }] = axes;
  if (design.factors.length > 1 || design.blocks || typeof values[0] !== 'number') return false;
  if (!isFarFromEven(sweep, mostEven, AS_GOOD_AS_EVEN)) return false;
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

function rivals({ balance: { verdicts } }: Sweep, { scenario, rivals: others }: MostEven): Sentence {
  if (others.length === 0) return false;
  const named = capitalised(someScenarios(others, 'other scenario'));
  return [scenario, ...others].every((number) => verdicts[number - 1].isExact)
    ? `${named} ${others.length > 1 ? 'are' : 'is'} just as close.`
    : `${named} may be as close to even.`;
}
