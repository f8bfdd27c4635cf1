import { estimateIn } from '../../experiment/estimates.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { counted, listed } from '../../input/words.js';
import { FALSE_CLAIMS } from '../../stats/differences.js';
import { defaultMeasure, isContest, type Leading, obstacleIn } from '../../stats/leading-figure.js';
import {
  FINAL_MEAN,
  type Measure,
  overAllRuns,
  SURVIVAL_RATE,
  UNDECIDED_RATE,
  WIN_RATE,
  WIN_SHARE,
} from '../../stats/measures.js';
import { chanceOfLead, standingIn } from '../../stats/species-lead.js';
import type { Totals } from '../../stats/totals.js';
import { withInterval } from '../numbers.js';
import { headlineOfScenario } from './headline.js';

const NAMED_CONTENDERS = 3;

/** The headline, if there is one. Unless it asks about something else: who wins. */
export function scenarioSentences(scenario: Scenario, totals: Totals, leading?: Leading): string[] {
  if (!leading?.isHeadline) return whoWins(scenario, totals);
  const contest = isContest(leading, scenario.species.length) ? whoWins(scenario, totals).slice(0, 1) : [];
  return [headlineOfScenario(scenario, totals, leading), ...contest];
}

/** How often and how surely, and how many games are undecided. */
function whoWins(scenario: Scenario, totals: Totals): string[] {
  const exact = isExact(scenario);
  const leading = defaultMeasure([totals]);
  const figure = (measure: Measure, species = 0): string =>
    withInterval(measure.kind, estimateIn(scenario, totals, { measure, species }));
  const nameOf = (species: number): string => scenario.species[species].name;
  const games = counted(totals.runs, exact ? 'level' : 'game');
  if (scenario.species.length === 1) {
    return [
      ...(leading === WIN_RATE ? [`The win goes to ${nameOf(0)} in ${figure(WIN_RATE)} of ${games}.`] : []),
      `There are ${nameOf(0)} left at the end in ${figure(SURVIVAL_RATE)} of ${games}.`,
      `The mean final population is ${figure(FINAL_MEAN)}.`,
    ];
  }

  const standing = standingIn(totals, leading);
  const obstacle = obstacleIn(totals, { measure: leading, species: 0, isHeadline: false }, exact);
  const { order, taken } = standing;
  const [first, ...others] = order;
  const undecided = `${figure(UNDECIDED_RATE)} are undecided after ${counted(scenario.turns, 'turn')}`;
  const prize = leading === WIN_SHARE ? 'win' : 'lead at the end';
  if (standing.games === 0) return [`In ${games}, no species takes the ${prize}.`, `${undecided}.`];

  const rivals = others.filter(
    (species) => obstacle || chanceOfLead(standing, species, exact) > FALSE_CLAIMS,
  );
  const contenders = [first, ...rivals].filter((species) => taken[species] > 0);
  const named = contenders
    .slice(0, NAMED_CONTENDERS)
    .map((species) => `${nameOf(species)} in ${figure(overAllRuns(leading), species)}`);
  const doubts = {
    'mostly undecided': 'most have no leader, so it cannot be judged',
    'too few games': 'too few to judge',
  };
  const closeness = exact ? 'a dead heat' : 'too close to call';
  const doubt = obstacle ? doubts[obstacle] : rivals.length > 0 && closeness;
  const among = contenders.length > named.length ? `, among ${contenders.length} species` : '';
  return [
    `The ${prize} goes to ${listed(named, 'and')} of ${games}${doubt ? `: ${doubt}${among}` : ''}.`,
    leading === WIN_SHARE
      ? `That is ${figure(WIN_SHARE, first)} of the decided games for ${nameOf(first)}; ${undecided}.`
      : `The lead is having the most creatures. It says more than wins here, since ${undecided}. ` +
        `The win rate for ${nameOf(first)} is ${figure(WIN_RATE, first)}.`,
  ];
}
