import type { Experiment } from '../experiment/experiment.js';

/** The seed of the runs that confirm what a search chose: having been picked for its luck, it needs new runs. */
export function confirmingSeed({ seed }: Experiment): string {
  return `${seed}-confirm`;
}
