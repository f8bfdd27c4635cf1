// The outcome of a game in which species fight to extinction: the built-in ones, and by default a user's.
import { NOBODY } from '../stats/outcomes.js';
import type { Game, Until } from './game.js';

/** The only species with creatures, or NOBODY. */
export function lastOneLeft(counts: Int32Array): number {
  let last = NOBODY;
  for (let species = 0; species < counts.length; species++) {
    if (counts[species] === 0) continue;
    if (last !== NOBODY) return NOBODY;
    last = species;
  }
  return last;
}

export function isAtMostOneLeft(counts: Int32Array): boolean {
  let alive = 0;
  for (let species = 0; species < counts.length; species++) if (counts[species] > 0) alive++;
  return alive <= 1;
}

/** Gives a `Simulation` that outcome. */
export abstract class LastOneLeft {
  abstract readonly counts: Int32Array;

  get winner(): number {
    return lastOneLeft(this.counts);
  }

  isOver(until: Until): boolean {
    return until === 'decided' && isAtMostOneLeft(this.counts);
  }
}

/** For such a game with one creature to a square, and no other way to end. */
export const survivalLimits: Game['limitsOf'] = ({ turns, until, squares }) => ({
  turns: { least: until === 'last_turn' ? turns : 0, most: turns },
  creatures: Infinity,
  room: squares,
});
