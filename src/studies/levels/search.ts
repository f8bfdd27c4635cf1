// An evolutionary search. Each generation varies the best boards of every step that is still open, and races the
// children: all play a few runs, and the more promising four times as many, again and again.
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import type { Board } from '../../games/board.js';
import type { Conductor } from '../../runner/study.js';
import { reachOf, runsForPrecision } from '../../stats/precision.js';
import { addTotals } from '../../stats/totals.js';
import {
  type Candidate,
  fitOf,
  isSettled,
  lowest,
  missOf,
  SETTLING_SHARE,
  worstMissOf,
} from './candidate.js';
import { Designer, difference, layoutOf } from './designs.js';
import { Gauge, showsChance } from './gauge.js';
import { type Goal, scaleOf } from './goal.js';

const FOUNDERS = 256;
const TRIAL_BOARDS = 16;
/** For each open step, in each generation. */
const PARENTS = 8;
const CHILDREN = 64;
/** Every so many children, one is a fresh board instead. */
const FRESH_EVERY = 4;
/** So many more are made where `--where` sifts them first. */
const SIFTED = { withChance: 2, without: 6 };
const FIRST_RUNS = 32;
const GROWTH = 4;
/** How many of a step's boards advance from each stage. From later stages one does. */
const ADVANCING = [12, 4, 2];
/** The race ends once a rate's margin would be this many times narrower than the tolerance. */
const FINEST_MARGIN = 6;
const KEPT_FOR_A_STEP = 32;
/** Bounds the memory that a generation's boards take. */
const MOST_SQUARES = 8_000_000;
/** Two levels differ in at least this share of the squares in which two random boards do. */
const DIFFERING_SHARE = 0.5;

export interface Found {
  readonly gauge: Gauge;
  /** Whether a board, played as drawn, came out differently from run to run. */
  readonly hasChance: boolean;
  /** The fewest squares in which two levels are to differ. */
  readonly leastDifference: number;
  /** One for each target. */
  readonly chosen: readonly Candidate[];
  readonly boardsTried: number;
}

/** One target, as the search stands. */
interface Step {
  readonly target: number;
  readonly leader: Candidate | undefined;
  readonly isOpen: boolean;
  /** Whether a board fits `--where` and differs enough from the leaders of the steps that chose before. */
  accepts(candidate: Candidate): boolean;
}

export async function search(conductor: Conductor, experiment: Experiment, goal: Goal): Promise<Found> {
  const designer = new Designer(scenarioOf(experiment, 1));
  const count = Math.max(goal.targets.length + 1, Math.min(FOUNDERS, mostBoards(experiment)));
  const founders = Array.from({ length: count }, () => candidateOf(designer.draw(), experiment));
  const trial = founders.slice(0, TRIAL_BOARDS).map(({ level }) => level);
  const hasChance = await showsChance(conductor, experiment, trial);
  const gauge = new Gauge(
    conductor,
    experiment,
    goal,
    experiment.board.jitter ?? (hasChance ? 0 : 1),
    trial[0],
  );
  return new Search({ experiment, goal, designer, gauge, hasChance }, founders).run();
}

interface Means {
  readonly experiment: Experiment;
  readonly goal: Goal;
  readonly designer: Designer;
  readonly gauge: Gauge;
  readonly hasChance: boolean;
}

class Search {
  private readonly leastDifference: number;
  private pool: Candidate[];
  /** The indexes of the targets, in the order in which they choose their boards: the rarest values first. */
  private order: number[] = [];
  private boardsTried: number;

  constructor(
    private readonly means: Means,
    private readonly founders: readonly Candidate[],
  ) {
    const differences = founders
      .slice(1)
      .map(({ layout }, index) => difference(layout, founders[index].layout));
    const usual = differences.reduce((sum, squares) => sum + squares) / differences.length;
    this.leastDifference = Math.max(Math.ceil(DIFFERING_SHARE * usual), 1);
    this.pool = [...founders];
    this.boardsTried = founders.length;
  }

