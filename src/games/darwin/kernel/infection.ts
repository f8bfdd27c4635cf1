import { facingIn, put, read, speciesIn } from './grid';
import { COUNTS, WORD } from './memory';
import { newCreature } from './moves';

/** Only ever compared with its earlier self, so it may wrap. */
export let infections: i32 = 0;

export function infect(cell: i32, species: i32): void {
  const victim = read(cell);
  addToCount(speciesIn(victim), -1);
  addToCount(species, 1);
  put(cell, newCreature(species, facingIn(victim)));
  infections++;
}

function addToCount(species: i32, creatures: i32): void {
  const address = COUNTS + species * WORD;
  store<i32>(address, load<i32>(address) + creatures);
}
