import { counted, grouped } from '../input/words.js';
import { type Histogram, quartilesOf } from '../stats/distributions.js';
import { type Estimate, type Interval, isKnown } from '../stats/intervals.js';
import type { Kind } from '../stats/measures.js';

type Writer = (value: number, digits: number) => string;

const SCALES: Record<Kind, number> = { rate: 100, mean: 1 };
const UNITS: Record<Kind, string> = { rate: '%', mean: '' };
const USUAL_DIGITS: Record<Kind, number> = { rate: 1, mean: 2 };
const WRITERS: Record<Kind, Writer> = { rate: (value, digits) => value.toFixed(digits), mean: amount };
const MOST_DIGITS = 12;

/** Never rounds to 0% or 100% what is not. */
export function percent(fraction: number): string {
  if (fraction > 0 && fraction < 0.0005) return '<0.1%';
  if (fraction < 1 && fraction >= 0.9995) return '>99.9%';
  return `${(100 * fraction).toFixed(1)}%`;
}

export function figure(kind: Kind, value: number): string {
  return kind === 'mean' ? amount(value, USUAL_DIGITS.mean) : percent(value);
}

/** A number that the user gave, such as "50%", which must not be rounded into another. */
export function targetText(kind: Kind, value: number): string {
  return Number((SCALES[kind] * value).toPrecision(12)) + UNITS[kind];
}

/** Such as "20.4% (20.1–20.6)". An interval that is unknown, or a single point, is left out. */
export function withInterval(kind: Kind, estimate: Estimate): string {
  if (estimate.value === null) return '-';
  const usual = figure(kind, estimate.value);
  if (!isKnown(estimate) || estimate.low === estimate.high) return usual;
  const [value, low, high] = apart(kind, estimate);
  const isOutside = Number.parseFloat(usual) < Number(low) || Number.parseFloat(usual) > Number(high);
  return `${isOutside ? value + UNITS[kind] : usual} (${low}${(low + high).includes('-') ? ' to ' : '–'}${high})`;
}

/**
 * For a sentence: with only the digits that the interval supports, such as "52% (51–53%)". `withBounds` can leave
 * the interval to a table.
 */
export function roundly(kind: Kind, estimate: Estimate, withBounds = true): string {
  const { value, low, high } = estimate;
  if (value === null) return 'unknown';
  const scaled = SCALES[kind] * value;
  const width = isKnown(estimate) ? SCALES[kind] * (estimate.high - estimate.low) : 0;
  const suits = (digits: number): boolean => {
    const { rounded, isNoneOrAll } = rounding(kind, value, digits);
    if (isNoneOrAll) return false;
    if (width > 0 && (withBounds || kind === 'mean')) return width * Number(`1e${digits}`) >= 1;
    return kind === 'rate' || Math.abs(scaled - rounded) <= Math.abs(scaled) / 200;
  };
  const digits = [0, 1, 2, 3, 4].find(suits);
  if (digits === undefined) return withBounds ? withInterval(kind, estimate) : figure(kind, value);
  const [text, from, to] = [value, low, high].map((each) => rounding(kind, each ?? 0, digits).text);
  const bounds = ` (${from}${(from + to).includes('-') ? ' to ' : '–'}${to}${UNITS[kind]})`;
  return text + UNITS[kind] + (withBounds && width > 0 ? bounds : '');
}

/**
 * For a sentence, such as "24%", "46%" and "22 points (21–23)". The amount leaves its sign to the verb. All keep their
 * digits where rounding would make a change look like none.
 */
export function roundChange(
  { kind, a, b, difference }: { kind: Kind; a: number | null; b: number | null; difference: Estimate },
  unit?: string,
): { from: string; to: string; amount: string } {
  const size = scaled(difference, (difference.value ?? 0) < 0 ? -SCALES[kind] : SCALES[kind]);
  const rounded = roundly('mean', size);
  const digits = /^[\d,]+\.(\d+)/.exec(rounded)?.[1].length ?? 0;
  const ends = [a, b].map((value) => (value === null ? 'unknown' : toDigits(kind, value, digits)));
  const isLost = ends[0] === ends[1] || rounded.includes('(0–');
  const [from, to] = isLost ? beforeAndAfter(kind, a, b) : ends;
  const amount = isLost
    ? changeWithInterval(kind, scaled(size, 1 / SCALES[kind])).replaceAll('+', '')
    : rounded;
  return {
    from,
    to,
    amount: unit ? amount.replace(/^\S+/, (n) => `${n} ${unit}${n === '1' ? '' : 's'}`) : amount,
  };
}

