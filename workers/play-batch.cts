// CommonJS, because piscina loads a worker with require(), and Node 20 aborts the whole process
// if a thread is stopped while it requires an ES module.
import type { Batch, BatchResult } from '../src/runner/batch.js';

async function play(batch: Batch): Promise<BatchResult> {
  const { playBatch } = await import('./bundled.js');
  return playBatch(batch);
}

export = play;
