import { counted, grouped, namedScenarios } from '../../input/words.js';
import { UNDECIDED_RATE } from '../../stats/measures.js';
import { countOf } from '../../stats/totals.js';
import type { Results } from '../../store/results.js';

/** A scenario in which some undecided runs were found to repeat themselves. */
export interface Looping {
  readonly scenario: number;
  readonly undecided: number;
  readonly looping: number;
}

export async function loopsIn(results: Results): Promise<Looping[]> {
  const found: Looping[] = [];
  for await (const { record } of results.scenarios()) {
    const { scenario, totals, loops: looping } = record;
    if (looping) found.push({ scenario, undecided: countOf(totals, UNDECIDED_RATE), looping });
  }
  return found;
}

/** A count of these runs, not an estimate. A loop that starts late can be missed, so it is the least that there are. */
export async function describeLoops(results: Results): Promise<string | undefined> {
  const found = await loopsIn(results);
  if (found.length === 0) return undefined;
  const [looping, undecided] = (['looping', 'undecided'] as const).map((part) =>
    found.reduce((sum, each) => sum + each[part], 0),
  );
  const { count } = results.experiment.design;
  const where =
    found.length === count
      ? ''
      : ` in ${found.length > 5 ? counted(found.length, 'scenario') : namedScenarios(found.map(({ scenario }) => scenario))}`;
  const games = counted(undecided, 'undecided game');
  const share =
    looping < undecided
      ? `At least ${grouped(looping)} of the ${games}`
      : `${undecided > 1 ? 'All' : 'The'} ${games}`;
  const [verb, them] = looping > 1 ? ['repeat', 'them'] : ['repeats', 'it'];
  return `${share}${where} ${verb} in an exact cycle, so more turns would never decide ${them}.`;
}