  async run(): Promise<Found> {
    const { goal, gauge, hasChance } = this.means;
    await this.sift(this.founders, 0);
    await this.measure(this.founders, 0);
    const values = this.founders.map(({ value }) => value).filter((value) => !Number.isNaN(value));
    const usual = values.reduce((sum, value) => sum + value, 0) / Math.max(values.length, 1);
    const rarity = (step: number): number => Math.abs(goal.targets[step] - usual);
    this.order = [...goal.targets.keys()].sort((a, b) => rarity(b) - rarity(a));

    // It gives up once a third of its generations have gone by without a gain.
    let [best, lastGain] = [Infinity, 0];
    for (let generation = 0; generation - lastGain <= goal.generations / 3; generation++) {
      await this.race();
      const open = this.openSteps();
      if (open.length === 0 || generation === goal.generations) break;
      const shortfall = this.shortfallOf(open);
      if (shortfall < best - goal.tolerance / 10) [best, lastGain] = [shortfall, generation];
      await this.breed(open);
    }
    const { leastDifference, boardsTried } = this;
    return { gauge, hasChance, leastDifference, chosen: this.chosen(), boardsTried };
  }

  private async breed(open: readonly Step[]): Promise<void> {
    const { experiment, goal, designer, hasChance } = this.means;
    this.prune();
    const known = new Set(this.pool.map(({ level }) => level.text));
    const sifted = goal.where === undefined ? 1 : SIFTED[hasChance ? 'withChance' : 'without'];
    const length = Math.min(CHILDREN * sifted, Math.ceil(mostBoards(experiment) / open.length));
    const broods = open.map(({ target, accepts }) => {
      const parents = lowest(this.pool, PARENTS, (candidate) => worstMissOf(candidate, target), accepts);
      const boardAt = (index: number): Board =>
        parents.length === 0 || index % FRESH_EVERY === FRESH_EVERY - 1
          ? designer.draw()
          : designer.vary(parents[Math.floor(index / FRESH_EVERY) % parents.length].board);
      return Array.from({ length }, (_, index) => candidateOf(boardAt(index), experiment)).filter(
        ({ level }) => known.size < known.add(level.text).size,
      );
    });
    this.boardsTried += broods.flat().length;
    await this.sift(broods.flat(), 0);
    const children = broods.flatMap((brood) => brood.filter(({ fits }) => fits !== 'no').slice(0, CHILDREN));
    await this.measure(children, 0);
    this.pool.push(...children);
  }

  private async race(): Promise<void> {
    const { goal, gauge } = this.means;
    const mostRuns = runsForPrecision(goal.tolerance / scaleOf(goal) / FINEST_MARGIN);
    for (let stage = 1; !gauge.isExact && runsAfter(stage - 1) < mostRuns; stage++) {
      const advancing = [...new Set(this.openSteps().flatMap((step) => this.advancing(step, stage)))];
      await this.sift(advancing, stage);
      await this.measure(advancing, stage);
    }
  }

  /** Those that could yet beat the leader. The long stages are only for a board that could settle the step. */
  private advancing({ target, leader, accepts }: Step, stage: number): Candidate[] {
    const { tolerance } = this.means.goal;
    const isLong = stage > ADVANCING.length;
    const toBeat = isLong ? (SETTLING_SHARE * tolerance) / 2 : worstMissOf(leader ?? this.pool[0], target);
    return lowest(
      this.pool.filter((candidate) => candidate.stage === stage),
      ADVANCING[stage - 1] ?? 1,
      (candidate) => missOf(candidate, target),
      (candidate) => missOf(candidate, target) - candidate.margin / 2 <= toBeat && accepts(candidate),
    );
  }

  /** Finds out whether `--where` holds. Without chance one run tells, and with it each stage adds some. */
  private async sift(candidates: readonly Candidate[], stage: number): Promise<void> {
    const { goal, gauge, hasChance } = this.means;
    if (goal.where === undefined) return;
    const unsure = candidates.filter(({ where, fits }) => where.runs === 0 || fits === 'likely');
    const runs = hasChance ? runsIn(stage) / GROWTH : 1;
    const found = await gauge.where(
      goal.where,
      unsure.map(({ level }) => level),
      runs,
    );
    for (const [index, candidate] of unsure.entries()) {
      const { runs, held } = candidate.where;
      candidate.where = { runs: runs + found[index].runs, held: held + found[index].held };
      candidate.fits = fitOf(candidate.where, hasChance);
    }
  }

