// The figure that an answer leads with, and when it can judge a scenario. The page's script uses these too.
import {
  type Figure,
  LEAD_RATE,
  type Measure,
  SURVIVAL_RATE,
  UNDECIDED_RATE,
  WIN_RATE,
  WIN_SHARE,
} from './measures.js';
import { standingIn } from './species-lead.js';
import { countOf, sumsOf, type Totals } from './totals.js';
import { mapTotals, type TotalsList } from './totals-table.js';

/** One win each in two decided games is no sign of balance. */
export const LEAST_GAMES_TO_JUDGE = 30;

/** If a smaller share of the scenarios have most of their games decided, wins say too little. */
const LEAST_DECIDED_SCENARIOS = 0.1;

/** The leading figure as plain data. */
export interface LeadingName {
  /** The name of its measure. */
  readonly basis: string;
  /** The index of its species. */
  readonly focus: number;
  /** Whether it was asked for, and is not the default. */
  readonly isHeadline: boolean;
}

export interface Leading extends Figure {
  readonly isHeadline: boolean;
}

/** Why a scenario cannot be judged: most of its games have no winner, or no leader, or too few games count. */
export type Obstacle = 'mostly undecided' | 'too few games';

export function leadingFigure(
  measures: readonly Measure[],
  { basis, focus, isHeadline }: LeadingName,
): Leading {
  return { measure: measures.find(({ name }) => name === basis) as Measure, species: focus, isHeadline };
}

/** Wins, unless they say too little: then who is ahead at the end or, of a species that is alone, its survival. */
export function defaultMeasure(scenarios: TotalsList): Measure {
  const countWhere = (holds: (totals: Totals) => boolean): number =>
    mapTotals(scenarios, holds).filter(Boolean).length;
  const isAlone = scenarios.at(0)?.sums[WIN_RATE.name].length === 1;
  if (isAlone) return countWhere((totals) => countOf(totals, WIN_RATE) > 0) > 0 ? WIN_RATE : SURVIVAL_RATE;
  const decided = countWhere((totals) => 2 * countOf(totals, UNDECIDED_RATE) <= totals.runs);
  return decided < LEAST_DECIDED_SCENARIOS * scenarios.length ? LEAD_RATE : WIN_SHARE;
}

/** Only in a contest does a scenario have a winner, or count as more or less even. Of headlines, only a share of wins asks that. */
export function isContest({ measure, isHeadline }: Leading, species: number): boolean {
  return species > 1 && (isHeadline ? measure === WIN_SHARE : measure.isExclusive === true);
}

/** The games that count are those that some species takes or, outside a contest, those in which the figure is known. */
export function obstacleIn(totals: Totals, figure: Leading, isExact: boolean): Obstacle | null {
  const { measure } = figure;
  const isContested = isContest(figure, totals.sums[measure.name].length);
  const counting = isContested ? standingIn(totals, measure).games : sumsOf(totals, figure).size;
  if (isContested && 2 * counting < totals.runs) return 'mostly undecided';
  return counting < (isExact ? 1 : LEAST_GAMES_TO_JUDGE) ? 'too few games' : null;
}
