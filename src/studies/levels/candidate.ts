// How the search judges a board. None of these figures is reported: they are biased by the search's choosing.
import type { LoadedBoard } from '../../experiment/spec.js';
import type { Board } from '../../games/board.js';
import { wilsonInterval } from '../../stats/intervals.js';
import type { Totals } from '../../stats/totals.js';
import type { WhereCount } from './evaluator.js';

/** A board is settled on once it is surely this far inside the tolerance, so that fresh runs will agree. */
export const SETTLING_SHARE = 0.75;
/** "Surely" is 1.5 times a 95% margin, or three standard errors: the search tries many boards, and some are lucky. */
const SURE_MARGINS = 1.5;
const SURE_Z = 3;

export interface Candidate {
  readonly board: Board;
  readonly level: LoadedBoard;
  readonly layout: Int8Array;
  /** How many stages of the race it has run. */
  stage: number;
  totals?: Totals;
  /** NaN until it is known. */
  value: number;
  /** How far its interval reaches from the value. */
  margin: number;
  /** Whether `--where` holds, as far as its runs can tell. */
  fits: 'surely' | 'likely' | 'no';
  where: WhereCount;
}

export function missOf({ value }: Candidate, target: number): number {
  return Number.isNaN(value) ? Number.MAX_VALUE : Math.abs(value - target);
}

/** The farthest from the target that it is likely to be. */
export function worstMissOf(candidate: Candidate, target: number): number {
  return missOf(candidate, target) + candidate.margin;
}

export function isSettled(candidate: Candidate, target: number, tolerance: number): boolean {
  const { fits, margin } = candidate;
  const allowed = margin === 0 ? tolerance : SETTLING_SHARE * tolerance;
  return fits === 'surely' && missOf(candidate, target) + SURE_MARGINS * margin <= allowed;
}

/** With chance, `--where` must hold in most runs. */
export function fitOf({ runs, held }: WhereCount, hasChance: boolean): Candidate['fits'] {
  if (2 * held <= runs) return 'no';
  const { low } = wilsonInterval(held, runs, SURE_Z);
  return !hasChance || (low ?? 0) > 0.5 ? 'surely' : 'likely';
}

/** The `count` with the lowest keys among those accepted, which is asked only of the few that get near. */
export function lowest<Item>(
  items: Iterable<Item>,
  count: number,
  keyOf: (item: Item) => number,
  accepts: (item: Item) => boolean = () => true,
): Item[] {
  const best: { item: Item; key: number }[] = [];
  for (const item of items) {
    const key = keyOf(item);
    if ((best.length === count && key >= best[count - 1].key) || !accepts(item)) continue;
    best.splice(best.findLastIndex((entry) => entry.key <= key) + 1, 0, { item, key });
    if (best.length > count) best.pop();
  }
  return best.map(({ item }) => item);
}
