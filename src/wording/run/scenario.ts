import { estimateIn } from '../../experiment/estimates.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { capitalised, counted, grouped, listed } from '../../input/words.js';
import { FALSE_CLAIMS } from '../../stats/differences.js';
import type { Estimate } from '../../stats/intervals.js';
import { defaultMeasure, isContest, type Leading, obstacleIn } from '../../stats/leading-figure.js';
import {
  FINAL_MEAN,
  type Figure,
  isBuiltIn,
  LEAD_RATE,
  type Measure,
  overAllRuns,
  SURVIVAL_RATE,
  UNDECIDED_RATE,
  WIN_RATE,
} from '../../stats/measures.js';
import { chanceOfLead, standingIn } from '../../stats/species-lead.js';
import { meanOf, sumsOf, type Totals } from '../../stats/totals.js';
import { doing, subjectOf } from '../labels.js';
import { roundly } from '../numbers.js';
import type { Sentence } from '../study.js';
import { areTellable, levelsContest, levelsRange } from './levels.js';
import { beingUndecided, NOTABLE_SHARE, taking } from './phrases.js';

const NAMED_CONTENDERS = 3;

interface Games {
  readonly totals: Totals;
  /** Of each loaded board. */
  readonly levels?: readonly Totals[];
  readonly leading?: Leading;
  /** Whether every undecided game reached the last turn. */
  readonly isCutOff?: boolean;
}

/** The headline, if there is one, and otherwise who wins. */
export function scenarioSentences(scenario: Scenario, games: Games): Sentence[] {
  const { totals, levels = [], leading } = games;
  const hasLevels = areTellable(scenario, levels);
  const measure = defaultMeasure([totals]);
  if (leading?.isHeadline) {
    return [
      headline(scenario, totals, leading),
      hasLevels && levelsRange(scenario, levels, leading),
      !hasLevels && isContest(leading, scenario.species.length) && whoWins(scenario, totals, measure),
    ];
  }
  if (scenario.species.length === 1) {
    const [first, ...rest] = alone(scenario, totals, measure);
    return [first, hasLevels && levelsRange(scenario, levels, { measure, species: 0 }), ...rest];
  }
  return [
    ...(hasLevels ? levelsContest(scenario, levels, measure) : [whoWins(scenario, totals, measure)]),
    undecided(scenario, games, measure),
  ];
}

function headline(scenario: Scenario, totals: Totals, figure: Figure): string {
  const { kind, name } = figure.measure;
  const subject = capitalised(subjectOf(scenario, figure));
  const { size } = sumsOf(totals, figure);
  const noun = isExact(scenario) ? 'level' : 'game';
  if (size === 0)
    return `${subject} is unknown in ${totals.runs > 1 ? 'all' : 'the'} ${counted(totals.runs, noun)}.`;
  const value = roundly(kind, estimateIn(scenario, totals, figure));
  const games =
    size === totals.runs
      ? counted(size, noun)
      : `the ${counted(size, noun)} in which it is known, out of ${grouped(totals.runs)}`;
  const isCondition = kind === 'rate' && !isBuiltIn(name) && !name.includes('@');
  return isCondition ? `“${name}” holds in ${value} of ${games}.` : `${subject} is ${value}, over ${games}.`;
}

function alone(scenario: Scenario, totals: Totals, measure: Measure): string[] {
  const [{ name }] = scenario.species;
  const figure = (each: Measure): Estimate => estimateIn(scenario, totals, { measure: each, species: 0 });
  const games = gamesIn(scenario, totals);
  const survival = `${doing(name, 'survive')} ${roundly('rate', figure(SURVIVAL_RATE))} of ${games}`;
  return [
    ...(measure === WIN_RATE ? [`${capitalised(taking(name, measure, figure(measure)))} of ${games}.`] : []),
    `${capitalised(survival)}, with a mean final population of ${roundly('mean', figure(FINAL_MEAN))}.`,
  ];
}

/** How often, and how surely. */
export function whoWins(scenario: Scenario, totals: Totals, measure: Measure): string {
  const exact = isExact(scenario);
  const standing = standingIn(totals, measure);
  const games = gamesIn(scenario, totals);
  if (standing.games === 0)
    return `In ${games}, no species ${measure === LEAD_RATE ? 'ends ahead' : 'wins'}.`;

  const obstacle = obstacleIn(totals, { measure, species: 0, isHeadline: false }, exact);
  const [first, ...others] = standing.order;
  const rivals = others.filter(
    (species) => obstacle || chanceOfLead(standing, species, exact) > FALSE_CLAIMS,
  );
  const contenders = [first, ...rivals].filter((species) => standing.taken[species] > 0);
  const named = contenders.slice(0, NAMED_CONTENDERS).map((species) => {
    const share = estimateIn(scenario, totals, { measure: overAllRuns(measure), species });
    const { name } = scenario.species[species];
    return species === first
      ? `${taking(name, measure, share)} of ${games}`
      : `${name} ${roundly('rate', share)}`;
  });
  const doubts = {
    'mostly undecided': `most have no ${measure === LEAD_RATE ? 'leader' : 'winner'}, so it cannot be judged`,
    'too few games': 'too few to judge',
  };
  const closeness = exact ? 'a dead heat' : 'too close to call';
  const doubt = obstacle ? doubts[obstacle] : rivals.length > 0 && closeness;
  const among = contenders.length > named.length ? `, among ${contenders.length} species` : '';
  const shares =
    named.length > 1
      ? `${named[0]}, ${named.length > 2 ? '' : 'and '}${listed(named.slice(1), 'and')}`
      : named[0];
  return `${capitalised(shares)}${doubt ? `: ${doubt}${among}` : ''}.`;
}

function undecided(scenario: Scenario, { totals, isCutOff = false }: Games, measure: Measure): Sentence {
  if ((meanOf(totals, UNDECIDED_RATE) ?? 0) < NOTABLE_SHARE) return false;
  const share = roundly('rate', estimateIn(scenario, totals, { measure: UNDECIDED_RATE, species: 0 }));
  const state = beingUndecided(isCutOff && counted(scenario.turns, 'turn'));
  const hasLeaders = measure === LEAD_RATE && standingIn(totals, measure).games > 0;
  const consequence = hasLeaders ? ', so this goes by who has most creatures at the end' : '';
  return `${share} of ${isExact(scenario) ? 'levels' : 'games'} ${state}${consequence}.`;
}

function gamesIn(scenario: Scenario, { runs }: Totals): string {
  if (isExact(scenario)) return counted(runs, 'level');
  const levels = scenario.levels?.count ?? 1;
  return counted(runs, 'game') + (levels > 1 ? ` on ${grouped(levels)} levels` : '');
}
