import { InputError } from '../../input/input-error.js';
import { quoted, shellWord } from '../../input/words.js';
import { isSection, valueAt, withValueAt } from './by-key.js';
import { type KeyPath, parseSource, Source } from './raw-settings.js';
import { pathOf } from './table.js';
import { TOGETHER } from './written.js';

/** The parts of a value in `expect` and `sweep`, which can be set one at a time. */
const PART = /^((?:expect|sweep)\..+)\.(min|max|from|to|step)$/s;

/** Values by their keys, such as `{ 'rules.beetle_starve_after': 4 }`. */
export type Overrides = Readonly<Record<string, unknown>>;

/** Reads `KEY=VALUE`, with the value written as it would be in the file. */
export function readOverride(text: string): [key: string, value: unknown] {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!key?.trim() || !value.trim()) {
    throw new InputError(`--set takes KEY=VALUE, not ${quoted(text)}`, {
      hint: 'For example: --set rules.beetle_starve_after=4',
    });
  }
  const [first] = key.trim().split('.');
  try {
    const { data } = parseSource({ name: '', text: `${JSON.stringify(first)}: ${value}` });
    return [key.trim(), valueAt(data, [first])];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.problem, { file: `--set ${key}`, hint: error.hint });
  }
}

/** The source as it would be if its file held these values. */
export function overridden(source: Source, overrides: Overrides): Source {
  const changes = Object.entries(overrides).map(([key, value]) => ({ key, value, path: stepsTo(key) }));
  if (changes.length === 0 || !isSection(source.data)) return source;
  const data = changes.reduce((changed, { path, value }) => withValueAt(changed, path, value), source.data);
  for (const { key, value } of changes) {
    if (valueAt(data, ['sweep', key]) ?? valueAt(data, ['sweep', TOGETHER, key])) {
      throw new InputError(`${quoted(key)} is swept, so setting it would change nothing`, {
        hint: `Set its swept values instead, as in --set ${shellWord(`sweep.${key}=${JSON.stringify([value])}`)}.`,
      });
    }
  }
  const isAt = (where: KeyPath, path: readonly string[]): boolean =>
    path.every((step, depth) =>
      depth < where.length ? where[depth] === step : !valueAt(source.data, where.map(String)),
    );
  return new Source(source.name, source.directory, data, (where) => {
    const change = changes.findLast(({ path }) => isAt(where, path));
    return change ? { file: `--set ${change.key}` } : source.locate(where);
  });
}

function stepsTo(key: string): string[] {
  const [, whole, part] = PART.exec(key) ?? [];
  if (whole) return [...stepsTo(whole), part];
  const tied = `sweep.${TOGETHER}.`;
  const path = key.startsWith(tied) ? ['sweep', TOGETHER, key.slice(tied.length)] : pathOf(key);
  if (path.includes('__proto__')) throw new InputError('`__proto__` cannot be a name');
  return path;
}
