import { expect } from 'vitest';

/** Stops a job again and again, each time as soon as it has come further, and returns once it finishes. */
export async function inFits(job, stops = 4) {
  let reached = 0;
  for (let stop = 0; stop < stops; stop++) {
    const controller = new AbortController();
    const before = reached;
    const onProgress = ({ runsPlayed }) => {
      reached = runsPlayed;
      if (runsPlayed > before) controller.abort(new Error('stopped'));
    };
    await expect(job({ signal: controller.signal, onProgress })).rejects.toThrow('stopped');
  }
  return job({});
}
