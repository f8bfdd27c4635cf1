import type { Sight, View } from '../reference/creature.js';
import type { Grid } from './grid.js';
import type { Herd } from './herd.js';

/**
 * What the creature on a cell sees of `others`. Filling one view again would be a little faster, but a creature that
 * kept it would then play differently here than on `reference`.
 */
export function viewFrom(grid: Grid, cell: number, others: Herd): View {
  const nearest = others.lookFrom(cell);
  const row = grid.rowOf(cell);
  const column = grid.columnOf(cell);
  const free = grid.freeWays(cell);
  const view = [
    sight(others.north, row - 1, free & 1),
    sight(others.east, grid.columns - column, free & 2),
    sight(others.south, grid.rows - row, free & 4),
    sight(others.west, column - 1, free & 8),
  ];
  if (nearest === others.far) return view;
  for (let way = 0; way < 4; way++) {
    const { distance } = view[way];
    if (distance !== Infinity) view[way].antsAround = grid.antsAround(grid.ahead(cell, way, distance));
  }
  return view;
}

function sight(distance: number, room: number, free: number): Sight & { antsAround: number } {
  return { distance: distance <= room ? distance : Infinity, antsAround: 0, room, isFree: free !== 0 };
}
