import { InputError } from '../input/input-error.js';
import { quoted } from '../input/words.js';
import { MEASURES, type Measure } from '../stats/measures.js';
import type { Expectation } from './experiment.js';
import { suggestion } from './schema.js';
import type { Context } from './species.js';

/** Reads `SPECIES.MEASURE`. */
export function readMeasureKey(key: string, names: readonly string[]): { species: string; measure: Measure } {
  const dot = key.lastIndexOf('.');
  const [species, word] = [key.slice(0, Math.max(dot, 0)), key.slice(dot + 1)];
  if (dot < 0) {
    throw new InputError(
      `${quoted(key)} needs a species and a measure, as in ${quoted(`${names[0]}.win_share`)}`,
    );
  }
  if (!names.includes(species)) {
    throw new InputError(`${quoted(species)} is not a species here; ${suggestion(species, names)}`);
  }
  const measure = MEASURES.find((known) => known === word);
  if (!measure) {
    throw new InputError(`${quoted(word)} is not a measure with an interval; ${suggestion(word, MEASURES)}`);
  }
  return { species, measure };
}

/** Why a measure can never have this value, if it cannot. */
export function outOfRange(measure: Measure, value: number): string | undefined {
  if (measure === 'final_mean') return value < 0 ? `a ${measure} cannot be ${value}` : undefined;
  return value < 0 || value > 1
    ? `a ${measure} is a fraction from 0 to 1, such as 0.45, not ${value}`
    : undefined;
}

export function readExpectations({ source, settings }: Context, names: readonly string[]): Expectation[] {
  return Object.entries(settings.expect ?? {}).map(([key, { min, max }]) => {
    try {
      const { species, measure } = readMeasureKey(key, names);
      if (min === undefined && max === undefined) {
        throw new InputError(`${quoted(key)} needs a min, a max or both`);
      }
      const problem = outOfRange(measure, min ?? 0) ?? outOfRange(measure, max ?? 0);
      if (problem) throw new InputError(problem);
      if ((min ?? 0) > (max ?? Infinity)) throw new InputError(`${quoted(key)} has a min above its max`);
      return { species, measure, min, max };
    } catch (error) {
      throw error instanceof InputError ? source.error(['expect', key], error.problem) : error;
    }
  });
}
