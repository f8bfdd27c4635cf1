import { type Histogram, quartilesOf } from './distributions.js';
import type { Estimate } from './intervals.js';
import type { Kind } from './measures.js';

/** Never rounds to 0% or 100% what is not. */
export function percent(fraction: number): string {
  if (fraction > 0 && fraction < 0.0005) return '<0.1%';
  if (fraction < 1 && fraction >= 0.9995) return '>99.9%';
  return `${(100 * fraction).toFixed(1)}%`;
}

export function figure(kind: Kind, value: number): string {
  return kind === 'mean' ? value.toFixed(2) : percent(value);
}

/** Such as "20.4% (20.1–20.6)". An interval that is unknown, or a single point, is left out. */
export function withInterval(kind: Kind, { value, low, high }: Estimate): string {
  if (value === null) return '-';
  if (low === null || high === null || low === high) return figure(kind, value);
  const [scale, usualDigits] = kind === 'mean' ? [1, 2] : [100, 1];
  const boundsWith = (digits: number): string[] =>
    [low, high].map((bound) => (scale * bound).toFixed(digits));
  // A narrow interval gets more digits, so that it does not look like certainty.
  const digits = [0, 1, 2, 3, 4, 5, 6]
    .map((more) => usualDigits + more)
    .find((count) => new Set(boundsWith(count)).size === 2);
  return `${figure(kind, value)} (${boundsWith(digits ?? usualDigits).join(low < 0 ? ' to ' : '–')})`;
}

/** The mean would mislead, since a few games last far longer than most. */
export function describeLengths(lengths: Histogram): string {
  const [first, median, third] = quartilesOf(lengths);
  const turns = `${median} turn${median === 1 ? '' : 's'}`;
  if (Object.keys(lengths).length === 1)
    return lengths[median] === 1 ? `The one game lasts ${turns}.` : `Every game lasts ${turns}.`;
  return first === third
    ? `The median game lasts ${turns}, as do at least half of them.`
    : `The median game lasts ${turns}, and the middle half last ${first} to ${third}.`;
}

export function duration(seconds: number): string {
  if (seconds < 10) return `${Math.max(seconds, 0.1).toFixed(1)} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}
