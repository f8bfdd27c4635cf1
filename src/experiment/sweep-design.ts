import type { Axis, ExperimentSpec, SweptValue } from './spec.js';
import { type Choice, choiceAt, drawSample, type SweepSample } from './sweep-sample.js';

/** One thing that a design varies: a key, or several that are swept together, with their names and values joined. */
export interface Dimension {
  readonly key: string;
  readonly values: readonly SweptValue[];
}

/** Lists an experiment's scenarios, which count from 1. */
export interface Design {
  readonly count: number;
  /** What it varies. Of a sampled range, the values are only the ends. */
  readonly factors: readonly Dimension[];
  /** The axes along which its scenarios are numbered: a grid's factors, or for a sample the numbers themselves. */
  readonly dimensions: readonly Dimension[];
  /** Only a sample has them. */
  readonly blocks?: SweepSample['blocks'];
  /** One for each swept key. */
  choicesOf(number: number): Choice[];
}

/** Loading asks for the same sample several times, and a large one takes a while to draw. */
const samples = new WeakMap<readonly Axis[], { key: string; design: Design }>();

/** A grid that is no larger than the `sample` is played whole. */
export function designOf({ sweep, sample, seed }: Pick<ExperimentSpec, 'sweep' | 'sample' | 'seed'>): Design {
  const keys = sweep.map(({ key }) => key);
  const groups = keyGroups(keys, tiedKeys(sweep)).map((axes) => axes.map((axis) => sweep[axis]));
  const whole = grid(groups);
  if (sample === undefined || (whole.count <= sample && sweep.every(({ range }) => !range))) return whole;

  const key = `${sample} ${seed}`;
  const known = samples.get(sweep);
  if (known?.key === key) return known.design;
  const drawn = drawSample(groups, sample, seed);
  const numbers = Array.from({ length: drawn.count }, (_, index) => index + 1);
  const design = { ...drawn, factors: whole.factors, dimensions: [{ key: 'scenario', values: numbers }] };
  samples.set(sweep, { key, design });
  return design;
}

/** The keys that are swept together with the one before them. */
export function tiedKeys(sweep: readonly Axis[]): string[] {
  return sweep.flatMap(({ key, isTied }) => (isTied ? key : []));
}

/** The keys' indexes, with those that are swept together in one group. */
export function keyGroups(keys: readonly string[], tied: readonly string[] = []): number[][] {
  const groups: number[][] = [];
  for (const [axis, key] of keys.entries()) {
    if (tied.includes(key)) groups[groups.length - 1].push(axis);
    else groups.push([axis]);
  }
  return groups;
}

/** Whether there are keys to weigh against each other. */
export function hasEffects({ factors }: Design): boolean {
  return factors.length > 1;
}

/** Every combination. */
function grid(groups: readonly Axis[][]): Design {
  const dimensions = groups.map(dimensionOf);
  return {
    count: dimensions.reduce((count, { values }) => count * values.length, 1),
    factors: dimensions,
    dimensions,
    choicesOf: (number) =>
      gridPosition(dimensions, number).flatMap((index, at) =>
        groups[at].map((axis) => choiceAt(axis, index)),
      ),
  };
}

function dimensionOf(axes: readonly Axis[]): Dimension {
  if (axes.length === 1) return axes[0];
  return {
    key: axes.map(({ key }) => key).join(' & '),
    values: axes[0].values.map((_, index) => axes.map(({ values }) => values[index]).join(' & ')),
  };
}

/** For each dimension of a grid, the index of this scenario's value. The last changes fastest. */
export function gridPosition(dimensions: readonly Dimension[], number: number): number[] {
  const position = new Array<number>(dimensions.length);
  for (let dimension = dimensions.length - 1, rest = number - 1; dimension >= 0; dimension--) {
    position[dimension] = rest % dimensions[dimension].values.length;
    rest = Math.floor(rest / dimensions[dimension].values.length);
  }
  return position;
}

/** The scenario at this position: the inverse of `gridPosition`. */
export function numberAt(dimensions: readonly Dimension[], position: readonly number[]): number {
  return 1 + dimensions.reduce((index, { values }, at) => index * values.length + position[at], 0);
}

/** The indexes of a dimension's values: numbers from the least, and files as they were listed. */
export function inOrderOfValue(values: readonly SweptValue[]): number[] {
  return [...values.keys()].sort((a, b) =>
    typeof values[a] === 'number' ? Number(values[a]) - Number(values[b]) : 0,
  );
}

/** Such as "board.rows = 10, turns = 50". */
export function describeSettings(sweep: readonly Pick<Axis, 'key'>[], swept: readonly SweptValue[]): string {
  return sweep.map(({ key }, axis) => `${key} = ${swept[axis]}`).join(', ');
}
