import { portablePath } from '../input/find-files.js';
import { LIMITS } from '../input/limits.js';
import { suggestion } from '../input/spelling.js';
import { counted, grouped, quoted } from '../input/words.js';
import type { Context } from './context.js';
import { rangeLength, valueInRange } from './ranges.js';
import { valueAt } from './settings/by-key.js';
import type { KeyPath } from './settings/raw-settings.js';
import { keysOf, pathOf, type Setting, settingAt, settingsOf } from './settings/table.js';
import { schemaOf } from './settings/value-schemas.js';
import { type SweptValues, TOGETHER } from './settings/written.js';
import type { Axis, Range, SweptValue } from './spec.js';

/** In a sample, a range up to this long is listed. Any range of board sizes must be, since loaded boards are read for each size. */
const LONGEST_LISTED_RANGE = LIMITS.side;

interface SweptKey {
  readonly key: string;
  readonly path: KeyPath;
  readonly written: SweptValues;
}

export function readSweep(context: Context): Axis[] {
  const { source, settings } = context;
  const groups = groupsOf(context);
  // Counted before any range is spelt out, so that a huge sweep is refused at once.
  const lengths = groups.map((group) => lengthOfGroup(context, group));
  if (settings.sample === undefined) checkGridSize(context, lengths);
  else if (groups.length === 0) {
    throw source.error(
      ['sample'],
      'there is no sweep to sample',
      'Add a `sweep`, or use `runs` for a number of games.',
    );
  }
  return groups.flatMap((group) => {
    const axes = group.map(
      (entry, index): Axis => ({ ...axisOf(context, entry), ...(index > 0 && { isTied: true }) }),
    );
    if (axes.every(({ range }) => !range)) checkDistinct(context, group[0], axes);
    return axes;
  });
}

function checkGridSize({ source }: Context, lengths: readonly number[]): void {
  const scenarios = lengths.reduce((count, length) => count * BigInt(length), 1n);
  if (scenarios <= LIMITS.scenarios) return;
  throw source.error(
    ['sweep'],
    `the sweep has ${grouped(scenarios)} scenarios, and the limit is ${grouped(LIMITS.scenarios)}`,
    'Sweep fewer settings, take larger steps, or play a part of it with `sample: 4000`.',
  );
}

/** The names that the sweep varies in one section, such as the species under `board.population`. */
export function sweptNames(sweep: readonly Axis[], section: string): string[] {
  return sweep.flatMap(({ key }) =>
    pathOf(key).slice(0, -1).join('.') === section ? pathOf(key).slice(-1) : [],
  );
}

/** Where a swept key stands in the settings. */
export function pathInSweep({ settings }: Context, key: string): KeyPath {
  return Object.hasOwn(settings.sweep ?? {}, key) ? ['sweep', key] : ['sweep', TOGETHER, key];
}

/** Each key by itself, but for those under `together`. */
function groupsOf({ source, settings }: Context): SweptKey[][] {
  const sweep = settings.sweep ?? {};
  // In the order written, which checking the settings does not keep.
  const keys = Object.keys(valueAt(source.data, ['sweep']) ?? {});
  const groups = keys.map((key): SweptKey[] => {
    if (key !== TOGETHER) return [{ key, path: ['sweep', key], written: sweep[key] as SweptValues }];
    return Object.entries(sweep[key]).map(([tied, written]) => {
      const path = ['sweep', TOGETHER, tied];
      if (Object.hasOwn(sweep, tied)) throw source.error(path, `${quoted(tied)} is swept twice`);
      return { key: tied, path, written };
    });
  });
  return groups.filter((group) => group.length > 0);
}

function lengthOfGroup(context: Context, [first, ...others]: readonly SweptKey[]): number {
  const length = lengthOf(context, first);
  for (const entry of others) {
    if (lengthOf(context, entry) === length) continue;
    const [own, others] = [entry, first].map((each) =>
      isContinuous(context, each) ? 'any value in its range' : counted(lengthOf(context, each), 'value'),
    );
    throw context.source.error(
      entry.path,
      `${quoted(entry.key)} has ${own} and ${quoted(first.key)} has ${others.replace(/ values?$/, '')}`,
      'Keys that are swept together need as many values each.',
    );
  }
  return length;
}