  private async measure(candidates: readonly Candidate[], stage: number): Promise<void> {
    const { goal, gauge } = this.means;
    const found = await gauge.values(
      candidates.map(({ level }) => level),
      runsIn(stage),
    );
    for (const [index, candidate] of candidates.entries()) {
      candidate.totals = candidate.totals ? addTotals(candidate.totals, found[index]) : found[index];
      const estimate = gauge.estimateOf(candidate.totals);
      candidate.value = estimate.value ?? Number.NaN;
      candidate.margin = Math.min(reachOf(estimate), scaleOf(goal));
      candidate.stage = stage + 1;
    }
  }

  /** Each step takes its best board in turn, and leaves the later steps only boards that differ from it. */
  private steps(): Step[] {
    const { targets, tolerance } = this.means.goal;
    const leaders: Candidate[] = [];
    return this.order.map((index) => {
      const [target, rivals] = [targets[index], [...leaders]];
      const accepts = (candidate: Candidate): boolean =>
        candidate.fits !== 'no' && this.differs(candidate, rivals);
      const settles = (candidate: Candidate): boolean => isSettled(candidate, target, tolerance);
      const rank = (candidate: Candidate): number =>
        worstMissOf(candidate, target) - (settles(candidate) ? tolerance : 0);
      const [leader] = lowest(this.pool, 1, rank, accepts);
      if (leader) leaders.push(leader);
      return { target, leader, isOpen: !leader || !settles(leader), accepts };
    });
  }

  private openSteps(): Step[] {
    return this.steps().filter(({ isOpen }) => isOpen);
  }

  private shortfallOf(open: readonly Step[]): number {
    const { goal } = this.means;
    const most = 2 * scaleOf(goal);
    const missAt = ({ leader, target }: Step): number =>
      leader ? Math.min(worstMissOf(leader, target), most) : most;
    return open.reduce((sum, step) => sum + goal.tolerance + missAt(step), 0);
  }

  private prune(): void {
    const kept = this.steps().flatMap(({ target, leader, accepts }) => [
      ...(leader ? [leader] : []),
      ...lowest(this.pool, KEPT_FOR_A_STEP, (candidate) => worstMissOf(candidate, target), accepts),
    ]);
    this.pool = [...new Set(kept)];
  }

  /** A step that no board fits gets the nearest that differs from the others, or else the nearest of all. */
  private chosen(): Candidate[] {
    const { targets } = this.means.goal;
    const steps = this.steps();
    const chosen = new Map(steps.map(({ leader }, place) => [this.order[place], leader]));
    const all = [...this.pool, ...this.founders];
    return targets.map((target, index) => {
      const taken = [...chosen.values()].filter((leader) => leader !== undefined);
      const nearest = (accepts?: (candidate: Candidate) => boolean): Candidate | undefined =>
        lowest(all, 1, (candidate) => missOf(candidate, target), accepts)[0];
      const candidate = chosen.get(index) ?? nearest((other) => this.differs(other, taken)) ?? nearest();
      chosen.set(index, candidate);
      return candidate as Candidate;
    });
  }

  private differs({ layout }: Candidate, others: readonly Candidate[]): boolean {
    return others.every((other) => difference(layout, other.layout) >= this.leastDifference);
  }
}

function candidateOf(board: Board, { game, species, turns }: Experiment): Candidate {
  const { rows, columns, creatures } = board;
  const level = {
    name: 'level',
    rows,
    columns,
    creatures: creatures.length,
    text: game.writeBoard(board, species, turns),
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

function mostBoards({ board }: Experiment): number {
  return Math.floor(MOST_SQUARES / (board.rows * board.columns));
}

/** A board's runs in all, once it has run this stage. */
function runsAfter(stage: number): number {
  return stage < 0 ? 0 : FIRST_RUNS * GROWTH ** stage;
}

function runsIn(stage: number): number {
  return runsAfter(stage) - runsAfter(stage - 1);
}
