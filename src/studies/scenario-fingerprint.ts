import { createHash } from 'node:crypto';
import { memoised } from '../experiment/memoise.js';
import { type Scenario, specOfScenario } from '../experiment/scenario.js';
import { isSection } from '../experiment/settings/by-key.js';
import { withoutBundles } from '../experiment/user-modules.js';
import { byCodePoint } from '../input/words.js';

const sharedDigestOf = memoised<object, string>(digestOf);

/** Equal for two scenarios only if each run of one is played, measured and listed as that run of the other. */
export function fingerprintOf(scenario: Scenario): string {
  const { number, swept, runs, levels, board, ...settings } = withoutBundles(specOfScenario(scenario));
  return digestOf([
    settings,
    { ...board, files: undefined, legend: undefined },
    levels && sharedDigestOf(levels.byIndex),
  ]);
}

/** Whether, given one seed, each run starts from the same board in both. */
export function haveSameBoards(a: Scenario, b: Scenario): boolean {
  const [first, second] = [a, b].map(({ boards }) =>
    digestOf(boards.fingerprint().map((part) => (Array.isArray(part) ? sharedDigestOf(part) : part))),
  );
  return first === second;
}

/** The order of keys makes no difference. */
function digestOf(value: unknown): string {
  const text = JSON.stringify(value, (_, inner) =>
    isSection(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => byCodePoint(a, b)))
      : inner,
  );
  return createHash('sha256').update(text).digest('base64');
}
