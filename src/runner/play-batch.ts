import { merged } from '../experiment/merged.js';
import { playRuns } from '../experiment/play-runs.js';
import { hasCode, resolveScenario, type Scenario } from '../experiment/scenario.js';
import type { Recording } from '../games/recording.js';
import type { Batch, BatchResult } from './batch.js';
import { collectorFor } from './collectors.js';
import { ModuleCopies } from './repeatability-check.js';

/** The next batch nearly always goes on with the same task, and new copies would have to be compiled anew. */
let latest: { readonly task: string | undefined; readonly copies: ModuleCopies[] } | undefined;

/** All of a worker's job: deals the boards, plays them, formats their rows and adds them up. */
export function playBatch(batch: Batch): BatchResult {
  const started = performance.now();
  const range = merged(batch, {
    scenario: resolveScenario(batch.scenario),
    against: batch.against && resolveScenario(batch.against),
  });
  const engines = new Set<string>();
  const options = merged(batch, {
    curves: batch.collect.is === 'files',
    followEvery: batch.collect.is === 'files' ? batch.collect.curve_every : batch.isTrial ? 1 : undefined,
    onEngine: (name: string) => engines.add(name),
  });

  function play(scenario: Scenario): Recording {
    if (!hasCode(scenario)) return playRuns(scenario, options);
    return copiesFor(batch, Number(scenario !== range.scenario)).play(scenario, options);
  }

  const collector = collectorFor(batch.collect);
  const { runs, texts, tally } = collector.collect(range, play);
  const part = batch.isWhole
    ? { runs, texts: merged(texts, collector.close(range.scenario, tally)) }
    : { runs, texts, tally };
  return merged(part, { engines: [...engines], seconds: (performance.now() - started) / 1000 });
}

/** `side` tells the two scenarios of a pair apart. */
function copiesFor({ task }: Batch, side: number): ModuleCopies {
  if (task === undefined || latest?.task !== task) latest = { task, copies: [] };
  latest.copies[side] ??= new ModuleCopies();
  return latest.copies[side];
}
