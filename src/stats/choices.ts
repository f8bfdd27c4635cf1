// How often each option of a named choice was offered and taken, and how its side then fared.

import { addExactly, type ExactSum } from './exact-sum.js';
import { type Estimate, wilsonInterval } from './intervals.js';

/** Of names for a side, and of options under a name. */
export const MOST_OPTIONS = 100;

export interface OptionInRun {
  offered: number;
  taken: number;
  /** For whoever counts. */
  lastOffer?: object;
}

export interface OptionCounts {
  readonly side: number;
  readonly choice: string;
  readonly option: string;
  offered: number;
  taken: number;
  /** Over the runs: offered², offered × taken and taken², for the interval of the pick rate. */
  products: ExactSum[];
  runsOffered: number;
  /** Those in which it was taken, and how many of them the side won. */
  runs: number;
  wins: number;
}

export interface ChoiceCounts {
  /** By side: the runs in which it had any choice, named or not. */
  readonly runsAsked: readonly number[];
  /** In order. One past the limit is kept, to show that there were more. */
  readonly options: readonly OptionCounts[];
}

export class ChoiceRecorder {
  private readonly runsAsked: number[];
  private counts = new Map<string, OptionCounts>();
  private sizeToPrune = 100 * MOST_OPTIONS;

  constructor(sides: number) {
    this.runsAsked = new Array<number>(sides).fill(0);
  }

  /** Call it for each side that had a choice in a run. */
  addRun(side: number, byName: ReadonlyMap<string, ReadonlyMap<string, OptionInRun>>, hasWon: boolean): void {
    this.runsAsked[side]++;
    for (const [choice, byText] of byName) {
      for (const [option, { offered, taken }] of byText) {
        const wasTaken = Math.sign(taken);
        const products = [offered * offered, offered * taken, taken * taken];
        this.add({
          side,
          choice,
          option,
          offered,
          taken,
          products,
          runsOffered: 1,
          runs: wasTaken,
          wins: hasWon ? wasTaken : 0,
        });
      }
    }
    if (this.counts.size < this.sizeToPrune) return;
    this.counts = new Map(firstOptions([...this.counts.values()]).map((counts) => [keyOf(counts), counts]));
    this.sizeToPrune = Math.max(this.sizeToPrune, 2 * this.counts.size);
  }

  addAll({ runsAsked, options }: ChoiceCounts): this {
    for (const [side, runs] of runsAsked.entries()) this.runsAsked[side] += runs;
    for (const counts of options) this.add(counts);
    return this;
  }

  /** Undefined if no side had a choice. */
  finish(): ChoiceCounts | undefined {
    const { runsAsked, counts } = this;
    return runsAsked.some(Boolean) ? { runsAsked, options: firstOptions([...counts.values()]) } : undefined;
  }

  private add(more: OptionCounts): void {
    const into = this.counts.get(keyOf(more));
    if (!into) return void this.counts.set(keyOf(more), more);
    for (const part of ['offered', 'taken', 'runsOffered', 'runs', 'wins'] as const) into[part] += more[part];
    into.products = into.products.map((sum, at) => addExactly(sum, more.products[at]));
  }
}

/** It may change either argument, so keep only the result. */
export function addChoices(
  a: ChoiceCounts | undefined,
  b: ChoiceCounts | undefined,
): ChoiceCounts | undefined {
  return a && b ? new ChoiceRecorder(a.runsAsked.length).addAll(a).addAll(b).finish() : (a ?? b);
}

/** Those that are reported. */
export function withinLimits(options: readonly OptionCounts[]): OptionCounts[] {
  return firstOptions(options, MOST_OPTIONS);
}

/**
 * The choices of one run are not independent, so this is Wilson's interval for as many trials as the differences
 * between runs bear out, and no more than there were. Where they show none, each run is one trial.
 */
export function pickRate({ offered, taken, products, runsOffered }: OptionCounts): Estimate {
  const rate = taken / offered;
  const [offers, both, takes] = products.map(Number);
  // Two runs are added that differ as much as runs can, so that a few that happen to agree do not look certain.
  const unseen = (2 * offers * rate * (1 - rate)) / runsOffered;
  const spread = Math.max(takes - 2 * rate * both + rate * rate * offers, 0) + unseen;
  const trials = spread > 0 ? (rate * (1 - rate) * offered * offered) / spread : 0;
  const effective = Math.min(Math.max(trials, (offered * offered) / offers), offered);
  return { ...wilsonInterval(rate * effective, effective), value: rate };
}

function keyOf({ side, choice, option }: OptionCounts): string {
  return `${side}\0${choice}\0${option}`;
}

/** The first in a fixed order, and not the first to come up, so that it makes no difference how runs are batched. */
function firstOptions(options: readonly OptionCounts[], most = MOST_OPTIONS + 1): OptionCounts[] {
  const sorted = options.toSorted(
    (a, b) => a.side - b.side || byCodeUnit(a.choice, b.choice) || inOrder(a.option, b.option),
  );
  let [names, underName] = [0, 0];
  return sorted.filter(({ side, choice }, index) => {
    const before = sorted[index - 1];
    if (before?.side !== side) names = 0;
    if (before?.side !== side || before.choice !== choice) [names, underName] = [names + 1, 0];
    return ++underName <= most && names <= most;
  });
}

/** Numbers by size, and then all else. */
function inOrder(a: string, b: string): number {
  const [x, y] = [a, b].map((text) => numberIn(text) ?? Infinity);
  return x === y ? byCodeUnit(a, b) : x - y;
}

/** If an option's text is that of a number. */
export function numberIn(text: string): number | undefined {
  return String(Number(text)) === text && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

function byCodeUnit(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
