import { cellAt, columns, rows, SOUTH_STEP, stride } from './grid';
import { both, either, isEmpty, read, without, write } from './lanes';
import { TAKEN } from './memory';

/** `lanes` are those in which this is a breeding turn. `others` is the other species' plane. */
export function breed(species: i32, others: i32, lanes: v128): void {
  if (isEmpty(lanes)) return;
  const across = stride;
  for (let column = 0; column < columns; column++) {
    for (let cell = cellAt(0, column), end = cellAt(rows, column); cell < end; cell += SOUTH_STEP) {
      let parents = both(read(species, cell), lanes);
      parents = giveBirth(cell - SOUTH_STEP, parents);
      parents = giveBirth(cell + across, parents);
      parents = giveBirth(cell + SOUTH_STEP, parents);
      giveBirth(cell - across, parents);
    }
  }
  // Only now do the children join their species, so that none bred in the phase of its birth.
  for (let column = 0; column < columns; column++) {
    for (let cell = cellAt(0, column), end = cellAt(rows, column); cell < end; cell += SOUTH_STEP) {
      write(species, cell, without(read(TAKEN, cell), read(others, cell)));
    }
  }
}

/** Returns the parents that found the square taken. */
function giveBirth(cell: i32, parents: v128): v128 {
  const taken = read(TAKEN, cell);
  write(TAKEN, cell, either(taken, parents));
  return both(parents, taken);
}
