import { DIRECTIONS, type Direction } from '../../board.js';
import type { AntsRules } from '../rules.js';
import { best, birth, Creature, firstEmpty, nearest, type View } from './creature.js';

export class Beetle extends Creature {
  #lastMeal: number;

  /** A newborn starts as if it had eaten in the turn of its birth. */
  constructor(rules?: AntsRules, lastMeal = birth.turn) {
    super(rules);
    this.#lastMeal = lastMeal;
  }

  move(view: View): Direction | null {
    const prey = nearest(view);
    if (prey.length === 0) return best(DIRECTIONS, (direction) => view[direction].room);
    return best(prey, (direction) => view[direction].antsAround);
  }

  breed(turn: number, isEmpty: readonly boolean[]): Direction | null {
    return turn % this.rules.beetle_breed_every === 0 ? firstEmpty(isEmpty) : null;
  }

  eat(turn: number): void {
    if (typeof turn !== 'number') throw new Error('eat needs the turn');
    this.#lastMeal = turn;
  }

  turnsSinceMeal(turn: number): number {
    if (turn === undefined) throw new Error('turnsSinceMeal needs the turn');
    return turn - this.#lastMeal;
  }

  /** Whether it dies in this turn. */
  starve(turn: number): boolean {
    return this.turnsSinceMeal(turn) >= this.rules.beetle_starve_after;
  }
}
