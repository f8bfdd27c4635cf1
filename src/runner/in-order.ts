import { getHeapStatistics } from 'node:v8';
import type { Batch, BatchResult, Executor } from './batch.js';

/** Enough that no thread waits for a slow batch ahead of it, and few enough that memory stays flat. */
const BATCHES_IN_FLIGHT_PER_THREAD = 3;

/** Very long curves or large maps could fill the heap all the same, so fewer such batches are in flight. */
const BYTES_PER_CURVE_POINT = 48;
const BYTES_PER_SERIES_POINT = 400;
const BYTES_PER_MARKED_SQUARE = 48;
const CURVE_BYTES_IN_FLIGHT = getHeapStatistics().heap_size_limit / 4;

interface InFlight<Planned> {
  readonly step: Planned;
  result?: BatchResult;
}

/**
 * Has the steps' batches played side by side, and yields the steps in the order that they were planned.
 * It takes a step only when there is room, so a plan can learn from the results so far.
 */
export async function* executeInOrder<Planned extends { readonly batch?: Batch }>(
  executor: Executor,
  plan: Iterator<Planned>,
  signal?: AbortSignal,
): AsyncGenerator<InFlight<Planned>> {
  const inFlight: InFlight<Planned>[] = [];
  const errors: unknown[] = [];
  let wake = (): void => {};
  const wakeUp = (): void => wake();

  function hasMemoryForMore(): boolean {
    return (
      inFlight.length === 0 ||
      inFlight.length * mostCurveBytes(inFlight[inFlight.length - 1].step.batch) < CURVE_BYTES_IN_FLIGHT
    );
  }

  function topUp(): void {
    while (inFlight.length < BATCHES_IN_FLIGHT_PER_THREAD * executor.threads && hasMemoryForMore()) {
      const next = plan.next();
      if (next.done) return;
      const entry: InFlight<Planned> = { step: next.value };
      inFlight.push(entry);
      if (!entry.step.batch) continue;
      executor
        .execute(entry.step.batch)
        .then(
          (result) => Object.assign(entry, { result }),
          (error) => errors.push(error),
        )
        .finally(wakeUp);
    }
  }

  signal?.addEventListener('abort', wakeUp);
  try {
    for (;;) {
      signal?.throwIfAborted();
      if (errors.length > 0) throw errors[0];
      topUp();
      if (inFlight.length === 0) return;
      const [first] = inFlight;
      if (first.result || !first.step.batch) {
        inFlight.shift();
        yield first;
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    signal?.removeEventListener('abort', wakeUp);
  }
}

function mostCurveBytes(batch: Batch | undefined): number {
  if (batch?.collect.is !== 'files') return 0;
  const { game, species, turns, board, levels } = batch.scenario;
  const { series = [], maps = [] } = typeof game === 'string' ? {} : game.description;
  const boards = maps.length > 0 && levels ? Object.values(levels.byIndex) : [board];
  const squares = boards.reduce((sum, { rows, columns }) => sum + rows * columns, 0);
  const bytesPerTurn = BYTES_PER_CURVE_POINT * species.length + BYTES_PER_SERIES_POINT * series.length;
  return (bytesPerTurn * turns) / batch.collect.curve_every + BYTES_PER_MARKED_SQUARE * maps.length * squares;
}
