// An evolutionary search. Each generation varies the best boards of every target that is still open, and races the
// children: all play a few runs, and the more promising four times as many, again and again.
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import type { LoadedBoard } from '../../experiment/spec.js';
import type { Board } from '../../games/board.js';
import type { Runner } from '../../runner/study.js';
import { reachOf, runsForPrecision } from '../../stats/precision.js';
import { addTotals } from '../../stats/totals.js';
import { BoardGenerator, layoutOf } from './board-generator.js';
import { type Candidate, fitOf, lowest, missOf, SETTLING_SHARE, worstMissOf } from './candidate.js';
import { CandidatePool, type TargetState } from './candidate-pool.js';
import { BoardEvaluator, showsChance } from './evaluator.js';
import { type Goal, scaleOf, sizeOfLevels } from './goal.js';

const FOUNDERS = 256;
const TRIAL_BOARDS = 16;
/** For each open target, in each generation. */
const PARENTS = 8;
const CHILDREN = 64;
/** Every so many children, one is a fresh board instead. */
const FRESH_EVERY = 4;
/** So many times more children are made when `--where` will reject some. */
const WHERE_FACTOR = { withChance: 2, without: 6 };
const FIRST_RUNS = 32;
const GROWTH = 4;
/** How many of a target's boards advance from each stage. From later stages one does. */
const ADVANCING = [12, 4, 2];
/** The race ends once a rate's margin would be this many times narrower than the tolerance. */
const FINEST_MARGIN = 6;
/** Bounds the memory that a generation's boards take. */
const MOST_SQUARES = 8_000_000;

export interface LevelsSearchResult {
  readonly evaluator: BoardEvaluator;
  /** Whether a board, played as drawn, came out differently from run to run. */
  readonly hasChance: boolean;
  /** The fewest squares in which two levels are to differ. */
  readonly leastDifference: number;
  /** One for each target. */
  readonly chosen: readonly Candidate[];
  readonly boardsTried: number;
}

export async function search(
  runner: Runner,
  experiment: Experiment,
  goal: Goal,
): Promise<LevelsSearchResult> {
  const generator = new BoardGenerator(
    scenarioOf({ ...experiment, board: { ...experiment.board, jitter: 0 } }, 1),
  );
  const count = Math.max(goal.targets.length + 1, Math.min(FOUNDERS, mostBoards(experiment)));
  const founders = Array.from({ length: count }, () => candidateOf(generator.draw(), experiment));
  const trial = levelsOf(founders.slice(0, TRIAL_BOARDS));
  const hasChance = await showsChance(runner, experiment, trial);
  const jitter = experiment.board.jitter ?? (hasChance ? 0 : 1);
  const evaluator = new BoardEvaluator(runner, experiment, goal, jitter, trial[0]);
  return new Search({ experiment, goal, generator, evaluator, hasChance }).run(founders);
}

interface SearchContext {
  readonly experiment: Experiment;
  readonly goal: Goal;
  readonly generator: BoardGenerator;
  readonly evaluator: BoardEvaluator;
  readonly hasChance: boolean;
}

class Search {
  private boardsBred = 0;

  constructor(private readonly context: SearchContext) {}

  async run(founders: readonly Candidate[]): Promise<LevelsSearchResult> {
    const { goal, evaluator, hasChance } = this.context;
    await this.checkWhere(founders, 0);
    await this.measure(founders, 0);
    const pool = new CandidatePool(goal, founders);

    // It gives up once a third of its generations have gone by without a gain.
    let [best, lastGain] = [Infinity, 0];
    for (let generation = 0; generation - lastGain <= goal.generations / 3; generation++) {
      await this.race(pool);
      const open = pool.openTargets();
      if (open.length === 0 || generation === goal.generations) break;
      const shortfall = shortfallOf(open, goal);
      if (shortfall < best - goal.tolerance / 10) [best, lastGain] = [shortfall, generation];
      await this.breed(pool, open);
    }
    const boardsTried = founders.length + this.boardsBred;
    const { leastDifference } = pool;
    return { evaluator, hasChance, leastDifference, chosen: pool.chosen(), boardsTried };
  }

  private async breed(pool: CandidatePool, open: readonly TargetState[]): Promise<void> {
    const { experiment, goal, generator, hasChance } = this.context;
    pool.prune();
    const known = new Set(pool.candidates.map(({ level }) => level.text));
    const factor = goal.where === undefined ? 1 : WHERE_FACTOR[hasChance ? 'withChance' : 'without'];
    const length = Math.min(CHILDREN * factor, Math.ceil(mostBoards(experiment) / open.length));
    const childrenByTarget = open.map((state) => {
      const parents = pool.bestFor(state, PARENTS);
      const boardAt = (index: number): Board =>
        parents.length === 0 || index % FRESH_EVERY === FRESH_EVERY - 1
          ? generator.draw()
          : generator.vary(parents[Math.floor(index / FRESH_EVERY) % parents.length].board);
      return Array.from({ length }, (_, index) => candidateOf(boardAt(index), experiment)).filter(
        ({ level }) => known.size < known.add(level.text).size,
      );
    });
    this.boardsBred += childrenByTarget.flat().length;
    await this.checkWhere(childrenByTarget.flat(), 0);
    const children = childrenByTarget.flatMap((own) =>
      own.filter(({ fits }) => fits !== 'no').slice(0, CHILDREN),
    );
    await this.measure(children, 0);
    pool.candidates.push(...children);
  }

