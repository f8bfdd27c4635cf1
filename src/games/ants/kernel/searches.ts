// Finds the nearest and the farthest beetle by sending out rays, which is the faster on small boards.
import { anyOf, both, choose, isEmpty, read, without } from './lanes';
import { BEETLES } from './memory';
import { eastRay, extendRays, northRay, southRay, startRays, westRay } from './rays';
import { addWays, east, north, setWays, south, tiedWays, west } from './ways';

/** Narrows the ways that have a beetle to those with the nearest. */
export function searchNearest(row: i32, column: i32): void {
  let searching = tiedWays();
  setWays(
    without(north, searching),
    without(east, searching),
    without(south, searching),
    without(west, searching),
  );
  startRays(row, column);
  // Two steps at a time, because asking whether to stop costs about as much as a step.
  do searching = searchOn(searchOn(searching));
  while (!isEmpty(searching));
}

/** Returns the lanes that have still found no beetle. */
function searchOn(searching: v128): v128 {
  extendRays();
  const n = read(BEETLES, northRay);
  const e = read(BEETLES, eastRay);
  const s = read(BEETLES, southRay);
  const w = read(BEETLES, westRay);
  addWays(both(searching, n), both(searching, e), both(searching, s), both(searching, w));
  return without(searching, anyOf(n, e, s, w));
}

/** In the lanes with a beetle in every direction, the farthest are in the last directions to show one. */
export function searchFarthest(row: i32, column: i32, surrounded: v128): void {
  let searching = surrounded;
  let n = searching;
  let e = searching;
  let s = searching;
  let w = searching;
  startRays(row, column);
  do {
    setWays(
      choose(searching, n, north),
      choose(searching, e, east),
      choose(searching, s, south),
      choose(searching, w, west),
    );
    extendRays();
    n = without(n, read(BEETLES, northRay));
    e = without(e, read(BEETLES, eastRay));
    s = without(s, read(BEETLES, southRay));
    w = without(w, read(BEETLES, westRay));
    searching = anyOf(n, e, s, w);
  } while (!isEmpty(searching));
}