function lengthOf(context: Context, entry: SweptKey): number {
  const { source } = context;
  const { key, path, written } = entry;
  if (isContinuous(context, entry)) return Infinity;
  if (isRange(written) && written.step === 0) {
    throw source.error([...path, 'step'], `${quoted(key)} has a step of 0`, 'Use a step above 0.');
  }
  const length = isRange(written) ? rangeLength(written) : written.length;
  if (length > 0) return Math.min(length, Number.MAX_SAFE_INTEGER);
  throw source.error(
    path,
    `${quoted(key)} has no values`,
    isRange(written) ? 'Swap `from` and `to`, or change the sign of `step`.' : 'List at least one.',
  );
}

/** In a sample, a range without a step takes any value if it or the setting's default has a fraction. */
function isContinuous({ settings, game }: Context, { key, written }: SweptKey): boolean {
  if (settings.sample === undefined || !isRange(written) || written.step !== undefined) return false;
  const numbers = [written.from, written.to, settingAt(settingsOf(game), key)?.default];
  return (
    written.from !== written.to &&
    numbers.some((value) => typeof value === 'number' && !Number.isInteger(value))
  );
}

function axisOf(context: Context, entry: SweptKey): Axis {
  const { source, settings } = context;
  const { key, path, written } = entry;
  const { type } = sweptSetting(context, entry);
  const schema = schemaOf(type);
  const checked = (given: SweptValue, at: string | number): SweptValue => {
    const value = source.check(schema, given, [...path, at]) as SweptValue;
    return type.is === 'behaviour' || type.is === 'patterns' ? portablePath(String(value)) : value;
  };
  if (!isRange(written)) return { key, values: written.map(checked) };

  const { from, to, step = 1 } = written;
  if (isContinuous(context, entry)) {
    return { key, values: [checked(from, 'from'), checked(to, 'to')], range: { from, to } };
  }
  if (written.step === undefined && ![from, to].every(Number.isInteger) && settings.sample === undefined) {
    const hint = 'Add `step`, or take any value between with `sample: 4000`.';
    throw source.error(path, `${quoted(key)} has a fraction at an end, so it needs a step`, hint);
  }
  const length = rangeLength(written);
  if (type.is === 'amount' && isInShares(context, entry) && length <= LONGEST_LISTED_RANGE) {
    const shareAt = (index: number): string => `${Number((100 * valueInRange(written, index)).toFixed(6))}%`;
    return { key, values: Array.from({ length }, (_, index) => checked(shareAt(index), index)) };
  }
  const nth = (index: number): SweptValue => checked(valueInRange(written, index), index);
  if (settings.sample === undefined || length <= LONGEST_LISTED_RANGE) {
    return { key, values: Array.from({ length }, (_, index) => nth(index)) };
  }
  // If the first two and the last are allowed, so are those between.
  const [first, , last] = [0, 1, length - 1].map(nth);
  return { key, values: [first, last], range: { from, to, step } };
}

/** Checking a range has turned its `30%` into 0.3. */
function isInShares({ source }: Context, { path }: SweptKey): boolean {
  return ['to', 'step'].every((part) =>
    /%\s*$/.test(String(valueAt(source.data, [...path.map(String), part]))),
  );
}

function sweptSetting({ source, game }: Context, { key, path }: SweptKey): Setting {
  const sweepable = settingsOf(game).filter(({ canSweep }) => canSweep);
  const setting = settingAt(sweepable, key);
  if (setting) return setting;
  const known = keysOf(sweepable);
  const unabridged = known.find((candidate) => candidate.endsWith(`.${key}`));
  throw source.error(path, `${quoted(key)} cannot be swept; ${suggestion(unabridged ?? key, known)}`);
}

function checkDistinct({ source }: Context, { key, path }: SweptKey, axes: readonly Axis[]): void {
  const seen = new Set<string>();
  const labels = axes[0].values.map((_, index) => axes.map(({ values }) => values[index]).join(', '));
  const repeated = labels.findIndex((label) => seen.size === seen.add(label).size);
  if (repeated < 0) return;
  const problem = `${quoted(axes.length > 1 ? TOGETHER : key)} has ${quoted(labels[repeated])} twice`;
  throw source.error([...path, repeated], problem, 'List each value once.');
}

function isRange(values: SweptValues): values is Range {
  return !Array.isArray(values);
}
