// CommonJS, because piscina loads a worker with require(), and Node 20 aborts the whole process
// if a thread is stopped while it requires an ES module.
import type { Batch, BatchResult } from '../src/runner/batch.js';
import type { Order } from './tasks.js';

async function play(batch: Batch): Promise<BatchResult> {
  const { playBatch } = await import('./bundled.js');
  return playBatch(batch);
}

play.performTask = async (order: Order): Promise<unknown> => {
  const { loadTasks } = await import('./bundled.js');
  return (await loadTasks()).performTask(order);
};

export = play;
