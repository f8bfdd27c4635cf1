// The creatures that must act in reading order. A bit set keeps that order without sorting.
import { AGENDA, AGENDA_INDEX, WORD } from './memory';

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
  const bit = cell >> 2;
  const word = (bit >> 6) << 3;
  const part = (bit >> 12) << 3;
  store<i64>(word, load<i64>(word, AGENDA) | ((1 as i64) << (bit as i64)), AGENDA);
  store<i64>(part, load<i64>(part, AGENDA_INDEX) | ((1 as i64) << ((bit >> 6) as i64)), AGENDA_INDEX);
}

/** A part is 4,096 cells. */
export function hasScheduled(part: i32): bool {
  return load<i64>(part << 3, AGENDA_INDEX) !== 0;
}

/** Takes the first cell of a part off the agenda. */
export function takeFirst(part: i32): i32 {
  const index = load<i64>(part << 3, AGENDA_INDEX);
  const word = (part << 6) + (ctz(index) as i32);
  const bits = load<i64>(word << 3, AGENDA);
  const rest = bits & (bits - 1);
  store<i64>(word << 3, rest, AGENDA);
  store<i64>(part << 3, index & (index - ((rest === 0) as i64)), AGENDA_INDEX);
  return ((word << 6) + (ctz(bits) as i32)) * WORD;
}
