// All that may run users' code. `inCodeProcess` names one of these.

import { parentPort } from 'node:worker_threads';
import { measureKinds } from '../src/experiment/trial-runs.js';
import { checkSpeciesCode, describeOwnGame } from '../src/games/code/checks.js';
import { failureOf, type Reply, type Start, type Task } from '../src/games/code/protocol.js';
import { Status, thread } from '../src/games/code/thread-status.js';
import { captureRun } from '../src/runner/capture-frames.js';
import { secondsOfThinking } from '../src/runner/estimate.js';
import { playBatch } from '../src/runner/play-batch.js';
import { outcomeOfRun, showRun } from '../src/runner/replay-run.js';

const TASKS: Record<string, Task<never, unknown, unknown>> = {
  checkSpeciesCode,
  describeOwnGame,
  captureRun,
  measureKinds,
  outcomeOfRun,
  playBatch,
  secondsOfThinking,
  showRun,
};

export interface Order extends Start {
  readonly id: number;
  readonly status: ArrayBufferLike;
}

export function performTask({ id, name, input, status }: Order): unknown {
  const send = (reply: Reply): void => parentPort?.postMessage(reply);
  thread.status = new Status(status);
  try {
    return TASKS[name](input as never, (question) => {
      send({ id, question });
      return thread.status.awaitAnswer();
    });
  } catch (error) {
    // Not thrown, since what the code has left waiting on a promise would run first, and may never end.
    send({ id, failure: failureOf(error) });
    return thread.status.awaitAnswer();
  }
}
