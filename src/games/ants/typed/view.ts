// What a user's creature is told. New objects for each call would cost a tenth of the time, and one that is filled
// again would change under a creature that keeps it. So they are frozen, and shared by all who see the same.
import { DIRECTIONS } from '../../board.js';
import { FixedSight, type Sight, type View } from '../reference/creature.js';
import type { Bitboard } from './bitboard.js';
import type { Grid } from './grid.js';

/** By the set of the free ways. */
export const IS_EMPTY: readonly (readonly boolean[])[] = Array.from({ length: 16 }, (_, free) =>
  Object.freeze(DIRECTIONS.map((way) => ((free >> way) & 1) === 1)),
);

// A key is a sight in one integer. From the top: 11 bits of distance, with 0 for nothing in sight, 4 of ants around,
// 11 of room, and whether the next square is free.
const DISTANCE_SHIFT = 16;
const ANTS_SHIFT = 12;
const ROOM_SHIFT = 1;

/** Most sights, by key. */
const NOTHING_IN_SIGHT: Sight[] = [];

/** A cache of the others, in which a key's hash gives its one place. */
const CACHE_BITS = 13;
const keys = new Int32Array(1 << CACHE_BITS);
const sights = new Array<Sight>(1 << CACHE_BITS);

/** Call it before looking on a board of this size. */
export function prepareSights({ rows, columns }: Grid): void {
  const keys = Math.max(rows, columns) << ROOM_SHIFT;
  while (NOTHING_IN_SIGHT.length < keys) NOTHING_IN_SIGHT.push(sightOf(NOTHING_IN_SIGHT.length));
}

/** What the creature on a cell sees of `others`. */
export function viewFrom(grid: Grid, cell: number, others: Bitboard): View {
  others.lookFrom(cell);
  const { north, east, south, west, far } = others;
  const row = grid.rowOf(cell);
  const column = grid.columnOf(cell);
  const free = grid.freeWays(cell);
  const northKey = ((row - 1) << ROOM_SHIFT) | (free & 1);
  const eastKey = ((grid.columns - column) << ROOM_SHIFT) | ((free >> 1) & 1);
  const southKey = ((grid.rows - row) << ROOM_SHIFT) | ((free >> 2) & 1);
  const westKey = ((column - 1) << ROOM_SHIFT) | (free >> 3);
  return [
    north === far ? NOTHING_IN_SIGHT[northKey] : sighting(grid, cell, 0, north, northKey),
    east === far ? NOTHING_IN_SIGHT[eastKey] : sighting(grid, cell, 1, east, eastKey),
    south === far ? NOTHING_IN_SIGHT[southKey] : sighting(grid, cell, 2, south, southKey),
    west === far ? NOTHING_IN_SIGHT[westKey] : sighting(grid, cell, 3, west, westKey),
  ];
}

/** `lowKey` has the room, and whether the next square is free. */
function sighting(grid: Grid, cell: number, way: number, distance: number, lowKey: number): Sight {
  const antsAround = grid.antsAround(grid.ahead(cell, way, distance));
  const key = (distance << DISTANCE_SHIFT) | (antsAround << ANTS_SHIFT) | lowKey;
  const place = Math.imul(key, 0x9e3779b1) >>> (32 - CACHE_BITS);
  if (keys[place] !== key) {
    keys[place] = key;
    sights[place] = sightOf(key);
  }
  return sights[place];
}

function sightOf(key: number): Sight {
  const distance = key >> DISTANCE_SHIFT || Infinity;
  const antsAround = (key >> ANTS_SHIFT) & 15;
  const room = (key >> ROOM_SHIFT) & 2047;
  return new FixedSight(distance, antsAround, room, (key & 1) === 1);
}
