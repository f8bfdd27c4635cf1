import { DIRECTIONS, type Direction } from '../../board.js';
import { type AntsRules, COURSE_RULES } from '../rules.js';
import { Creature, type View } from './creature.js';

export class Beetle extends Creature {
  /** `lastMeal` is a turn. A newborn starts as if it had eaten in the turn of its birth. */
  constructor(
    private readonly rules: AntsRules = COURSE_RULES,
    private lastMeal = 0,
  ) {
    super();
  }

  move(view: View): Direction {
    const prey = this.nearest(view);
    if (prey.length === 0) return this.best(DIRECTIONS, (direction) => view[direction].room);
    return this.best(prey, (direction) => view[direction].antsAround);
  }

  breed(turn: number, isEmpty: readonly boolean[]): Direction | null {
    return turn % this.rules.beetle_breed_every === 0 ? this.firstEmpty(isEmpty) : null;
  }

  eat(turn: number): void {
    this.lastMeal = turn;
  }

  /** Whether it dies in this turn. */
  starve(turn: number): boolean {
    return turn - this.lastMeal >= this.rules.beetle_starve_after;
  }
}
