import type { Estimate } from './intervals.js';
import type { Measure } from './measures.js';

/** Never rounds to 0% or 100% what is not. */
export function percent(fraction: number): string {
  if (fraction > 0 && fraction < 0.0005) return '<0.1%';
  if (fraction < 1 && fraction >= 0.9995) return '>99.9%';
  return `${(100 * fraction).toFixed(1)}%`;
}

export function figure(measure: Measure, value: number): string {
  return measure === 'final_mean' ? value.toFixed(2) : percent(value);
}

/** Such as "20.4% (20.1–20.6)". An interval that is unknown, or a single point, is left out. */
export function withInterval(measure: Measure, { value, low, high }: Estimate): string {
  if (value === null) return '-';
  if (low === null || high === null || low === high) return figure(measure, value);
  const [scale, usualDigits] = measure === 'final_mean' ? [1, 2] : [100, 1];
  const boundsWith = (digits: number): string[] =>
    [low, high].map((bound) => (scale * bound).toFixed(digits));
  // A narrow interval gets more digits, so that it does not look like certainty.
  const digits = [0, 1, 2]
    .map((more) => usualDigits + more)
    .find((count) => new Set(boundsWith(count)).size === 2);
  return `${figure(measure, value)} (${boundsWith(digits ?? usualDigits).join('–')})`;
}

export function duration(seconds: number): string {
  if (seconds < 10) return `${Math.max(seconds, 0.1).toFixed(1)} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}
