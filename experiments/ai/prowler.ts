// A smarter beetle. With no ant in sight, the course's beetle heads for the middle and paces there.
// This one remembers its heading, and searches the board in straight lines.
import { Beetle, type Direction, EAST, NORTH, SOUTH, type View, WEST } from 'formicary';

const WAYS: Direction[] = [NORTH, EAST, SOUTH, WEST];

export default class Prowler extends Beetle {
  heading: Direction | null = null;

  override move(view: View): Direction | null {
    const seesAnt = view.some((sight) => sight.distance < Infinity);
    if (seesAnt) {
      this.heading = super.move(view);
    } else if (this.heading === null || !view[this.heading].isFree) {
      const open = WAYS.filter((way) => view[way].isFree);
      this.heading = open.length > 0 ? this.best(open, (way) => view[way].room) : null;
    }
    return this.heading;
  }
}
