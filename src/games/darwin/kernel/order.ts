// ORDER lists the creatures in reading order, for busy turns. An entry is a cell with the facing in its
// low two bits, so that the cell ahead is known without waiting for the grid.
import { agendaParts, hasScheduled, schedule, takeFirst } from './agenda';
import { facingIn, read } from './grid';
import { ORDER, WORD } from './memory';

/** Insertion beats the agenda up to about this many shifts. */
const SHIFTS_PER_ENTRY: i32 = 4;
const SPARE_SHIFTS: i32 = 256;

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

/** Few entries are usually out of place, and not by far. If insertion turns out to be slow, the agenda takes over. */
export function sortOrder(): void {
  const end = orderEnd;
  let shifts = 0;
  let greatest = 0;
  for (let at = ORDER; at < end; at += WORD) {
    const entry = load<i32>(at);
    if (entry > greatest) {
      greatest = entry;
      continue;
    }
    shifts += (at - insert(entry, at)) / WORD;
    if (shifts > SPARE_SHIFTS + (SHIFTS_PER_ENTRY * (at - ORDER)) / WORD) {
      sortOnAgenda();
      return;
    }
  }
}

/** Moves the entry at `from` back to its place, and returns that. */
function insert(entry: i32, from: i32): i32 {
  let at = from;
  for (; at > ORDER && load<i32>(at - WORD) > entry; at -= WORD) store<i32>(at, load<i32>(at - WORD));
  store<i32>(at, entry);
  return at;
}

function sortOnAgenda(): void {
  for (let at = ORDER; at < orderEnd; at += WORD) schedule(cellIn(load<i32>(at)));
  listAgenda();
}
