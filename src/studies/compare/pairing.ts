import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { BatchPlayer, Runs } from '../../runner/batch.js';
import { playStretches } from '../../runner/outcome-player.js';
import type { PlayOptions } from '../../runner/player.js';
import type { Outcomes } from '../../stats/outcomes.js';
import type { RunAt } from '../../stats/pair-tally.js';
import { RunsReader } from '../../store/read-runs.js';
import type { Results } from '../../store/results.js';
import { RESULTS_VERSION } from '../../versions.js';
import { haveSameBoards } from './matching.js';

export type OutcomeSource = (stretch: Runs) => AsyncGenerator<Outcomes>;

/** Runs with one number are alike if they have one seed, or if they are the same boards of a game without chance. */
export function arePaired(a: Scenario, b: Scenario): boolean {
  return isExact(a) || isExact(b) ? haveSameBoards(a, b) : a.seed === b.seed;
}

/** Without runs.csv the runs must be played again, which takes the same rules. */
export function hasOutcomes({ experiment, manifest }: Results): boolean {
  return experiment.output.runs || manifest.results_version === RESULTS_VERSION;
}

export async function openOutcomes(
  results: Results,
  stretches: readonly Runs[],
  player: BatchPlayer,
  options: PlayOptions,
): Promise<OutcomeSource> {
  if (results.experiment.output.runs) {
    const reader = await RunsReader.open(results, stretches);
    return (stretch) => reader.read(stretch);
  }
  return async function* (stretch) {
    for await (const { outcomes } of playStretches(player, [stretch], options)) yield outcomes;
  };
}

/** Yields the two sides' runs in step, as many at a time as both have to hand. */
export async function* inStep(
  a: AsyncGenerator<Outcomes>,
  b: AsyncGenerator<Outcomes>,
): AsyncGenerator<{ a: RunAt; b: RunAt; runs: number }> {
  let other: RunAt | undefined;
  try {
    for await (const outcomes of a) {
      for (let slot = 0; slot < outcomes.runs; ) {
        if (!other || other.slot === other.outcomes.runs) {
          other = { outcomes: (await b.next()).value, slot: 0 };
        }
        const runs = Math.min(outcomes.runs - slot, other.outcomes.runs - other.slot);
        yield { a: { outcomes, slot }, b: other, runs };
        slot += runs;
        other = { outcomes: other.outcomes, slot: other.slot + runs };
      }
    }
  } finally {
    await b.return(undefined);
  }
}
