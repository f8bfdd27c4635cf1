import type { Outcomes } from '../stats/outcomes.js';
import type { Batch, BatchPlayer, Runs } from './batch.js';
import { BatchSizer } from './batch-sizer.js';
import { playInOrder } from './in-order.js';
import type { PlayOptions } from './player.js';

export interface PlayedOutcomes extends Runs {
  readonly outcomes: Outcomes;
}

/** Plays stretches of runs and yields their outcomes in order, leaving out the first `skip` runs. */
export async function* playStretches(
  player: BatchPlayer,
  stretches: readonly Runs[],
  { skip = 0, engine, signal }: Pick<PlayOptions, 'engine' | 'signal'> & { skip?: number },
): AsyncGenerator<PlayedOutcomes> {
  const sizer = new BatchSizer(engine);

  function* plan(): Generator<Batch> {
    let toSkip = skip;
    let runsLeft = totalRuns(stretches) - skip;
    for (const { scenario, firstRun, runs: length } of stretches) {
      const skipped = Math.min(toSkip, length);
      toSkip -= skipped;
      for (let run = firstRun + skipped; run < firstRun + length; ) {
        const runs = Math.min(
          sizer.sizeFor(scenario, run, runsLeft / player.threads),
          firstRun + length - run,
        );
        yield { scenario, firstRun: run, runs, engine, output: 'outcomes' };
        run += runs;
        runsLeft -= runs;
      }
    }
  }

  for await (const played of playInOrder(player, plan(), signal)) {
    sizer.learn(played);
    yield { ...played.batch, outcomes: played.result.outcomes as Outcomes };
  }
}

export function totalRuns(stretches: readonly Runs[]): number {
  return stretches.reduce((sum, { runs }) => sum + runs, 0);
}
