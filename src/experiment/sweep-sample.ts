import type { Behaviour } from '../games/game.js';
import { scrambledHalton } from '../stats/halton.js';
import { valueAlong } from './ranges.js';
import type { Axis, SweptValue } from './spec.js';

/** What a scenario takes for one swept key. */
export interface Choice {
  readonly key: string;
  /** As the CSV files show it. */
  readonly value: SweptValue;
  /** What is written into the experiment: the value itself, or what the file of that name held. */
  readonly setting: SweptValue | Behaviour;
}

export interface SweepSample {
  readonly count: number;
  /**
   * Saltelli's layout, by scenario number. A block is two points, A and B, and then A again with each factor in turn
   * taken from B.
   */
  readonly blocks: readonly (readonly number[])[];
  choicesOf(number: number): Choice[];
}

/** An interval needs this many, even if `size` leaves no room for them. */
const LEAST_BLOCKS = 2;

/** In a small space most new points repeat a scenario, so the search for more stops at this multiple of `size`. */
const MOST_POINTS_PER_SCENARIO = 4;

/**
 * About `size` different scenarios. A factor is the keys that are swept together, or one by itself.
 * A larger sample from the same seed begins with this one, so it can reuse its runs.
 */
export function drawSample(factors: readonly (readonly Axis[])[], size: number, seed: string): SweepSample {
  const pointAt = scrambledHalton(2 * factors.length, `sample ${seed}`);
  const blockSize = factors.length + 2;
  const numbers = new Map<string, number>();
  const scenarios: (readonly Choice[])[][] = [];
  const numberOf = (picks: Choice[][]): number => {
    const values = picks.map((choices) => choices.map(({ value }) => value));
    const signature = JSON.stringify(values);
    if (!numbers.has(signature)) numbers.set(signature, scenarios.push(picks));
    return numbers.get(signature) as number;
  };

  const blocks: number[][] = [];
  const hasRoom = (): boolean =>
    scenarios.length + blockSize <= size && blocks.length * blockSize < MOST_POINTS_PER_SCENARIO * size;
  while (blocks.length < LEAST_BLOCKS || hasRoom()) {
    const point = pointAt(blocks.length);
    const [a, b] = [0, 1].map((side) =>
      factors.map((axes, factor) => axes.map((axis) => choiceAlong(axis, point[2 * factor + side]))),
    );
    blocks.push([a, b, ...b.map((choices, factor) => a.with(factor, choices))].map(numberOf));
  }
  return { count: scenarios.length, blocks, choicesOf: (number) => scenarios[number - 1].flat() };
}

export function choiceAt({ key, values, programs }: Axis, index: number): Choice {
  return { key, value: values[index], setting: (programs ?? values)[index] };
}

function choiceAlong(axis: Axis, fraction: number): Choice {
  if (!axis.range) return choiceAt(axis, Math.floor(fraction * axis.values.length));
  const value = valueAlong(axis.range, fraction);
  return { key: axis.key, value, setting: value };
}
