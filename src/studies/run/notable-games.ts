import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import type { Scenario } from '../../experiment/scenario.js';
import type { RunToWatch } from '../../runner/capture-frames.js';
import { type Distributions, largestIn, type NotableRun, quantileOf } from '../../stats/distributions.js';
import type { ScenarioResult } from '../../store/results.js';
import type { ScenarioRecord } from '../../store/scenario-record.js';
import { answerFrom } from './answer.js';

/** `turns` is its length or, for a fastest win, the turn of the win. */
export interface NotableGame extends NotableRun {
  readonly title: string;
}

const MOST_STORED_SCENARIOS = 16;
const MOST_STORED_LEVELS = 60;

export function notableGames({ species }: Scenario, distributions: Distributions): NotableGame[] {
  const { lengths, firstRuns, fastestWins } = distributions;
  const ofLength = (title: string, turns: number): NotableGame => ({ title, turns, run: firstRuns[turns] });
  const wins = fastestWins.flatMap((win, index) =>
    win ? [{ title: `Fastest win for ${species[index].name}`, ...win }] : [],
  );
  const isVaried = Object.keys(lengths).length > 1;
  return [
    ofLength('Typical length', quantileOf(lengths, 0.5)),
    ...wins,
    ...(isVaried ? [ofLength('Longest game', largestIn(lengths))] : []),
  ];
}

/** All the games of the scenario that the page opens on, and then those of evenly spaced others, by turns. */
export async function gamesToStore(
  experiment: Experiment,
  records: AsyncIterable<ScenarioRecord>,
): Promise<RunToWatch[]> {
  async function* scenarios(): AsyncGenerator<ScenarioResult> {
    for await (const record of records) yield { scenario: scenarioOf(experiment, record.scenario), record };
  }
  const { featured } = await answerFrom(experiment, scenarios());
  const spacing = Math.ceil(experiment.design.count / MOST_STORED_SCENARIOS);
  const ranked: { game: RunToWatch; rank: number }[] = [];
  for await (const { scenario: number, distributions } of records) {
    if (number !== featured && (number - 1) % spacing !== 0) continue;
    const scenario = scenarioOf(experiment, number);
    const levels = Math.min(scenario.levels?.count ?? 0, MOST_STORED_LEVELS);
    const games = [
      ...notableGames(scenario, distributions),
      ...Array.from({ length: levels }, (_, index) => ({ run: index + 1 })),
    ];
    ranked.push(
      ...games.map((game, rank) => ({ game: { ...game, scenario }, rank: number === featured ? -1 : rank })),
    );
  }
  return ranked.sort((a, b) => a.rank - b.rank).map(({ game }) => game);
}
