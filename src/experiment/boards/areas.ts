import type { Size } from '../../games/board.js';
import type { Zone } from '../spec.js';

/** From `top` and `left` up to, but not including, `bottom` and `right`. */
export interface Area {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

/** So many creatures, within an area. */
export interface Claim {
  readonly area: Area;
  readonly count: number;
}

/** Without a zone, or for a terrain, the whole board. An odd board's middle line is in neither half. */
export function areaOf(zone: Zone | undefined, { rows, columns }: Size): Area {
  const board = { top: 0, bottom: rows, left: 0, right: columns };
  if (zone === 'top') return { ...board, bottom: Math.floor(rows / 2) };
  if (zone === 'bottom') return { ...board, top: Math.ceil(rows / 2) };
  if (zone === 'left') return { ...board, right: Math.floor(columns / 2) };
  if (zone === 'right') return { ...board, left: Math.ceil(columns / 2) };
  if (typeof zone !== 'object') return board;
  const [top, lastRow] = zone.rows ?? [0, rows - 1];
  const [left, lastColumn] = zone.columns ?? [0, columns - 1];
  return { top, bottom: lastRow + 1, left, right: lastColumn + 1 };
}

export function sizeOf({ top, bottom, left, right }: Area): number {
  return (bottom - top) * (right - left);
}

/** In reading order. */
export function squaresIn(area: Area, columns: number): Int32Array {
  const width = area.right - area.left;
  return new Int32Array(sizeOf(area)).map(
    (_, index) => (area.top + Math.floor(index / width)) * columns + area.left + (index % width),
  );
}

export function holds({ top, bottom, left, right }: Area, square: number, columns: number): boolean {
  const column = square % columns;
  return square >= top * columns && square < bottom * columns && column >= left && column < right;
}

export function contains(outer: Area, inner: Area): boolean {
  return (
    outer.top <= inner.top &&
    inner.bottom <= outer.bottom &&
    outer.left <= inner.left &&
    inner.right <= outer.right
  );
}

/** Whether they overlap without one lying within the other. */
export function cross(a: Area, b: Area): boolean {
  const overlap = a.top < b.bottom && b.top < a.bottom && a.left < b.right && b.left < a.right;
  return overlap && !contains(a, b) && !contains(b, a);
}

/** Cuts the board along every area's edges, into cells that each lie wholly inside or outside any area. */
export function cellsOf(areas: readonly Area[]): Area[] {
  const spans = (edges: number[]): [number, number][] => {
    const sorted = [...new Set(edges)].sort((a, b) => a - b);
    return sorted.slice(1).map((end, index) => [sorted[index], end]);
  };
  const columns = spans(areas.flatMap(({ left, right }) => [left, right]));
  return spans(areas.flatMap(({ top, bottom }) => [top, bottom])).flatMap(([top, bottom]) =>
    columns.map(([left, right]) => ({ top, bottom, left, right })),
  );
}

/**
 * Finds room for every claim, as a maximum flow: `taken[claim][cell]` squares. Where there is none, `crowded` lists
 * claims that together ask for more squares than their areas have.
 */
export function shareOut(
  claims: readonly Claim[],
  cells: readonly Area[],
  roomIn: (cell: Area) => number,
): { taken: number[][]; crowded?: number[] } {
  const taken = claims.map(() => cells.map(() => 0));
  const free = cells.map((cell) => roomIn(cell));
  const within = claims.map(({ area }) => [...cells.keys()].filter((cell) => contains(area, cells[cell])));

  /** Gets the claim up to `wanted` more squares, by moving other claims aside if need be. Returns how many. */
  function gain(claim: number, wanted: number, asked: Set<number>): number {
    asked.add(claim);
    const roomy = within[claim].find((cell) => free[cell] > 0);
    if (roomy !== undefined) {
      const got = Math.min(wanted, free[roomy]);
      free[roomy] -= got;
      taken[claim][roomy] += got;
      return got;
    }
    for (const cell of within[claim]) {
      for (const other of claims.keys()) {
        if (asked.has(other) || taken[other][cell] === 0) continue;
        const got = gain(other, Math.min(wanted, taken[other][cell]), asked);
        taken[other][cell] -= got;
        taken[claim][cell] += got;
        if (got > 0) return got;
      }
    }
    return 0;
  }

  for (const [claim, { count }] of claims.entries()) {
    for (let left = count; left > 0; ) {
      const asked = new Set<number>();
      const got = gain(claim, left, asked);
      if (got === 0) return { taken, crowded: [...asked].sort((a, b) => a - b) };
      left -= got;
    }
  }
  return { taken };
}
