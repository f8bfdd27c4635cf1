import type { Experiment } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { Stopping } from '../../runner/study.js';
import { isPrecise, isSurelyPrecise, nextCheck } from '../../stats/precision.js';
import type { Tally } from '../../stats/tally.js';
import type { Results } from '../../store/results.js';

/** The results version since which this experiment has played the runs that it plays now. Version 2 changed where `precision` stops. */
export function methodVersionOf({ precision }: Pick<Experiment, 'precision'>): number {
  return precision === null ? 1 : 2;
}

export function stoppingFor({ precision }: Experiment, scenario: Scenario): Stopping | undefined {
  if (precision === null || isExact(scenario)) return undefined;
  return {
    nextCheck: (runs) => nextCheck(runs, precision, scenario.boards.pass),
    isEnough: (tally) => isPrecise((tally as Tally).totals, scenario.measures, precision),
    isSurelyEnough: (runs) => isSurelyPrecise(runs, precision),
  };
}

/** The scenarios that ran out of `runs` before they reached the experiment's `precision`. */
export async function scenariosAtCap(results: Results): Promise<number[]> {
  const capped: number[] = [];
  if (results.experiment.precision === null) return capped;
  for await (const { scenario, record } of results.scenarios()) {
    if (stoppingFor(results.experiment, scenario)?.isEnough(record) === false) capped.push(scenario.number);
  }
  return capped;
}
