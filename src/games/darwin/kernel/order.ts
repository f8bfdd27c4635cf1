// ORDER lists the creatures in reading order, for busy turns. An entry is a cell with the facing in its
// low two bits, so that the cell ahead is known without waiting for the grid.
import { agendaParts, hasScheduled, schedule, takeFirst } from './agenda';
import { facingIn, read } from './grid';
import { ORDER, WORD } from './memory';

export let orderEnd: i32 = ORDER;

export function entryFor(cell: i32, creature: i32): i32 {
  return cell + facingIn(creature);
}

export function cellIn(entry: i32): i32 {
  return entry & ~3;
}

/** Empties the agenda into ORDER. */
export function listAgenda(): void {
  let at = ORDER;
  for (let part = 0; part < agendaParts(); part++) {
    for (; hasScheduled(part); at += WORD) {
      const cell = takeFirst(part);
      store<i32>(at, entryFor(cell, read(cell)));
    }
  }
  orderEnd = at;
}

export function sortOrder(): void {
  for (let at = ORDER; at < orderEnd; at += WORD) schedule(cellIn(load<i32>(at)));
  listAgenda();
}
