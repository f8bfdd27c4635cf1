// Finds the nearest and the farthest creature by sending out rays, which is the faster on small boards.
import { anyOf, both, choose, isEmpty, without } from './lanes';
import { BEETLES } from './memory';
import { extendRays, metEast, metNorth, metSouth, metWest, startRays } from './rays';
import { addWays, east, north, setWays, south, west } from './ways';

/** Extends the rays until each lane of `lanes` has met something, and adds the ways in which it first did. */
export function searchNearest(lanes: v128): void {
  let searching = lanes;
  // Three steps at a time, because asking whether to stop costs more than a step.
  do searching = searchOn(searchOn(searchOn(searching)));
  while (!isEmpty(searching));
}

/** Returns the lanes that have still met nothing. */
export function searchOn(searching: v128): v128 {
  extendRays();
  const n = metNorth();
  const e = metEast();
  const s = metSouth();
  const w = metWest();
  addWays(both(searching, n), both(searching, e), both(searching, s), both(searching, w));
  return without(searching, anyOf(n, e, s, w));
}

/** In the lanes with a beetle in every direction, the farthest are in the last directions to show one. */
export function searchFarthest(cell: i32, surrounded: v128): void {
  let searching = surrounded;
  let n = searching;
  let e = searching;
  let s = searching;
  let w = searching;
  startRays(BEETLES, cell);
  do {
    setWays(
      choose(searching, n, north),
      choose(searching, e, east),
      choose(searching, s, south),
      choose(searching, w, west),
    );
    extendRays();
    n = without(n, metNorth());
    e = without(e, metEast());
    s = without(s, metSouth());
    w = without(w, metWest());
    searching = anyOf(n, e, s, w);
  } while (!isEmpty(searching));
}
