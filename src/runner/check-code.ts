import { codeIn } from '../experiment/code.js';
import { PlayError } from '../experiment/play-error.js';
import { hasCode, type Scenario, specOfScenario } from '../experiment/scenario.js';
import { type Trial, trialOf } from '../experiment/trials.js';
import { forgetModules } from '../games/code/evaluate.js';
import { InputError } from '../input/input-error.js';
import { slotsOf } from '../stats/totals.js';
import type { Manner } from './batch.js';
import { playRuns } from './play-runs.js';

const MOST_TRIED_CASTS = 8;
const OUTSIDE_SOURCES = /\b(?:Date\.now|new Date|performance\.now|process\.(?:hrtime|uptime|pid)|crypto)\b/;

/**
 * Plays a few runs twice, each time in freshly loaded modules and the second time backwards, and throws if one differs.
 * Such code would give other results on other workers, and no run could be replayed.
 */
export function checkCodeRepeats(scenarios: Iterable<Scenario>, manner: Manner): void {
  const runs = representativesOf(scenarios)
    .map(trialOf)
    .flatMap((trial) => slotsOf(trial).map((slot) => ({ trial, run: 1 + slot })));
  const playAll = (order: typeof runs): string[] => {
    forgetModules();
    return order.map(({ trial, run }) => courseOf(trial, run, manner));
  };
  const [first, second] = [playAll(runs), playAll(runs.toReversed()).reverse()];
  const differing = runs.find((_, index) => first[index] !== second[index]);
  if (differing) throw unrepeatable(differing.trial.scenario, differing.run);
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
  return [...byCode.values()].slice(0, MOST_TRIED_CASTS).flat();
}

/** All that is recorded of a run. */
function courseOf({ scenario, isCutShort }: Trial, run: number, manner: Manner): string {
  try {
    const { outcomes, curves } = playRuns(scenario, { firstRun: run, runs: 1, ...manner });
    return JSON.stringify([outcomes, curves.finish(outcomes, 1)]);
  } catch (error) {
    if (isCutShort && error instanceof PlayError) return error.message;
    throw error;
  }
}

function unrepeatable(scenario: Scenario, run: number): InputError {
  const codes = codeIn(specOfScenario(scenario));
  const [source] = codes.flatMap(({ bundle = '' }) => OUTSIDE_SOURCES.exec(bundle) ?? []);
  const keptState =
    'a variable outside the functions, or a static field, that one run changes and the next reads. ' +
    "Keep a run's own state in what `setup` returns, in its creatures or in its layers.";
  return new InputError(
    `scenario ${scenario.number}, run ${run} came out differently when it was played a second time`,
    {
      file: [...new Set(codes.map(({ file }) => file))].join(' or '),
      hint: source
        ? `The likely cause is \`${source}\`: take all chance from the world or from Math.random. Another is ${keptState}`
        : `The likely cause is ${keptState}`,
    },
  );
}