  private async race(pool: CandidatePool): Promise<void> {
    const { goal, evaluator } = this.context;
    const mostRuns = runsForPrecision(goal.tolerance / scaleOf(goal) / FINEST_MARGIN);
    for (let stage = 1; !evaluator.isExact && runsAfter(stage - 1) < mostRuns; stage++) {
      const advancing = [
        ...new Set(pool.openTargets().flatMap((state) => this.advancing(pool, state, stage))),
      ];
      await this.checkWhere(advancing, stage);
      await this.measure(advancing, stage);
    }
  }

  /** Those that could yet beat the leader. The long stages are only for a board that could settle the target. */
  private advancing(
    pool: CandidatePool,
    { target, leader, accepts }: TargetState,
    stage: number,
  ): Candidate[] {
    const { tolerance } = this.context.goal;
    const isLong = stage > ADVANCING.length;
    if (!leader) return [];
    const toBeat = isLong ? (SETTLING_SHARE * tolerance) / 2 : worstMissOf(leader, target);
    return lowest(
      pool.candidates.filter((candidate) => candidate.stage === stage),
      ADVANCING[stage - 1] ?? 1,
      (candidate) => missOf(candidate, target),
      (candidate) => missOf(candidate, target) - candidate.margin / 2 <= toBeat && accepts(candidate),
    );
  }

  /** Finds out whether `--where` holds. Without chance one run tells, and with it each stage adds some. */
  private async checkWhere(candidates: readonly Candidate[], stage: number): Promise<void> {
    const { goal, evaluator, hasChance } = this.context;
    if (goal.where === undefined) return;
    const unsure = candidates.filter(({ where, fits }) => where.runs === 0 || fits === 'likely');
    const runs = hasChance ? runsIn(stage) / GROWTH : 1;
    const found = await evaluator.where(goal.where, levelsOf(unsure), runs);
    for (const [index, candidate] of unsure.entries()) {
      const { runs, held } = candidate.where;
      candidate.where = { runs: runs + found[index].runs, held: held + found[index].held };
      candidate.fits = fitOf(candidate.where, hasChance);
    }
  }

  private async measure(candidates: readonly Candidate[], stage: number): Promise<void> {
    const { goal, evaluator } = this.context;
    const found = await evaluator.values(levelsOf(candidates), runsIn(stage));
    for (const [index, candidate] of candidates.entries()) {
      candidate.totals = candidate.totals ? addTotals(candidate.totals, found[index]) : found[index];
      const estimate = evaluator.estimateOf(candidate.totals);
      candidate.value = estimate.value ?? Number.NaN;
      candidate.margin = Math.min(reachOf(estimate), scaleOf(goal));
      candidate.stage = stage + 1;
    }
  }
}

/** Falls as targets are settled, and as the open ones get nearer. */
function shortfallOf(open: readonly TargetState[], goal: Goal): number {
  const most = 2 * scaleOf(goal);
  const missAt = ({ leader, target }: TargetState): number =>
    leader ? Math.min(worstMissOf(leader, target), most) : most;
  return open.reduce((sum, state) => sum + goal.tolerance + missAt(state), 0);
}

function candidateOf(board: Board, experiment: Experiment): Candidate {
  const { game, species, turns } = experiment;
  const { rows, columns, creatures } = board;
  const level = {
    name: 'level',
    rows,
    columns,
    creatures: creatures.length,
    text: game.writeBoard(board, species, turns, experiment.board.legend),
  };
  const where = { runs: 0, held: 0 };
  return {
    board,
    level,
    layout: layoutOf(board),
    stage: 0,
    value: Number.NaN,
    margin: 0,
    fits: 'surely',
    where,
  };
}

function levelsOf(candidates: readonly Candidate[]): LoadedBoard[] {
  return candidates.map(({ level }) => level);
}

function mostBoards(experiment: Experiment): number {
  const { rows, columns } = sizeOfLevels(experiment);
  return Math.floor(MOST_SQUARES / (rows * columns));
}

/** A board's runs in all, once it has run this stage. */
function runsAfter(stage: number): number {
  if (stage < 0) return 0;
  return stage === 0 ? FIRST_RUNS : GROWTH * runsAfter(stage - 1);
}

function runsIn(stage: number): number {
  return runsAfter(stage) - runsAfter(stage - 1);
}
