// Four rays go out from a square in step. Each stops on the border, which holds no creature.
import { cellAt, columns, SOUTH_STEP, stride } from './grid';

export let northRay: i32 = 0;
export let eastRay: i32 = 0;
export let southRay: i32 = 0;
export let westRay: i32 = 0;
let northEnd: i32 = 0;
let eastEnd: i32 = 0;
let southEnd: i32 = 0;
let westEnd: i32 = 0;

export function startRays(row: i32, column: i32): void {
  northRay = eastRay = southRay = westRay = cellAt(row, column);
  northEnd = cellAt(-1, column);
  eastEnd = cellAt(row, columns);
  southEnd = northEnd + stride;
  westEnd = cellAt(row, -1);
}

export function extendRays(): void {
  northRay = max(northRay - SOUTH_STEP, northEnd);
  eastRay = min(eastRay + stride, eastEnd);
  southRay = min(southRay + SOUTH_STEP, southEnd);
  westRay = max(westRay - stride, westEnd);
}
