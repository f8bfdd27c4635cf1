import { DIRECTIONS, type Direction } from '../../board.js';

/** What a creature sees in one direction. It sees through its own kind. */
export interface Sight {
  /** Squares to the nearest creature of the other kind, or Infinity if there is none. */
  readonly distance: number;
  /** The ants on the eight squares around that creature. */
  readonly antsAround: number;
  /** Squares between the viewer and the edge. */
  readonly room: number;
}

/** One for each of north, east, south and west. */
export type View = readonly Sight[];

/** A creature only decides. It never holds the grid: `ArmyOfAnts` tells it what it sees and carries out its answer. */
export abstract class Creature {
  /** The way it wants to step, or null to stay. */
  abstract move(view: View): Direction | null;

  /** Where its child goes in this turn, given which neighbouring squares are empty, or null for no child. */
  abstract breed(turn: number, isEmpty: readonly boolean[]): Direction | null;

  protected firstEmpty(isEmpty: readonly boolean[]): Direction | null {
    return DIRECTIONS.find((direction) => isEmpty[direction]) ?? null;
  }

  /** The directions that share the nearest sighting. Empty if it sees nothing. */
  protected nearest(view: View): Direction[] {
    const distance = Math.min(...view.map((sight) => sight.distance));
    return distance === Infinity
      ? []
      : DIRECTIONS.filter((direction) => view[direction].distance === distance);
  }

  /** The direction with the highest score, and among equals the first of north, east, south and west. */
  protected best(directions: readonly Direction[], score: (direction: Direction) => number): Direction {
    return directions.reduce((best, direction) => (score(direction) > score(best) ? direction : best));
  }
}
