import { scenarioOf } from '../../src/experiment/experiment.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { BUILT_IN_MEASURES } from '../../src/stats/measures.js';
import { createOutcomes } from '../../src/stats/outcomes.js';
import { totalsOf } from '../../src/stats/totals.js';

export async function experimentFor(settings) {
  return (await loadExperiment(settings)).experiment;
}

export async function scenarioFor(settings, number = 1) {
  return scenarioOf(await experimentFor(settings), number);
}

/** The totals of ten-turn games of two species, in which a winner is left alone and an undecided game is level. */
export function totalsOfWins([first, second, undecided = 0]) {
  const outcomes = createOutcomes(first + second + undecided, 2);
  outcomes.winners.fill(0, 0, first).fill(1, first, first + second);
  outcomes.turnsPlayed.fill(10);
  outcomes.winners.forEach((winner, slot) => {
    outcomes.finals.set([Number(winner !== 1), Number(winner !== 0)], 2 * slot);
  });
  return totalsOf(BUILT_IN_MEASURES, outcomes);
}
