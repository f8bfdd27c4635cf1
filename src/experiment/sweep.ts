import { portablePath } from '../input/find-files.js';
import { LIMITS } from '../input/limits.js';
import { counted, grouped, quoted } from '../input/words.js';
import type { Context } from './context.js';
import { valueAt } from './settings/access.js';
import { suggestion } from './settings/suggestion.js';
import { keysOf, pathOf, type Setting, settingAt, settingsOf } from './settings/table.js';
import { schemaOf } from './settings/value-schemas.js';
import { type Range, type SweptValues, TOGETHER } from './settings/written.js';
import type { KeyPath } from './source.js';
import type { Axis, SweptValue } from './spec.js';

/** Lets 0.1 to 0.3 in steps of 0.1 end at 0.3, which floating point would just miss. */
const SIGNIFICANT_DIGITS = 12;

interface Entry {
  readonly key: string;
  readonly path: KeyPath;
  readonly written: SweptValues;
}

export function readSweep(context: Context): Axis[] {
  const { source } = context;
  const groups = groupsOf(context);
  // Counted before any range is spelt out, so that a huge sweep is refused at once.
  const scenarios = groups.reduce((count, group) => count * BigInt(lengthOfGroup(context, group)), 1n);
  if (scenarios > LIMITS.scenarios) {
    throw source.error(
      ['sweep'],
      `the sweep has ${grouped(scenarios)} scenarios, and the limit is ${grouped(LIMITS.scenarios)}`,
      'Sweep fewer settings, or take larger steps.',
    );
  }
  const sweepable = settingsOf(context.game).filter(({ canSweep }) => canSweep);
  return groups.flatMap((group) => {
    const axes = group.map((entry, index): Axis => {
      const axis = { key: entry.key, values: valuesOf(context, entry, sweepable) };
      return index > 0 ? { ...axis, isTied: true } : axis;
    });
    checkDistinct(context, group[0], axes);
    return axes;
  });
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
function groupsOf({ source, settings }: Context): Entry[][] {
  const sweep = settings.sweep ?? {};
  // In the order written, which checking the settings does not keep.
  const keys = Object.keys(valueAt(source.data, ['sweep']) ?? {});
  const groups = keys.map((key): Entry[] => {
    if (key !== TOGETHER) return [{ key, path: ['sweep', key], written: sweep[key] as SweptValues }];
    return Object.entries(sweep[key]).map(([tied, written]) => {
      const path = ['sweep', TOGETHER, tied];
      if (Object.hasOwn(sweep, tied)) throw source.error(path, `${quoted(tied)} is swept twice`);
      return { key: tied, path, written };
    });
  });
  return groups.filter((group) => group.length > 0);
}

function lengthOfGroup(context: Context, [first, ...others]: readonly Entry[]): number {
  const length = lengthOf(context, first);
  for (const entry of others) {
    if (lengthOf(context, entry) === length) continue;
    throw context.source.error(
      entry.path,
      `${quoted(entry.key)} has ${counted(lengthOf(context, entry), 'value')} and ${quoted(first.key)} has ${grouped(length)}`,
      'Keys that are swept together need as many values each.',
    );
  }
  return length;
}

function lengthOf({ source }: Context, { key, path, written }: Entry): number {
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

function valuesOf({ source }: Context, { key, path, written }: Entry, sweepable: Setting[]): SweptValue[] {
  const setting = settingAt(sweepable, key);
  if (!setting) {
    const known = keysOf(sweepable);
    const unabridged = known.find((candidate) => candidate.endsWith(`.${key}`));
    throw source.error(path, `${quoted(key)} cannot be swept; ${suggestion(unabridged ?? key, known)}`);
  }
  if (isRange(written) && written.step === undefined && ![written.from, written.to].every(Number.isInteger)) {
    throw source.error(path, `${quoted(key)} has a fraction at an end, so it needs a step`, 'Add `step`.');
  }
  const schema = schemaOf(setting.type);
  const isPath = ['path', 'patterns'].includes(setting.type.is);
  return (isRange(written) ? spellOut(written) : written).map((given, index) => {
    const value = source.check(schema, given, [...path, index]) as SweptValue;
    return isPath ? portablePath(String(value)) : value;
  });
}

function checkDistinct({ source }: Context, { key, path }: Entry, axes: readonly Axis[]): void {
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

function rangeLength({ from, to, step = 1 }: Range): number {
  return Math.floor(Number(((to - from) / step).toPrecision(SIGNIFICANT_DIGITS))) + 1;
}

function spellOut(range: Range): number[] {
  const { from, step = 1 } = range;
  const decimals =
    SIGNIFICANT_DIGITS - Math.ceil(Math.log10(Math.abs(from) + Math.abs(range.to) + Math.abs(step)));
  return Array.from(
    { length: rangeLength(range) },
    (_, index) => Number((from + index * step).toFixed(Math.min(Math.max(decimals, 0), 100))) + 0,
  );
}
