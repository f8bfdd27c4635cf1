import { sumOver } from '../../src/stats/sums.js';
import { randomFrom } from './drawn.js';

/** Seeded draws from the usual distributions. */
export function drawsFrom(seed) {
  const random = randomFrom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  function binomial(trials, chance) {
    if (chance > 0.5) return trials - binomial(trials, 1 - chance);
    // Skips from one success to the next, so that rare events cost little.
    const gap = () => 1 + Math.floor(Math.log(1 - random()) / Math.log(1 - chance));
    let successes = 0;
    for (let trial = chance > 0 ? gap() : Infinity; trial <= trials; trial += gap()) successes++;
    return successes;
  }
  return { random, normal, binomial };
}

export const sumsOfValues = (values) => sumOver(Float64Array.from(values), [...values.keys()]);

/** The totals of games with so many wins for each species. A winner is left alone, and an undecided game is level. */
export function totalsOfCounts(wins, undecided = 0) {
  const decided = wins.reduce((sum, count) => sum + count);
  const runs = decided + undecided;
  const each = (size, more = 0) => wins.map((count) => ({ size, sum: count + more }));
  return {
    runs,
    sums: {
      survival_rate: each(runs, undecided),
      win_rate: each(runs),
      win_share: each(decided),
      lead_rate: each(runs),
      undecided_rate: [{ size: runs, sum: undecided }],
      final_mean: each(runs, undecided),
    },
  };
}
