import {
  confirmingSeed,
  type Experiment,
  scenarioOf,
  specOfExperiment,
} from '../../experiment/experiment.js';
import type { LoadedExperiment } from '../../experiment/load.js';
import type { Scenario } from '../../experiment/scenario.js';
import type { LoadedBoard } from '../../experiment/spec.js';
import { LIMITS } from '../../input/limits.js';
import { storeFrames } from '../../runner/capture-frames.js';
import type { Study } from '../../runner/study.js';
import { squared } from '../../stats/arithmetic.js';
import { type Estimate, isKnown } from '../../stats/intervals.js';
import { rateOf } from '../../stats/summary.js';
import { playersOf } from '../players.js';
import { difference } from './board-generator.js';
import type { Campaign, Level, LevelVerdict } from './campaign.js';
import type { Candidate } from './candidate.js';
import { onBoards } from './evaluator.js';
import { campaignFiles, campaignHeaders, levelFileNames } from './files.js';
import {
  confirmingMargin,
  type Goal,
  type LevelsSettings,
  rangeAround,
  readGoal,
  usualConfirmingRuns,
} from './goal.js';
import { type LevelsSearchResult, search } from './search.js';

/** The usual runs suit a rate. A mean, or a share of few decided games, can take this many times more. */
const MOST_EXTRA_CONFIRMING = 8;
const LEAST_CONFIRMING_RUNS = 200;

/** Searches the boards that an experiment deals for a campaign of levels. */
export function levelsStudy(loaded: LoadedExperiment, settings: LevelsSettings): Study<Campaign> {
  const { experiment } = loaded;
  const goal = readGoal(experiment, settings);
  return {
    job: {
      kind: 'levels',
      name: `${loaded.name}-levels`,
      experiment: specOfExperiment(experiment),
      study: goal,
      headers: campaignHeaders(goal),
      inputs: loaded.inputs,
    },
    scenarios: () => [scenarioOf(experiment, 1)],
    async run(runner) {
      const found = await search(runner, experiment, goal);
      const names = levelFileNames(goal);
      const boards = found.chosen.map(({ level }, index) => ({ ...level, name: names[index] }));
      const { evaluator, leastDifference, boardsTried } = found;
      const confirming = {
        seed: confirmingSeed(experiment),
        runs: confirmingRuns(goal, found),
        jitter: evaluator.jitter,
      };
      const levels = await confirmLevels(goal, found, boards, confirming);
      const campaign: Campaign = {
        ...goal,
        reached: levels.every(({ verdict }) => verdict === 'reached'),
        levels,
        jitter: confirming.jitter,
        confirming_runs: confirming.runs,
        least_difference: leastDifference,
        boards_tried: boardsTried,
        players: experiment.game.mayChoose ? playersOf(experiment) : undefined,
        runs: runner.runs,
      };
      runner.write(
        campaignFiles(campaign, onBoards(experiment, boards, confirming), loaded.directory, runner.folder),
      );
      const scenario = asDrawn(experiment, boards);
      await storeFrames(
        runner,
        boards.map((_, index) => ({ scenario, run: index + 1 })),
      );
      return campaign;
    },
  };
}

/** The games that the page shows: run n plays level n, without jitter. */
export function asDrawn(experiment: Experiment, boards: readonly LoadedBoard[]): Scenario {
  return scenarioOf(
    onBoards(experiment, boards, { seed: confirmingSeed(experiment), runs: 1, jitter: 0 }),
    1,
  );
}

/**
 * Plays the chosen boards once more, on fresh seeds and for a number of runs that is fixed beforehand.
 * Nothing is chosen or tried again by what these runs show, so their intervals hold as any others do.
 */
async function confirmLevels(
  goal: Goal,
  { evaluator, chosen, hasChance, leastDifference }: LevelsSearchResult,
  boards: readonly LoadedBoard[],
  { seed, runs }: { seed: string; runs: number },
): Promise<Level[]> {
  const whereRuns = Math.max(
    LEAST_CONFIRMING_RUNS,
    ...chosen.map(({ where }) => (hasChance ? 4 * where.runs : 0)),
  );
  const held = goal.where === undefined ? undefined : await evaluator.where(goal.where, boards, whereRuns);
  const totals = await evaluator.values(boards, runs, seed);
  return goal.targets.map((target, index) => {
    const estimate = evaluator.estimateOf(totals[index]);
    const others = chosen.filter((_, other) => other !== index);
    const differences = others.map(({ layout }) => difference(layout, chosen[index].layout));
    const nearest = others.length > 0 ? Math.min(...differences) : null;
    // A game without chance has just one run, which is exact.
    const where = held && rateOf(held[index].held, held[index].runs, held[index].runs === 1);
    const verdict: LevelVerdict =
      (nearest ?? Infinity) < leastDifference
        ? 'too alike'
        : where && (where.low ?? 0) <= 0.5
          ? 'fails where'
          : verdictOn(estimate, rangeAround(target, goal));
    return {
      level: index + 1,
      file: boards[index].name,
      target,
      ...estimate,
      verdict,
      where,
      difference: nearest,
    };
  });
}

function verdictOn(estimate: Estimate, { min, max }: { min: number; max: number }): LevelVerdict {
  if (!isKnown(estimate)) return 'too close to call';
  if (estimate.low >= min && estimate.high <= max) return 'reached';
  return estimate.high < min || estimate.low > max ? 'missed' : 'too close to call';
}

/** As many as the search's figures say that the noisiest level needs. */
function confirmingRuns(goal: Goal, { evaluator, chosen }: LevelsSearchResult): number {
  if (evaluator.isExact) return 1;
  const margin = confirmingMargin(goal);
  const neededBy = (candidate: Candidate): number =>
    Number.isNaN(candidate.value) ? 0 : (candidate.totals?.runs ?? 0) * squared(candidate.margin / margin);
  const most = Math.min(MOST_EXTRA_CONFIRMING * usualConfirmingRuns(goal), LIMITS.runs / chosen.length);
  const runs = Math.max(LEAST_CONFIRMING_RUNS, ...chosen.map(neededBy));
  return 100 * Math.floor(Math.min(runs + 99, Math.max(most, LEAST_CONFIRMING_RUNS)) / 100);
}
