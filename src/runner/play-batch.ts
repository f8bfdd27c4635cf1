import { type Scenario, scenarioFrom } from '../experiment/scenario.js';
import type { ScenarioSpec } from '../experiment/spec.js';
import { resolveGame } from '../games/index.js';
import type { Recording } from '../games/recording.js';
import type { Batch, BatchResult } from './batch.js';
import { collectorFor } from './collectors.js';
import { playRuns } from './play-runs.js';

/** All of a worker's job: deals the boards, plays them, formats their rows and adds them up. */
export function playBatch(batch: Batch): BatchResult {
  const started = performance.now();
  const open = (spec: ScenarioSpec): Scenario => scenarioFrom(spec, resolveGame(spec.game));
  const range = { ...batch, scenario: open(batch.scenario), against: batch.against && open(batch.against) };
  const engines = new Set<string>();
  const curves = batch.keeping.is === 'files';
  const play = (scenario: Scenario): Recording =>
    playRuns(scenario, { ...batch, curves }, (name) => engines.add(name));
  const collector = collectorFor(batch.keeping);
  const { runs, texts, tally } = collector.collect(range, play);
  const part = batch.isWhole
    ? { runs, texts: { ...texts, ...collector.close(range.scenario, tally) } }
    : { runs, texts, tally };
  return { ...part, engines: [...engines], seconds: (performance.now() - started) / 1000 };
}
