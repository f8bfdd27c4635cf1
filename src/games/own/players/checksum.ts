import { isCreature } from '../group.js';
import type { Position } from '../position.js';

const PRIME = 16_777_619;
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** Stands for all that a game can see of a position, to tell whether it has come out the same. `more` counts too. */
export function checksumOf({ run, world, winner }: Position, more?: unknown): number {
  const { turn, isEnded, chance, population, layers } = run;
  const seen = new Set<unknown>([world, world.layers, ...Object.values(world.layers)]);
  const waiting: unknown[] = [more, world.state, turn, isEnded, winner, chance.clone().fraction()];
  let hash = 0;
  const mix = (bits: number): void => {
    hash = Math.imul(hash ^ bits, PRIME);
    hash ^= hash >>> 15;
  };
  const add = (value: unknown): void => {
    if (typeof value === 'number') {
      double[0] = Number.isNaN(value) ? -1.5 : value;
      mix(halves[0]);
      mix(halves[1]);
    } else if (typeof value === 'object' && value !== null) {
      if (!seen.has(value)) waiting.push(value);
      seen.add(value);
      mix(isCreature(value) ? value._birth : 1);
    } else if (typeof value !== 'function') {
      const text = String(value);
      for (let at = 0; at < text.length; at++) mix(text.charCodeAt(at));
    }
  };
  for (const layer of Object.values(layers)) mix(checksumOfLayer(layer));
  for (const { members } of population.groups) {
    mix(members.length);
    for (const member of members) {
      mix(member._birth);
      mix(member.square);
      for (const trait of Object.values(member)) add(trait);
    }
  }
  for (const value of waiting) {
    if (typeof value !== 'object' || value === null) add(value);
    else if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const list = value as unknown[];
      for (let at = 0; at < list.length; at++) add(list[at]);
    } else if (value instanceof Map || value instanceof Set)
      for (const entry of value.entries()) entry.forEach(add);
    else for (const entry of Object.entries(value)) entry.forEach(add);
  }
  return hash;
}

/** Layers may be large, and mostly hold small whole numbers. */
function checksumOfLayer(layer: readonly number[]): number {
  let hash = 0;
  for (let square = 0; square < layer.length; square++) {
    let bits = layer[square];
    if ((bits | 0) !== bits) {
      double[0] = Number.isNaN(bits) ? -1.5 : bits;
      bits = Math.imul(halves[0], PRIME) ^ halves[1];
    }
    hash = (Math.imul(hash, PRIME) + bits) | 0;
  }
  return hash;
}
