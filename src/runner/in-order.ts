import { getHeapStatistics } from 'node:v8';
import { type Batch, type BatchPlayer, type BatchResult, trimmed } from './batch.js';

/** Enough that no thread waits for a slow batch ahead of it, and few enough that memory stays flat. */
const BATCHES_IN_FLIGHT_PER_THREAD = 3;

/** Very long curves could fill the heap all the same, so fewer such batches are in flight. */
const BYTES_PER_CURVE_POINT = 48;
const CURVE_BYTES_IN_FLIGHT = getHeapStatistics().heap_size_limit / 4;

export interface Played {
  readonly batch: Batch;
  readonly result: BatchResult;
}

/**
 * Has the batches played side by side, and yields their results in the order that they were planned.
 * It takes a batch only when there is room, so a plan can learn from the results so far.
 */
export async function* playInOrder(
  player: BatchPlayer,
  plan: Iterator<Batch>,
  signal?: AbortSignal,
): AsyncGenerator<Played> {
  const inFlight: { batch: Batch; result?: BatchResult }[] = [];
  const errors: unknown[] = [];
  let wake = (): void => {};
  const wakeUp = (): void => wake();

  function hasMemoryForMore(): boolean {
    return (
      inFlight.length === 0 ||
      inFlight.length * mostCurveBytes(inFlight[inFlight.length - 1].batch) < CURVE_BYTES_IN_FLIGHT
    );
  }

  function topUp(): void {
    while (inFlight.length < BATCHES_IN_FLIGHT_PER_THREAD * player.threads && hasMemoryForMore()) {
      const next = plan.next();
      if (next.done) return;
      const entry: (typeof inFlight)[number] = { batch: next.value };
      inFlight.push(entry);
      player
        .play(trimmed(entry.batch))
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
      const { batch, result } = inFlight[0];
      if (result) {
        inFlight.shift();
        yield { batch, result };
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

function mostCurveBytes({ scenario, output }: Batch): number {
  return output === 'outcomes'
    ? 0
    : (BYTES_PER_CURVE_POINT * scenario.species.length * scenario.turns) / output.curve_every;
}
