// An intermediate ant. The course's ant has one way to run, and stays put if that is blocked. This one sidesteps.
import { Ant, type Direction, EAST, NORTH, SOUTH, type View, WEST } from 'formicary';

const WAYS: Direction[] = [NORTH, EAST, SOUTH, WEST];

export default class WaryAnt extends Ant {
  override move(view: View): Direction | null {
    const away = super.move(view);
    if (away === null || view[away].isFree) return away;

    const exits = WAYS.filter((way) => view[way].isFree && view[way].distance === Infinity);
    return exits.length > 0 ? this.best(exits, (way) => view[way].room) : null;
  }
}
