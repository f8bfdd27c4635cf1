import type { z } from 'zod';
import type { Game } from '../games/game.js';
import { portablePath } from '../input/find-files.js';
import { LIMITS } from '../input/limits.js';
import { grouped, quoted } from '../input/words.js';
import type { Axis, SweptValue } from './experiment.js';
import { splitKey } from './scenario.js';
import { type ExperimentSettings, type Range, SETTINGS, suggestion } from './schema.js';
import type { Source } from './source.js';

export function readSweep(source: Source, settings: ExperimentSettings, game: Game): Axis[] {
  const entries = Object.entries(settings.sweep ?? {});
  // Counted before any range is spelt out, so that a huge sweep is refused at once.
  const scenarios = entries.reduce(
    (count, [key, values]) => count * BigInt(lengthOf(source, key, values)),
    1n,
  );
  if (scenarios > LIMITS.scenarios) {
    throw source.error(
      ['sweep'],
      `the sweep has ${grouped(scenarios)} scenarios, and the limit is ${grouped(LIMITS.scenarios)}`,
      'Sweep fewer settings, or take larger steps.',
    );
  }
  return entries.map(([key, written]) => {
    const schema = schemaOf(source, key, game);
    const listed = isRange(written) ? spellOut(written) : written;
    const values = listed.map((value, index) => source.check(schema, value, ['sweep', key, index]));
    const seen = new Set<SweptValue>();
    const repeated = values.findIndex((value) => seen.size === seen.add(value).size);
    if (repeated >= 0) {
      const problem = `${quoted(key)} has ${quoted(String(values[repeated]))} twice`;
      throw source.error(['sweep', key, repeated], problem, 'List each value once.');
    }
    return { key, values: values.map((value) => (typeof value === 'string' ? portablePath(value) : value)) };
  });
}

/** The names that the sweep varies in one section, such as the species under `board.population`. */
export function sweptNames(sweep: readonly Axis[], section: string): string[] {
  return sweep.flatMap(({ key }) => (splitKey(key).section === section ? [splitKey(key).name] : []));
}

function lengthOf(source: Source, key: string, values: Range | readonly SweptValue[]): number {
  if (isRange(values) && values.step === 0) {
    throw source.error(['sweep', key, 'step'], `${quoted(key)} has a step of 0`, 'Use a step of 1 or more.');
  }
  const length = isRange(values) ? rangeLength(values) : values.length;
  if (length > 0) return length;
  throw source.error(
    ['sweep', key],
    `${quoted(key)} has no values`,
    isRange(values) ? 'Swap `from` and `to`, or change the sign of `step`.' : 'List at least one.',
  );
}

function isRange(values: Range | readonly SweptValue[]): values is Range {
  return !Array.isArray(values);
}

function rangeLength({ from, to, step = 1 }: Range): number {
  return Math.floor((to - from) / step) + 1;
}

function spellOut(range: Range): number[] {
  return Array.from({ length: rangeLength(range) }, (_, index) => range.from + index * (range.step ?? 1));
}

function schemaOf(source: Source, key: string, game: Game): z.ZodType<SweptValue> {
  const schemas = new Map<string, z.ZodType<SweptValue>>([
    ['turns', SETTINGS.turns],
    ['board.rows', SETTINGS.side],
    ['board.columns', SETTINGS.side],
    ['board.files', SETTINGS.path],
  ]);
  for (const rule of Object.keys(game.defaultRules)) schemas.set(`rules.${rule}`, SETTINGS.rule);
  const { section, name } = splitKey(key);
  const named = name && (section === 'species' || section === 'board.population') ? name : 'NAME';
  for (const species of game.readProgram ? [named] : game.builtInSpecies.map((entry) => entry.name)) {
    schemas.set(`board.population.${species}`, SETTINGS.population);
    if (game.readProgram) schemas.set(`species.${species}`, SETTINGS.path);
  }
  const schema = schemas.get(key);
  if (schema) return schema;
  const known = [...schemas.keys()];
  const unabridged = known.filter((candidate) => candidate.endsWith(`.${key}`));
  throw source.error(
    ['sweep', key],
    `${quoted(key)} cannot be swept; ${suggestion(unabridged[0] ?? key, known)}`,
  );
}
