// The answer where the experiment or its game names the figure to lead with.
import { estimateIn } from '../../experiment/estimates.js';
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { capitalised, counted, grouped } from '../../input/words.js';
import { type Figure, isBuiltIn } from '../../stats/measures.js';
import { sumsOf, type Totals } from '../../stats/totals.js';
import type { Extremes } from '../../studies/run/balance.js';
import { inWords, subjectOf } from '../labels.js';
import { withInterval } from '../numbers.js';

/** With more keys than this, a scenario goes by its number. */
const NAMED_KEYS = 2;

export function headlineOfScenario(scenario: Scenario, totals: Totals, figure: Figure): string {
  const { kind, name } = figure.measure;
  const subject = capitalised(subjectOf(scenario, figure));
  const { size } = sumsOf(totals, figure);
  const noun = isExact(scenario) ? 'level' : 'game';
  if (size === 0)
    return `${subject} is unknown in ${totals.runs > 1 ? 'all' : 'the'} ${counted(totals.runs, noun)}.`;
  const value = withInterval(kind, estimateIn(scenario, totals, figure));
  const games =
    size === totals.runs
      ? counted(size, noun)
      : `the ${counted(size, noun)} in which it is known, out of ${grouped(totals.runs)}`;
  const isCondition = kind === 'rate' && !isBuiltIn(name) && !name.includes('@');
  return isCondition ? `“${name}” holds in ${value} of ${games}.` : `${subject} is ${value}, over ${games}.`;
}

/** `isJudged` tells whether a scenario has enough games to be compared. */
export function headlineOfSweep(
  experiment: Experiment,
  figure: Figure,
  extremes: Extremes | null,
  isJudged: (scenario: number) => boolean,
): string {
  const subject = capitalised(subjectOf(experiment, figure));
  if (!extremes) return `${subject} is unknown in every scenario.`;
  const { lowest, highest, isClear } = extremes;
  const { kind } = figure.measure;
  if (lowest.value === highest.value) {
    return `${subject} is ${withInterval(kind, lowest)} in scenario ${lowest.scenario}, and came out the same wherever else it is known.`;
  }
  const keys = experiment.sweep.map(({ key }) => key);
  const placeOf = (number: number): string =>
    keys.length > NAMED_KEYS
      ? `in scenario ${number}`
      : `when ${inWords(experiment).settings(keys, scenarioOf(experiment, number).swept)}`;
  const [from, to] = [lowest, highest].map((end) => `${withInterval(kind, end)}, ${placeOf(end.scenario)}`);
  const doubt =
    !isClear && isJudged(lowest.scenario) && isJudged(highest.scenario) ? ' That gap may be chance.' : '';
  return `${subject} ranges from ${from}, to ${to}.${doubt}`;
}
