import type { Batch, BatchResult } from '../runner/batch.js';
import type { Outcomes } from '../stats/outcomes.js';

/** A `BatchResult` as JSON, which has no typed arrays. */
export interface WireResult extends Omit<BatchResult, 'texts' | 'outcomes'> {
  readonly texts: Record<string, string>;
  readonly outcomes?: Record<string, number | number[]>;
}

/**
 * A worker replaces the batch with its result. BullMQ would copy a return value into its stream of events,
 * which Redis keeps and every coordinator reads.
 */
export interface JobData {
  readonly batch?: Batch;
  readonly result?: WireResult;
}

export function toWire({ texts, outcomes, ...rest }: BatchResult): WireResult {
  return {
    ...rest,
    texts: mapValues(texts, (text) => (typeof text === 'string' ? text : Buffer.from(text).toString())),
    outcomes:
      outcomes &&
      mapValues({ ...outcomes, history: 0, measures: 0 }, (value) =>
        typeof value === 'number' ? value : [...value],
      ),
  };
}

export function fromWire({ outcomes, ...rest }: WireResult): BatchResult {
  const typed =
    outcomes && mapValues(outcomes, (value) => (typeof value === 'number' ? value : Int32Array.from(value)));
  return { ...rest, outcomes: typed as Outcomes | undefined };
}

function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  convert: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]));
}
