import { DIRECTIONS, type Direction, turned } from '../../board.js';
import { best, Creature, firstEmpty, nearest, type View } from './creature.js';

export class Ant extends Creature {
  move(view: View): Direction | null {
    const threats = nearest(view);
    if (threats.length === 0) return null;
    if (threats.length === 1) return turned(threats[0], 2);
    // A direction with no beetle counts as the farthest of all.
    return best(DIRECTIONS, (direction) => view[direction].distance);
  }

  breed(turn: number, isEmpty: readonly boolean[]): Direction | null {
    return turn % this.rules.ant_breed_every === 0 ? firstEmpty(isEmpty) : null;
  }
}
