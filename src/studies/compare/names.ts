import { resolve, sep } from 'node:path';
import type { Sides } from './matching.js';

/** The experiments' own names or, if those are equal, the shortest ends of their paths that differ. */
export function sideNames({ a, b }: Sides<{ readonly name: string; readonly path?: string }>): Sides<string> {
  if (a.name !== b.name) return { a: a.name, b: b.name };
  if (a.path === undefined || b.path === undefined) return { a: 'A', b: 'B' };
  const [first, second] = [a.path, b.path].map((path) => resolve(path).split(sep).filter(Boolean));
  for (let steps = 1; steps <= Math.max(first.length, second.length); steps++) {
    const [endA, endB] = [first, second].map((path) => path.slice(-steps).join('/'));
    if (endA !== endB) return { a: endA, b: endB };
  }
  return { a: a.name, b: b.name };
}

/** Such as `old-game-vs-new-game`. */
export function comparisonName({ a, b }: Sides<string>): string {
  return [a, b].map((name) => name.replace(/\.(ya?ml|json)$/i, '').replaceAll('/', '-')).join('-vs-');
}
