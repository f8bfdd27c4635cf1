import { difference } from './board-generator.js';
import { type Candidate, isSettled, lowest, missOf, worstMissOf } from './candidate.js';
import type { Goal } from './goal.js';

const KEPT_PER_TARGET = 32;
/** Two levels differ in at least this share of the squares in which two random boards do. */
const DIFFERING_SHARE = 0.5;

/** One target, as the search stands. */
export interface TargetState {
  readonly index: number;
  readonly target: number;
  /** Its best board so far. */
  readonly leader: Candidate | undefined;
  /** Whether it still lacks a board that is surely on target. */
  readonly isOpen: boolean;
  /** Whether a board fits `--where` and differs enough from the leaders of the targets that chose before. */
  accepts(candidate: Candidate): boolean;
}

/** The boards that are still in the running, and which of them each target would take. */
export class CandidatePool {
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
    const rarity = (index: number): number => Math.abs(goal.targets[index] - usualValue);
    this.leastDifference = Math.max(Math.ceil(DIFFERING_SHARE * meanOf(differences)), 1);
    this.candidates = [...founders];
    this.order = [...goal.targets.keys()].sort((a, b) => rarity(b) - rarity(a));
  }

  openTargets(): TargetState[] {
    return this.states().filter(({ isOpen }) => isOpen);
  }

  /** The best that a target accepts, the best first. */
  bestFor({ target, accepts }: TargetState, count: number): Candidate[] {
    return lowest(this.candidates, count, (candidate) => worstMissOf(candidate, target), accepts);
  }

  prune(): void {
    const kept = this.states().flatMap((state) =>
      [state.leader ?? [], this.bestFor(state, KEPT_PER_TARGET)].flat(),
    );
    this.candidates = [...new Set(kept)];
  }

  /** One for each target. A target without a leader gets the nearest board that differs from the others, or else the nearest of all. */
  chosen(): Candidate[] {
    const chosen = new Map(this.states().flatMap(({ index, leader }) => (leader ? [[index, leader]] : [])));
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

  /** Each target takes its best board in turn, and leaves the later targets only boards that differ from it. */
  private states(): TargetState[] {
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
