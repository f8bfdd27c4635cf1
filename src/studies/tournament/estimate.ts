import { scenarioOf } from '../../experiment/experiment.js';
import type { Scenario } from '../../experiment/scenario.js';
import { LIMITS } from '../../input/limits.js';
import type { EngineOptions } from '../../runner/batch.js';
import { averageCost, type Cost, sampleCost } from '../../runner/estimate.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import { pairingScenarios, pairsOf, type Schedule, seatedScenario } from './schedule.js';
import type { TournamentSources } from './tournament.js';

const OUTPUT = { runs: true, curve_every: LIMITS.turns };

/** The games that are still to play after the first `played`, and about how long they take on one thread. */
export async function estimateRest(
  schedule: Schedule,
  { venue, reuse }: TournamentSources,
  played: number,
  options: EngineOptions,
): Promise<{ games: number; seconds: number }> {
  const pairs = pairsOf(schedule);
  const each = GAMES_PER_BOARD * schedule.runs;
  const scenarioAt = pairingScenarios(schedule, venue?.experiment);
  const costOf = (scenario: Scenario): Promise<Cost> => sampleCost(scenario, OUTPUT, options);

  /** By entrant: the seconds of a pairing of two such. One player may take a thousand times as long as another, so each is timed. */
  const paces: number[] = [];
  if (venue) {
    const scenario = scenarioOf(venue.experiment, 1);
    for (const entrant of schedule.entrants) {
      const alone = seatedScenario(scenario, schedule.runs, [entrant, entrant], 1);
      // The real games may never meet an error of these, and can say where it was if they do.
      paces.push((await costOf(alone).catch(() => undefined))?.seconds ?? 0);
    }
  } else {
    const { seconds } = await averageCost(pairs.length, (number) => costOf(scenarioAt(number)));
    paces.push(...schedule.entrants.map(() => seconds / pairs.length));
  }

  let [games, seconds] = [0, 0];
  for (let index = Math.floor(played / each), done = played % each; index < pairs.length; index++, done = 0) {
    const left = each - done - (reuse?.storedFor(scenarioAt(index + 1), done)?.runs ?? 0);
    const [first, second] = pairs[index];
    games += left;
    seconds += ((paces[first] + paces[second]) / 2) * (left / each);
  }
  return { games, seconds };
}
