import { type Candidate, isSettled, lowest, missOf, worstMissOf } from './candidate.js';
import { difference } from './designs.js';
import type { Goal } from './goal.js';

const KEPT_FOR_A_STEP = 32;
/** Two levels differ in at least this share of the squares in which two random boards do. */
const DIFFERING_SHARE = 0.5;

/** One target, as the search stands. */
export interface Step {
  readonly index: number;
  readonly target: number;
  readonly leader: Candidate | undefined;
  readonly isOpen: boolean;
  /** Whether a board fits `--where` and differs enough from the leaders of the steps that chose before. */
  accepts(candidate: Candidate): boolean;
}

/** The boards that are still in the running, and which of them each step would take. */
export class Roster {
  /** The fewest squares in which two levels are to differ. */
  readonly leastDifference: number;
  candidates: Candidate[];
  /** The indexes of the targets, in the order in which they choose their boards: the rarest values first. */
  private readonly order: number[];

  /** `founders` are at least two random boards, measured already. */
  constructor(
    private readonly goal: Goal,
    private readonly founders: readonly Candidate[],
  ) {
    const differences = founders
      .slice(1)
      .map(({ layout }, index) => difference(layout, founders[index].layout));
    const usualValue = meanOf(founders.map(({ value }) => value).filter((value) => !Number.isNaN(value)));
    const rarity = (step: number): number => Math.abs(goal.targets[step] - usualValue);
    this.leastDifference = Math.max(Math.ceil(DIFFERING_SHARE * meanOf(differences)), 1);
    this.candidates = [...founders];
    this.order = [...goal.targets.keys()].sort((a, b) => rarity(b) - rarity(a));
  }

  openSteps(): Step[] {
    return this.steps().filter(({ isOpen }) => isOpen);
  }

  /** The best that a step accepts, the best first. */
  bestFor({ target, accepts }: Step, count: number): Candidate[] {
    return lowest(this.candidates, count, (candidate) => worstMissOf(candidate, target), accepts);
  }

  prune(): void {
    const kept = this.steps().flatMap((step) =>
      [step.leader ?? [], this.bestFor(step, KEPT_FOR_A_STEP)].flat(),
    );
    this.candidates = [...new Set(kept)];
  }

  /** One for each target. A step without a leader gets the nearest board that differs from the others, or else the nearest of all. */
  chosen(): Candidate[] {
    const chosen = new Map(this.steps().flatMap(({ index, leader }) => (leader ? [[index, leader]] : [])));
    const all = [...this.candidates, ...this.founders];
    return this.goal.targets.map((target, index) => {
      const nearest = (others: Candidate[]): Candidate =>
        lowest(
          all,
          1,
          (candidate) => missOf(candidate, target),
          (candidate) => this.differs(candidate, others),
        )[0];
      const candidate = chosen.get(index) ?? nearest([...chosen.values()]) ?? nearest([]);
      chosen.set(index, candidate);
      return candidate;
    });
  }

  /** Each step takes its best board in turn, and leaves the later steps only boards that differ from it. */
  private steps(): Step[] {
    const { targets, tolerance } = this.goal;
    const leaders: Candidate[] = [];
    return this.order.map((index) => {
      const [target, rivals] = [targets[index], [...leaders]];
      const accepts = (candidate: Candidate): boolean =>
        candidate.fits !== 'no' && this.differs(candidate, rivals);
      const settles = (candidate: Candidate): boolean => isSettled(candidate, target, tolerance);
      const rank = (candidate: Candidate): number =>
        worstMissOf(candidate, target) - (settles(candidate) ? tolerance : 0);
      const [leader] = lowest(this.candidates, 1, rank, accepts);
      if (leader) leaders.push(leader);
      return { index, target, leader, isOpen: !leader || !settles(leader), accepts };
    });
  }

  private differs({ layout }: Candidate, others: readonly Candidate[]): boolean {
    return others.every((other) => difference(layout, other.layout) >= this.leastDifference);
  }
}

function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(values.length, 1);
}
