import { DIRECTIONS, type Direction } from '../../board.js';
import { strictPrototype, unknownName } from '../../misuse.js';
import { type AntsRules, COURSE_RULES } from '../rules.js';

/** What a creature sees in one direction. It sees through its own kind. */
export interface Sight {
  /** Squares to the nearest creature of the other kind, or Infinity if there is none. */
  readonly distance: number;
  /** The ants on the eight squares around that creature. */
  readonly antsAround: number;
  /** Squares between the viewer and the edge. */
  readonly room: number;
  /** Whether the next square is on the board and empty. */
  readonly isFree: boolean;
}

/** Frozen, and throws if a part that it lacks is read, so that a misspelt one cannot pass for false. */
export class FixedSight implements Sight {
  constructor(
    readonly distance: number,
    readonly antsAround: number,
    readonly room: number,
    readonly isFree: boolean,
  ) {
    Object.freeze(this);
  }
}
// A report's script is built for older browsers, where fields are assigned and so would meet the strict prototype.
Object.assign(FixedSight.prototype, { distance: Infinity, antsAround: 0, room: 0, isFree: false });
Object.setPrototypeOf(
  FixedSight.prototype,
  strictPrototype((key, sight) => unknownName(key, 'a part of a sight', Object.keys(sight))),
);

/** One for each of north, east, south and west. It is true only during the call that it is passed to. */
export type View = readonly [north: Sight, east: Sight, south: Sight, west: Sight];

/** A class of creatures. */
export type CreatureClass<Born extends Creature> = new (rules: AntsRules, turn: number) => Born;

export function isKindOf<Born extends Creature>(
  base: CreatureClass<Born>,
  kind: unknown,
): kind is CreatureClass<Born> {
  return kind === base || (typeof kind === 'function' && kind.prototype instanceof base);
}

/** The birth under way. Constructors default to it, so that a subclass's need not pass its arguments on. */
export const birth = { rules: COURSE_RULES, turn: 0 };

export function newborn<Born extends Creature>(
  kind: CreatureClass<Born>,
  rules: AntsRules,
  turn: number,
): Born {
  birth.rules = rules;
  birth.turn = turn;
  try {
    return new kind(rules, turn);
  } finally {
    birth.rules = COURSE_RULES;
    birth.turn = 0;
  }
}

/** A creature only decides. It never holds the grid: `ArmyOfAnts` tells it what it sees and carries out its answer. */
export abstract class Creature {
  constructor(protected readonly rules: AntsRules = birth.rules) {}

  /** The way it wants to step, or null to stay. */
  abstract move(view: View): Direction | null;

  /** Where its child goes in this turn, given which neighbouring squares are empty, or null for no child. */
  abstract breed(turn: number, isEmpty: readonly boolean[]): Direction | null;

  // For subclasses to call. The built-in decisions do not, since a subclass may have a helper of the same name.

  protected firstEmpty(isEmpty: readonly boolean[]): Direction | null {
    return firstEmpty(isEmpty);
  }

  protected nearest(view: View): Direction[] {
    return nearest(view);
  }

  protected best(directions: readonly Direction[], score: (direction: Direction) => number): Direction {
    return best(directions, score);
  }
}

export function firstEmpty(isEmpty: readonly boolean[]): Direction | null {
  for (const direction of DIRECTIONS) if (isEmpty[direction]) return direction;
  return null;
}

/** The directions that share the nearest sighting. Empty if it sees nothing. */
export function nearest(view: View): Direction[] {
  const distance = view.reduce((least, sight) => Math.min(least, sight.distance), Infinity);
  return distance === Infinity ? [] : DIRECTIONS.filter((direction) => view[direction].distance === distance);
}

/** The direction with the highest score, and among equals the first of north, east, south and west. */
export function best(directions: readonly Direction[], score: (direction: Direction) => number): Direction {
  return directions.reduce((chosen, direction) => (score(direction) > score(chosen) ? direction : chosen));
}
