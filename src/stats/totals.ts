import { quotient } from './exact-sum.js';
import { type Figure, figuresOf, type Measure, valuesOf } from './measures.js';
import type { Outcomes } from './outcomes.js';
import { addSums, countOver, type Sums, sumOver } from './sums.js';

/** The exact sums behind every figure of some runs. */
export interface Totals {
  readonly runs: number;
  /** By the measure's name, and then by species. A measure of the game has one entry. */
  readonly sums: Readonly<Record<string, readonly Sums[]>>;
}

/** The totals of each group of a batch's runs. A group is a list of slots. */
export function totalsOfGroups(
  measures: readonly Measure[],
  outcomes: Outcomes,
  groups: readonly (readonly number[])[],
): Totals[] {
  const all = groups.map((slots) => ({ runs: slots.length, sums: {} as Record<string, Sums[]> }));
  for (const measure of measures) {
    const columns = figuresOf(measure, outcomes.species).map((figure) => valuesOf(figure, outcomes));
    const sum = measure.kind === 'rate' ? countOver : sumOver;
    groups.forEach((slots, group) => {
      all[group].sums[measure.name] = columns.map((values) => sum(values, slots));
    });
  }
  return all;
}

export function totalsOf(measures: readonly Measure[], outcomes: Outcomes): Totals {
  return totalsOfGroups(measures, outcomes, [slotsOf(outcomes)])[0];
}

export function slotsOf({ runs }: Pick<Outcomes, 'runs'>): number[] {
  return new Array<number>(runs).fill(0).map((_, slot) => slot);
}

export function addTotals(a: Totals, b: Totals): Totals {
  const sums: Record<string, Sums[]> = {};
  for (const [name, bySpecies] of Object.entries(a.sums)) {
    sums[name] = bySpecies.map((own, species) => addSums(own, b.sums[name][species]));
  }
  return { runs: a.runs + b.runs, sums };
}

export function sumsOf({ sums }: Totals, { measure, species }: Figure): Sums {
  return sums[measure.name][measure.scope === 'species' ? species : 0];
}

/** In how many runs a rate's event happened, or the sum of a built-in mean. */
export function countOf(totals: Totals, measure: Measure, species = 0): number {
  return Number(sumsOf(totals, { measure, species }).sum);
}

/** Null if the measure is unknown in every run. */
export function meanOf(totals: Totals, measure: Measure, species = 0): number | null {
  const { size, sum } = sumsOf(totals, { measure, species });
  return size === 0 ? null : quotient(sum, size);
}
