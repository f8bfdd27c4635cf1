import type { Experiment } from '../../experiment/experiment.js';
import { figureNamed, keyOf, readFigureName, readValue } from '../../experiment/figure-names.js';
import type { FigureName } from '../../experiment/spec.js';
import { InputError } from '../../input/input-error.js';
import { listed, quoted } from '../../input/words.js';
import { type Kind, type Measure, scaleOfTarget } from '../../stats/measures.js';

/** It has one of `value`, `range` and `extreme`. */
export interface Target extends FigureName {
  readonly kind: Kind;
  /** To be met within the tolerance. */
  readonly value?: number;
  /** To lie in, with no tolerance. */
  readonly range?: Band;
  readonly extreme?: 'max' | 'min';
}

export type Band = readonly [low: number, high: number];

/** Reads targets such as `{ 'ants.win_share': '45%..55%', turns_mean: 'max' }`. */
export function readTargets(
  given: Readonly<Record<string, number | string>>,
  experiment: Experiment,
): Target[] {
  const targets = Object.entries(given).map(([key, text]): Target => {
    const name = readFigureName(key, experiment);
    const { measure } = figureNamed(experiment, name);
    return { ...name, kind: measure.kind, ...readWanted(measure, text) };
  });
  if (targets.length === 0) {
    throw new InputError('there is no target', {
      hint: `Give one such as ${quoted(experiment.species.length > 1 ? `${experiment.species[0].name}.win_share=0.5` : 'turns_mean=max')}.`,
    });
  }
  const extremes = targets.filter(({ extreme }) => extreme).map((target) => quoted(keyOf(target)));
  if (extremes.length > 1) {
    throw new InputError(`${listed(extremes, 'and')} may be at their best in different scenarios`, {
      hint: 'Keep one `max` or `min`, and give the others a range, as in `LOW..HIGH`.',
    });
  }
  return targets;
}

function readWanted(measure: Measure, given: number | string): Pick<Target, 'value' | 'range' | 'extreme'> {
  const text = String(given).trim().toLowerCase();
  if (text === 'max' || text === 'min') return { extreme: text };
  if (!text.includes('..')) return { value: readValue(measure, given) };
  const [, first, last] = /^(.*[^.])\.\.([^.].*)$/s.exec(text) ?? [];
  if (!first) throw new InputError(`a range has two ends, as in \`0.4..0.6\`, unlike ${quoted(text)}`);
  // In `45..55%` the sign stands for both ends.
  const sign = last.endsWith('%') && Number(first) > 1 ? '%' : '';
  const [low, high] = [readValue(measure, first + sign), readValue(measure, last)];
  if (low >= high) throw new InputError(`a range goes from low to high, unlike ${quoted(text)}`);
  return { range: [low, high] };
}

/** The values that reach a target. Any value suits a `max` or a `min`. */
export function bandOf(target: Target, tolerance: number): Band {
  const { value, range = [-Infinity, Infinity] } = target;
  if (value === undefined) return range;
  const margin = tolerance * scaleOf(target);
  return [value - margin, value + margin];
}

/** How far a figure is from the target's value or range. */
export function missOf(target: Target, figure: number): number {
  const [low, high] = bandOf(target, 0);
  return Math.max(low - figure, figure - high, 0) / scaleOf(target);
}

/**
 * A miss in a mean counts as a fraction of the target, so that it can be weighed against a miss in a rate.
 * A `max` or a `min` has no size of its own, and takes that of `best`.
 */
export function scaleOf({ kind, value, range }: Target, best = 0): number {
  return scaleOfTarget(kind, range ? (range[0] + range[1]) / 2 || range[1] : (value ?? best));
}
