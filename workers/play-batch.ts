import type { Batch, BatchResult } from '../src/runner/batch.js';

export default async function play(batch: Batch): Promise<BatchResult> {
  // Imported in the task, because piscina loses the cause of an error thrown while this file loads.
  const { playBatch } = await import('../src/runner/play-batch.js');
  return playBatch(batch);
}
