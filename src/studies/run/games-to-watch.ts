// Which games of `run` get stored frames, where the page cannot play them itself.
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { headlineFigure, withHeadlineMeasure } from '../../experiment/headline.js';
import { notableGames } from '../../experiment/notable-games.js';
import { hasCode } from '../../experiment/scenario.js';
import type { FigureKey } from '../../experiment/spec.js';
import { gridPosition, numberAt } from '../../experiment/sweep-design.js';
import { FOLDER_BUDGET, type FolderBudget, type RunToWatch } from '../../runner/capture-frames.js';
import { goldenFraction } from '../../stats/arithmetic.js';
import type { ScenarioRecord } from '../../store/scenario-record.js';
import { answerOfRecords } from './answer.js';

const MOST_SCENARIOS = 100;
const PLAYER_KEY = /(^| )species\./;

/**
 * The notable games of the scenario that the page opens on, one game of each other scenario, that scenario's levels,
 * and then the rest, one of each scenario at a time.
 */
export async function gamesToStore(
  experiment: Experiment,
  headline: FigureKey | undefined,
  records: AsyncIterable<ScenarioRecord>,
): Promise<{ games: RunToWatch[]; budget: FolderBudget }> {
  const { featured } = await answerOfRecords(experiment, headline, records);
  const leading = headlineFigure(withHeadlineMeasure(experiment, headline), headline);
  const foremost = withEachPlayer(experiment, featured);
  const numbers = scenariosWithCode(experiment, foremost);
  const ranked: { game: RunToWatch; rank: number; place: number }[] = [];
  for await (const record of records) {
    const place = numbers.indexOf(record.scenario);
    if (place < 0) continue;
    const scenario = scenarioOf(experiment, record.scenario);
    const notable = notableGames(scenario, record, leading);
    const levels = Math.min(scenario.levels?.count ?? 0, FOLDER_BUDGET.games);
    const firstRuns = Array.from({ length: levels }, (_, index) => ({ run: index + 1 }));
    for (const [index, game] of [...notable, ...firstRuns].entries()) {
      const rank = scenario.number === featured ? Number(index >= notable.length) : index;
      ranked.push({ game: { ...game, scenario, script: record.scripts?.[game.run] }, rank, place });
    }
  }
  ranked.sort((a, b) => a.rank - b.rank || a.place - b.place);
  const sharers = ranked.filter(({ game, rank }) => rank === 0 && foremost.includes(game.scenario.number));
  return {
    games: ranked.map(({ game }) => game),
    budget: { ...FOLDER_BUDGET, games: FOLDER_BUDGET.games + numbers.length, foremost: sharers.length },
  };
}

/** The scenario, and those that differ from it only in who plays. */
function withEachPlayer({ design: { dimensions } }: Experiment, number: number): number[] {
  const position = gridPosition(dimensions, number);
  const others = dimensions.flatMap(({ key, values }, axis) =>
    PLAYER_KEY.test(key) ? values.map((_, index) => numberAt(dimensions, position.with(axis, index))) : [],
  );
  return [number, ...others];
}

/** The foremost, and then others in an order that is spread over the sweep wherever it is cut short. */
function scenariosWithCode(experiment: Experiment, foremost: readonly number[]): number[] {
  const all = Array.from({ length: experiment.design.count }, (_, index) => index + 1);
  const numbers: number[] = [];
  for (const number of new Set([...foremost, ...all.sort((a, b) => goldenFraction(a) - goldenFraction(b))])) {
    if (hasCode(scenarioOf(experiment, number))) numbers.push(number);
    if (numbers.length === MOST_SCENARIOS) break;
  }
  return numbers;
}
