// The creatures that must act in reading order. A bit set keeps that order without sorting.
import { AGENDA, AGENDA_INDEX, GRID, WORD } from './memory';

let indexBytes: i32 = 0;

export function clearAgenda(cells: i32): void {
  indexBytes = ((cells >> 12) + 1) * 8;
  memory.fill(AGENDA, 0, indexBytes * 64);
  memory.fill(AGENDA_INDEX, 0, indexBytes);
}

export function agendaParts(): i32 {
  return indexBytes >> 3;
}

export function schedule(cell: i32): void {
  const bit = (cell - GRID) >> 2;
  setBit(AGENDA, bit);
  setBit(AGENDA_INDEX, bit >> 6);
}

/** A part is 4,096 cells. */
export function hasScheduled(part: i32): bool {
  return load<i64>(AGENDA_INDEX + (part << 3)) !== 0;
}

/** Takes the first cell of a part off the agenda. */
export function takeFirst(part: i32): i32 {
  const index = load<i64>(AGENDA_INDEX + (part << 3));
  const word = (part << 6) + (ctz(index) as i32);
  const bits = load<i64>(AGENDA + (word << 3));
  const rest = bits & (bits - 1);
  store<i64>(AGENDA + (word << 3), rest);
  store<i64>(AGENDA_INDEX + (part << 3), index & (index - ((rest === 0) as i64)));
  return GRID + ((word << 6) + (ctz(bits) as i32)) * WORD;
}

function setBit(set: i32, bit: i32): void {
  const address = set + ((bit >> 6) << 3);
  store<i64>(address, load<i64>(address) | ((1 as i64) << (bit as i64)));
}
