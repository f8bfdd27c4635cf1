import { PlayError } from '../experiment/play-error.js';
import { hasCode, type Scenario, specOfScenario, withShortSearches } from '../experiment/scenario.js';
import { trialOf } from '../experiment/trial-runs.js';
import { codeIn } from '../experiment/user-modules.js';
import { batchOf, type EngineOptions } from './batch.js';
import { playAlone } from './pool.js';

const MOST_TRIED_MODULES = 8;
const MOST_PLAYOUTS = 4;

/** Plays a few runs of users' code twice, so that most of its faults show before the results folder is touched. */
export async function tryCode(
  scenarios: Iterable<Scenario>,
  options: EngineOptions & { signal?: AbortSignal },
): Promise<void> {
  for (const whole of representativesOf(scenarios)) {
    const shortened = withShortSearches(whole, MOST_PLAYOUTS);
    const { scenario, runs, isCutShort } = trialOf(shortened.scenario);
    const batch = batchOf({ scenario, firstRun: 1, runs, collect: { is: 'tally' } }, options);
    await playAlone({ ...batch, isTrial: true }, options).catch((error) => {
      // The real runs may never meet an error of runs that go otherwise.
      if (!((isCutShort || shortened.factor > 1) && error instanceof PlayError)) throw error;
    });
  }
}

/** The first and the last scenario for each set of modules. */
function representativesOf(scenarios: Iterable<Scenario>): Scenario[] {
  const byCode = new Map<string, Scenario[]>();
  for (const scenario of scenarios) {
    if (!hasCode(scenario)) continue;
    const key = codeIn(specOfScenario(scenario))
      .map(({ digest }) => digest)
      .join();
    byCode.set(key, [...(byCode.get(key)?.slice(0, 1) ?? []), scenario]);
  }
  return [...byCode.values()].slice(0, MOST_TRIED_MODULES).flat();
}
