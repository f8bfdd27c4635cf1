import { lengthOf } from '../../games/breeder.js';
import type { ProgrammedGame } from '../../games/game.js';
import type { Study } from '../../runner/study.js';
import type { Interval } from '../../stats/intervals.js';
import { type Cell, csvLines, estimateCells, estimateColumns } from '../../store/csv.js';
import { DUEL_COLUMNS } from '../../store/duels-csv.js';
import { RUNS_FILE } from '../../store/runs-csv.js';
import type { DuelConditions } from '../tournament/schedule.js';
import { type Matchup, playTest, type TestResult, testGames, testScenario } from './holdout-test.js';
import { MatchRunner } from './matches.js';
import { BEST_FILE, type EvolvePlan, type EvolveSources } from './plan.js';
import { type Generation, Search } from './search.js';

const LEAST_BYTES_PER_GAME = 2;

/** How the best program compares with the start. It is `unchanged` if it is the start, tidied. */
export type EvolveVerdict = 'better' | 'worse' | 'unclear' | 'unchanged';

export interface Evolved extends TestResult {
  /** The text of best.txt. */
  readonly program: string;
  readonly lines: number;
  /** Only with a start. */
  readonly verdict?: EvolveVerdict;
  readonly generations: readonly Generation[];
  /** All that were played, those of the closing test included. */
  readonly games: number;
  readonly conditions: DuelConditions;
  /** The files that `skipBroken` left out. */
  readonly skipped: readonly string[];
}

/** Breeds a species against the opponents, and tests it on boards that the search never saw. */
export function evolveStudy(
  game: ProgrammedGame,
  plan: EvolvePlan,
  { files, listings }: EvolveSources,
): Study<Evolved> {
  const { rows, columns, population, turns, runs, seed, opponents, skipped, start } = plan;
  const { breeder } = game;
  const scores = start === undefined ? (['score'] as const) : (['score', 'start_score', 'gain'] as const);
  const matchupCells = (matchup: Matchup): Cell[] => [
    matchup.opponent,
    ...scores.flatMap((name) => estimateCells(matchup[name] as Interval)),
  ];
  return {
    job: {
      kind: 'evolve',
      name: 'evolve',
      study: plan,
      headers: {
        [BEST_FILE]: '',
        'opponents.csv': csvLines([['opponent', ...scores.flatMap(estimateColumns)]]),
        'generations.csv': csvLines([['generation', 'games', 'lines', ...estimateColumns('score')]]),
        [RUNS_FILE]: csvLines([DUEL_COLUMNS]),
      },
      inputs: files,
      listings,
      leastBytes: LEAST_BYTES_PER_GAME * plan.games,
    },
    scenarios: () => [testScenario(game, plan, opponents[0].program, 1)],
    async run(runner) {
      const search = new Search(breeder, plan, new MatchRunner(game, plan, runner));
      const { best, generations } = await search.run(plan.games - testGames(plan));
      const result = await playTest(game, plan, best, runner);
      runner.write({
        [BEST_FILE]: best,
        'opponents.csv': csvLines(result.opponents.map(matchupCells)),
        'generations.csv': csvLines(generations.map(generationCells)),
      });
      const isStart = start !== undefined && best === breeder.tidy(start);
      return {
        program: best,
        lines: lengthOf(best),
        verdict: isStart ? 'unchanged' : result.gain && verdictOn(result.gain),
        ...result,
        generations,
        games: runner.runs,
        conditions: { rows, columns, population, turns, runs, seed },
        skipped,
      };
    },
  };
}

function verdictOn({ low, high }: Interval): EvolveVerdict {
  return low > 0 ? 'better' : high < 0 ? 'worse' : 'unclear';
}

function generationCells({ generation, games, lines, score }: Generation): Cell[] {
  return [generation, games, lines, ...estimateCells(score)];
}
