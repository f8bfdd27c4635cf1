import type { SpeciesEntry } from '../game.js';

/** The course's four. */
export const BUILT_IN_SPECIES: readonly SpeciesEntry[] = Object.entries({
  food: 'left, go 0',
  hopper: 'hop, go 0',
  rover: 'if_enemy 9, if_empty 7, if_random 5, left, go 0, right, go 0, hop, go 0, infect, go 0',
  trap: 'if_enemy 3, left, go 0, infect, go 0',
}).map(([name, instructions]) => ({ name, letter: name[0], program: numbered(instructions) }));

/** For `evolve`: the styles that authors tend to try first. */
export const SPARRING_PARTNERS: readonly string[] = [
  // Walks, and turns right when blocked.
  'if_enemy 4, if_empty 6, right, go 0, infect, go 0, hop, go 0',
  // Walks, and turns either way at a wall.
  'if_enemy 9, if_empty 7, if_wall 4, go 5, if_random 11, left, go 0, hop, go 0, infect, go 0, right, go 0',
  // Walks, and turns about at its own kind.
  'if_enemy 7, if_empty 9, if_wall 5, left, if_enemy 7, left, go 0, infect, go 0, hop, go 0',
  // Zigzags.
  'if_enemy 10, hop, if_enemy 10, right, if_enemy 10, if_wall 3, hop, if_enemy 10, left, go 0, infect, go 0',
  // Spins to the right.
  'if_enemy 3, right, go 0, infect, go 0',
].map(numbered);

function numbered(instructions: string): string {
  return instructions
    .split(', ')
    .map((text, line) => `${line}: ${text}\n`)
    .join('');
}
