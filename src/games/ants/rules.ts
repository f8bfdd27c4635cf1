import type { SpeciesEntry } from '../game.js';
import { fixedRecords } from '../misuse.js';

export type AntsRules = {
  readonly ant_breed_every: number;
  readonly beetle_breed_every: number;
  readonly beetle_starve_after: number;
};

export const COURSE_RULES: AntsRules = Object.freeze({
  ant_breed_every: 3,
  beetle_breed_every: 8,
  beetle_starve_after: 5,
});
export const COURSE_SIZE = { rows: 10, columns: 10 } as const;

export const ANT = 0;
export const BEETLE = 1;
export const ANTS_SPECIES: readonly SpeciesEntry[] = [
  { name: 'ants', letter: 'a' },
  { name: 'beetles', letter: 'B' },
];

const fixedRules = fixedRecords('a rule');

/** Frozen and strict about names, since every creature is handed them. */
export function completeRules(rules: Partial<AntsRules>): AntsRules {
  return fixedRules({ ...COURSE_RULES, ...rules }) as AntsRules;
}

/** The turns after which both species' breeding comes round together. */
export function rulePeriodOf({ ant_breed_every: ants, beetle_breed_every: beetles }: AntsRules): number {
  let [divisor, rest] = [ants, beetles];
  while (rest > 0) [divisor, rest] = [rest, divisor % rest];
  return (ants / divisor) * beetles;
}

/** What a square holds, in a board's state. A beetle is `FED_BEETLE` plus the turns since its last meal. */
export const STATE = { EMPTY: 0, ANT: 1, FED_BEETLE: 2 } as const;
