// An evolutionary search. Each generation varies the best boards of every step that is still open, and races the
// children: all play a few runs, and the more promising four times as many, again and again.
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import type { Board } from '../../games/board.js';
import type { Runner } from '../../runner/study.js';
import { reachOf, runsForPrecision } from '../../stats/precision.js';
import { addTotals } from '../../stats/totals.js';
import { type Candidate, fitOf, lowest, missOf, SETTLING_SHARE, worstMissOf } from './candidate.js';
import { Designer, layoutOf } from './designs.js';
import { Gauge, showsChance } from './gauge.js';
import { type Goal, scaleOf } from './goal.js';
import { Roster, type Step } from './roster.js';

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
/** Bounds the memory that a generation's boards take. */
const MOST_SQUARES = 8_000_000;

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

export async function search(runner: Runner, experiment: Experiment, goal: Goal): Promise<Found> {
  const designer = new Designer(scenarioOf(experiment, 1));
  const count = Math.max(goal.targets.length + 1, Math.min(FOUNDERS, mostBoards(experiment)));
  const founders = Array.from({ length: count }, () => candidateOf(designer.draw(), experiment));
  const trial = founders.slice(0, TRIAL_BOARDS).map(({ level }) => level);
  const hasChance = await showsChance(runner, experiment, trial);
  const jitter = experiment.board.jitter ?? (hasChance ? 0 : 1);
  const gauge = new Gauge(runner, experiment, goal, jitter, trial[0]);
  return new Search({ experiment, goal, designer, gauge, hasChance }).run(founders);
}

interface Means {
  readonly experiment: Experiment;
  readonly goal: Goal;
  readonly designer: Designer;
  readonly gauge: Gauge;
  readonly hasChance: boolean;
}

class Search {
  private boardsBred = 0;

  constructor(private readonly means: Means) {}

  async run(founders: readonly Candidate[]): Promise<Found> {
    const { goal, gauge, hasChance } = this.means;
    await this.sift(founders, 0);
    await this.measure(founders, 0);
    const roster = new Roster(goal, founders);

    // It gives up once a third of its generations have gone by without a gain.
    let [best, lastGain] = [Infinity, 0];
    for (let generation = 0; generation - lastGain <= goal.generations / 3; generation++) {
      await this.race(roster);
      const open = roster.openSteps();
      if (open.length === 0 || generation === goal.generations) break;
      const shortfall = shortfallOf(open, goal);
      if (shortfall < best - goal.tolerance / 10) [best, lastGain] = [shortfall, generation];
      await this.breed(roster, open);
    }
    const boardsTried = founders.length + this.boardsBred;
    return {
      gauge,
      hasChance,
      leastDifference: roster.leastDifference,
      chosen: roster.chosen(),
      boardsTried,
    };
  }

  private async breed(roster: Roster, open: readonly Step[]): Promise<void> {
    const { experiment, goal, designer, hasChance } = this.means;
    roster.prune();
    const known = new Set(roster.candidates.map(({ level }) => level.text));
    const sifted = goal.where === undefined ? 1 : SIFTED[hasChance ? 'withChance' : 'without'];
    const length = Math.min(CHILDREN * sifted, Math.ceil(mostBoards(experiment) / open.length));
    const broods = open.map((step) => {
      const parents = roster.bestFor(step, PARENTS);
      const boardAt = (index: number): Board =>
        parents.length === 0 || index % FRESH_EVERY === FRESH_EVERY - 1
          ? designer.draw()
          : designer.vary(parents[Math.floor(index / FRESH_EVERY) % parents.length].board);
      return Array.from({ length }, (_, index) => candidateOf(boardAt(index), experiment)).filter(
        ({ level }) => known.size < known.add(level.text).size,
      );
    });
    this.boardsBred += broods.flat().length;
    await this.sift(broods.flat(), 0);
    const children = broods.flatMap((brood) => brood.filter(({ fits }) => fits !== 'no').slice(0, CHILDREN));
    await this.measure(children, 0);
    roster.candidates.push(...children);
  }

  private async race(roster: Roster): Promise<void> {
    const { goal, gauge } = this.means;
    const mostRuns = runsForPrecision(goal.tolerance / scaleOf(goal) / FINEST_MARGIN);
    for (let stage = 1; !gauge.isExact && runsAfter(stage - 1) < mostRuns; stage++) {
      const advancing = [
        ...new Set(roster.openSteps().flatMap((step) => this.advancing(roster, step, stage))),
      ];
      await this.sift(advancing, stage);
      await this.measure(advancing, stage);
    }
  }

  /** Those that could yet beat the leader. The long stages are only for a board that could settle the step. */
  private advancing(roster: Roster, { target, leader, accepts }: Step, stage: number): Candidate[] {
    const { tolerance } = this.means.goal;
    const isLong = stage > ADVANCING.length;
    if (!leader) return [];
    const toBeat = isLong ? (SETTLING_SHARE * tolerance) / 2 : worstMissOf(leader, target);
    return lowest(
      roster.candidates.filter((candidate) => candidate.stage === stage),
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
}

/** Falls as steps are settled, and as the open ones get nearer. */
function shortfallOf(open: readonly Step[], goal: Goal): number {
  const most = 2 * scaleOf(goal);
  const missAt = ({ leader, target }: Step): number =>
    leader ? Math.min(worstMissOf(leader, target), most) : most;
  return open.reduce((sum, step) => sum + goal.tolerance + missAt(step), 0);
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
  if (stage < 0) return 0;
  return stage === 0 ? FIRST_RUNS : GROWTH * runsAfter(stage - 1);
}

function runsIn(stage: number): number {
  return runsAfter(stage) - runsAfter(stage - 1);
}
