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

export function performTask({ id, name, input, status, isQuiet = false }: Order): unknown {
  const send = (reply: Reply): void => parentPort?.postMessage(reply);
  const ask = (question: unknown): number => {
    send({ id, question, awaitsAnswer: true });
    return thread.status.awaitAnswer();
  };
  Object.assign(thread, { status: new Status(status), isQuiet });
  try {
    return TASKS[name](input as never, ask, (question) => send({ id, question }));
  } catch (error) {
    // Not thrown, since what the code has left waiting on a promise would run first, and may never end.
    send({ id, failure: failureOf(error) });
    return thread.status.awaitAnswer();
  }
}
