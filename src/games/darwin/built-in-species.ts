import type { SpeciesEntry } from '../game.js';

function builtIn(name: string, ...instructions: string[]): SpeciesEntry {
  return { name, letter: name[0], program: instructions.map((text, line) => `${line}: ${text}\n`).join('') };
}

/** The course's four. */
export const BUILT_IN_SPECIES: readonly SpeciesEntry[] = [
  builtIn('food', 'left', 'go 0'),
  builtIn('hopper', 'hop', 'go 0'),
  builtIn(
    'rover',
    'if_enemy 9',
    'if_empty 7',
    'if_random 5',
    'left',
    'go 0',
    'right',
    'go 0',
    'hop',
    'go 0',
    'infect',
    'go 0',
  ),
  builtIn('trap', 'if_enemy 3', 'left', 'go 0', 'infect', 'go 0'),
];
