import type { Batch, BatchResult } from '../runner/batch.js';

/** A `BatchResult` as JSON, which has no typed arrays. */
export interface WireResult extends BatchResult {
  readonly texts: Record<string, string>;
}

/**
 * A worker replaces the batch with its result. BullMQ would copy a return value into its stream of events,
 * which Redis keeps and every coordinator reads.
 */
export interface JobData {
  readonly batch?: Batch;
  readonly result?: WireResult;
}

export function toWire(result: BatchResult): WireResult {
  const texts = Object.entries(result.texts).map(([name, text]) => [name, Buffer.from(text).toString()]);
  return { ...result, texts: Object.fromEntries(texts) };
}
