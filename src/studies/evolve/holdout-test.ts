// The games from which all reported scores come. Each opponent has its own boards, none of which the search saw.
import type { Scenario } from '../../experiment/scenario.js';
import type { Game } from '../../games/game.js';
import { type Runner, type Task, taskOf } from '../../runner/study.js';
import type { Interval } from '../../stats/intervals.js';
import { GAMES_PER_BOARD, POINTS_PER_WIN } from '../../store/duels-csv.js';
import { duelScenario } from '../tournament/schedule.js';
import { type EvolvePlan, ownNames } from './plan.js';
import { gainOf, scoreOf } from './scores.js';

export interface Scores {
  /** The share of its games that the best program took, with a tie as half. */
  readonly score: Interval;
  /** With a start: its score on the same boards, and how much higher the best program's is. */
  readonly start_score?: Interval;
  readonly gain?: Interval;
}

export interface Matchup extends Scores {
  readonly opponent: string;
  /** Of the best program's games in runs.csv. */
  readonly scenario: number;
  /** The first that it won and lost, if it did. */
  readonly win_run?: number;
  readonly loss_run?: number;
}

export interface TestResult extends Scores {
  readonly opponents: readonly Matchup[];
}

/** The best program against each opponent, and then the start against each. */
export function testScenarioCount({ opponents, start }: EvolvePlan): number {
  return opponents.length * (start === undefined ? 1 : 2);
}

export function testGames(plan: EvolvePlan): number {
  return testScenarioCount(plan) * GAMES_PER_BOARD * plan.runs;
}

export function testScenario(game: Game, plan: EvolvePlan, best: string, number: number): Scenario {
  const { opponents, start = '', seed } = plan;
  const index = (number - 1) % opponents.length;
  const names = ownNames(plan);
  const own =
    number > opponents.length ? { name: names.start, program: start } : { name: names.best, program: best };
  return duelScenario(game, { ...plan, seed: `${seed}/test ${index + 1}` }, [own, opponents[index]], number);
}

export async function playTest(
  game: Game,
  plan: EvolvePlan,
  best: string,
  runner: Runner,
): Promise<TestResult> {
  const task = (index: number): Task<'duels'> =>
    taskOf(testScenario(game, plan, best, index + 1), { is: 'duels' });
  const records = await runner.play({ count: testScenarioCount(plan), task, runs: testGames(plan) });
  const points: number[][] = [];
  for await (const digits of records) points.push([...digits].map(Number));
  const starts = points.splice(plan.opponents.length);
  const firstRun = (index: number, wanted: number): number | undefined =>
    points[index].indexOf(wanted) + 1 || undefined;
  return {
    ...scoresOf(points.flat(), starts.flat()),
    opponents: plan.opponents.map(({ name }, index) => ({
      opponent: name,
      ...scoresOf(points[index], starts[index]),
      scenario: index + 1,
      win_run: firstRun(index, POINTS_PER_WIN),
      loss_run: firstRun(index, 0),
    })),
  };
}

function scoresOf(points: readonly number[], start: readonly number[] = []): Scores {
  const score = scoreOf(points);
  return start.length === 0 ? { score } : { score, start_score: scoreOf(start), gain: gainOf(points, start) };
}
