import type { Axis, Behaviour, ExperimentSpec, SweptValue } from './spec.js';

/** What a scenario takes for one swept key. */
export interface Choice {
  readonly key: string;
  /** As the CSV files show it. */
  readonly value: SweptValue;
  /** What is written into the experiment: the value itself, or what the file of that name held. */
  readonly setting: SweptValue | Behaviour;
}

/** One thing that a design varies: a key, or several that are swept together, with their names and values joined. */
export interface Dimension {
  readonly key: string;
  readonly values: readonly SweptValue[];
}

/** Lists an experiment's scenarios, which count from 1. */
export interface Design {
  readonly count: number;
  readonly dimensions: readonly Dimension[];
  /** One for each swept key. */
  choicesOf(number: number): Choice[];
}

export function designOf({ sweep }: Pick<ExperimentSpec, 'sweep'>): Design {
  return grid(sweep);
}

/** Every combination. */
function grid(sweep: readonly Axis[]): Design {
  const groups: Axis[][] = [];
  for (const axis of sweep) {
    if (axis.isTied) groups[groups.length - 1].push(axis);
    else groups.push([axis]);
  }
  const dimensions = groups.map(dimensionOf);
  return {
    count: dimensions.reduce((count, { values }) => count * values.length, 1),
    dimensions,
    choicesOf: (number) =>
      gridPosition(dimensions, number).flatMap((index, dimension) =>
        groups[dimension].map(({ key, values, programs }) => ({
          key,
          value: values[index],
          setting: (programs ?? values)[index],
        })),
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

/** Such as "board.rows = 10, turns = 50". */
export function describeSettings(sweep: readonly Pick<Axis, 'key'>[], swept: readonly SweptValue[]): string {
  return sweep.map(({ key }, axis) => `${key} = ${swept[axis]}`).join(', ');
}
