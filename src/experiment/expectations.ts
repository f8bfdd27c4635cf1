import { InputError } from '../input/input-error.js';
import { quoted } from '../input/words.js';
import type { Context } from './context.js';
import type { Experiment } from './experiment.js';
import { figureNamed, readFigureName, readValue } from './figures.js';
import type { Expectation } from './spec.js';

export function readExpectations({ source, settings }: Context, experiment: Experiment): Expectation[] {
  return Object.entries(settings.expect ?? {}).map(([key, bounds]) => {
    try {
      const name = readFigureName(key, experiment);
      const { measure } = figureNamed(experiment, name);
      const [min, max] = [bounds.min, bounds.max].map((bound) =>
        bound === undefined ? undefined : readValue(measure, bound),
      );
      if (min === undefined && max === undefined) {
        throw new InputError(`${quoted(key)} needs a min, a max or both`);
      }
      if ((min ?? -Infinity) > (max ?? Infinity))
        throw new InputError(`${quoted(key)} has a min above its max`);
      return { ...name, min, max };
    } catch (error) {
      throw error instanceof InputError ? source.error(['expect', key], error.problem) : error;
    }
  });
}
