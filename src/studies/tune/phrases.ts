import { describeSettings } from '../../experiment/design.js';
import { keyOf } from '../../experiment/figures.js';
import type { SweptValue } from '../../experiment/spec.js';
import { counted } from '../../input/words.js';
import { figure, withInterval } from '../../stats/phrases.js';
import type { Tuned } from './tune.js';

export function tunedSentences({
  keys,
  targets,
  tolerance,
  reached,
  candidates,
  scenarios,
  runs,
}: Tuned): string[] {
  const [best] = candidates;
  const settings = describeSettings(
    keys.map((key) => ({ key })),
    best.swept,
  );
  const figures = targets.map(
    (target, index) =>
      `${keyOf(target)} is ${withInterval(target.kind, best.estimates[index])}, for a target of ${figure(target.kind, target.value)}`,
  );
  const miss = candidates.some(({ verdict }) => verdict === 'too few runs')
    ? `Too few runs to say whether anything comes within ${tolerance} of the target; raise --runs.`
    : `Nothing in the sweep comes within ${tolerance} of the target.`;
  return [
    reached
      ? `Set ${settings} (scenario ${best.scenario}).`
      : `${miss} The nearest is ${settings} (scenario ${best.scenario}).`,
    `In ${counted(best.runs, 'confirming run')}, ${figures.join('; ')}.`,
    `Searching ${counted(scenarios, 'scenario')} took ${counted(runs, 'run')}.`,
  ];
}

/** The candidates as a table, with its heading. */
export function candidateTable({ keys, targets, candidates }: Tuned): SweptValue[][] {
  return [
    ['rank', 'scenario', ...keys, ...targets.map(keyOf), 'distance'],
    ...candidates.map(({ scenario, swept, estimates, distance }, index) => [
      index + 1,
      scenario,
      ...swept,
      ...estimates.map((estimate, target) => withInterval(targets[target].kind, estimate)),
      distance?.toFixed(4) ?? '-',
    ]),
  ];
}