function scaled({ value, low, high }: Estimate, factor: number): Estimate {
  const [middle, one, other] = [value, low, high].map((part) => part && factor * part);
  return factor < 0 ? { value: middle, low: other, high: one } : { value: middle, low: one, high: other };
}

/** With more, if so few would make it none or all. */
function toDigits(kind: Kind, value: number, digits: number): string {
  const { text, isNoneOrAll } = rounding(kind, value, digits);
  return isNoneOrAll ? figure(kind, value) : text + UNITS[kind];
}

/** `isNoneOrAll` is whether only the rounding makes it so: a few in a thousand are not none, and all but a few are not all. */
function rounding(
  kind: Kind,
  value: number,
  digits: number,
): { rounded: number; text: string; isNoneOrAll: boolean } {
  const rounded = Number((SCALES[kind] * value).toFixed(digits));
  const isEnd = rounded === 0 || (kind === 'rate' && rounded === 100);
  const text = isEnd || digits === 0 ? grouped(rounded) : rounded.toFixed(digits);
  return { rounded, text, isNoneOrAll: isEnd && rounded !== SCALES[kind] * value };
}

/** Two figures, with enough digits to differ if they do. */
export function beforeAndAfter(kind: Kind, a: number | null, b: number | null): string[] {
  const usual = [a, b].map((value) => (value === null ? '-' : figure(kind, value)));
  if (a === null || b === null || a === b || usual[0] !== usual[1]) return usual;
  const [, ...texts] = apart(kind, { value: a, low: a, high: b });
  return texts.map((text) => text + UNITS[kind]);
}

/** Such as "+1.2 (-0.3 to +2.7)". A rate's is in percentage points. */
export function changeWithInterval(kind: Kind, estimate: Estimate): string {
  const signed: Writer = (value, digits) => (value > 0 ? '+' : '') + amount(value, digits);
  if (estimate.value === null) return '-';
  if (!isKnown(estimate) || estimate.low === estimate.high)
    return signed(SCALES[kind] * estimate.value, USUAL_DIGITS[kind]);
  const [value, low, high] = apart(kind, estimate, signed);
  return `${value} (${low} to ${high})`;
}

/** The value and its bounds. A narrow interval gets more digits, so that it does not look like certainty. */
function apart(kind: Kind, { value, low, high }: Interval, write = WRITERS[kind]): string[] {
  for (let digits = USUAL_DIGITS[kind]; ; digits++) {
    const texts = [value, low, high].map((each) => write(SCALES[kind] * each, digits));
    if (Number(texts[1]) !== Number(texts[2]) || digits === MOST_DIGITS) return texts;
  }
}

/** With so many decimals or, below 0.1, so many significant digits. Only 0 is written as 0. */
function amount(value: number, digits: number): string {
  if (value === 0) return '0';
  if (Math.abs(value) >= 0.1) return value.toFixed(digits);
  return Math.abs(value) >= 0.0001 ? value.toPrecision(digits) : value.toExponential(digits - 1);
}

/** The mean would mislead, since a few games last far longer than most. */
export function describeLengths(lengths: Histogram): string {
  const [first, median, third] = quartilesOf(lengths);
  const turns = counted(median, 'turn');
  if (Object.keys(lengths).length === 1)
    return lengths[median] === 1 ? `The one game lasts ${turns}.` : `Every game lasts ${turns}.`;
  return first === third
    ? `The median game lasts ${turns}, as do at least half of them.`
    : `The median game lasts ${turns}, and the middle half last ${grouped(first)} to ${grouped(third)}.`;
}

export function duration(seconds: number): string {
  if (seconds < 10) return `${Math.max(seconds, 0.1).toFixed(1)} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}
