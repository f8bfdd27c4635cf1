import { MOST_OPTIONS, withinLimits } from '../../stats/choices.js';
import { FALSE_CLAIMS } from '../../stats/differences.js';
import { type Estimate, wilsonInterval } from '../../stats/intervals.js';
import { optionTests } from '../../stats/standout-options.js';
import type { ScenarioResult } from '../../store/results.js';

/** Only the surest are kept, so that memory does not grow with the sweep. */
const MOST_KEPT = 100;

/** An option whose side's win rate is clearly above, or below, that with the choice's other options. */
export interface Standout {
  readonly scenario: number;
  readonly side: string;
  readonly choice: string;
  readonly option: string;
  readonly winRate: Estimate;
  readonly othersRate: number;
  readonly isStrong: boolean;
  /** Whether the side's player does more than choose at random. */
  readonly isSkilled: boolean;
  readonly pValue: number;
}

export interface Standouts {
  /** How many options could be tested, over all the scenarios. */
  readonly tests: number;
  /** An option stands out if its p-value is no larger. */
  readonly threshold: number;
  /** The most telling first: strong before weak, and then those picked at random, where the pick is the cause. */
  readonly options: readonly Standout[];
  /** Whether some side had more options, or more names of choices, than are counted. */
  readonly isPastLimit: boolean;
}

export class StandoutFinder {
  private tests = 0;
  private candidates: Standout[] = [];
  private isPastLimit = false;

  add({ scenario, record }: ScenarioResult): void {
    const { options = [] } = record.choices ?? {};
    this.isPastLimit ||= options.length > MOST_OPTIONS && withinLimits(options).length < options.length;
    for (const { counts, othersRate, pValue } of optionTests(record)) {
      if (pValue > FALSE_CLAIMS / ++this.tests) continue;
      const { side, choice, option, wins, runs } = counts;
      const { name, player, code } = scenario.species[side];
      this.candidates.push({
        ...{ scenario: scenario.number, side: name, choice, option, othersRate, pValue },
        winRate: wilsonInterval(wins, runs),
        isStrong: wins / runs > othersRate,
        isSkilled: Boolean(player ?? code),
      });
    }
    if (this.candidates.length > 2 * MOST_KEPT) this.candidates = this.surest();
  }

  finish(): Standouts {
    const { tests, isPastLimit } = this;
    const threshold = FALSE_CLAIMS / Math.max(tests, 1);
    const options = this.surest()
      .filter(({ pValue }) => pValue <= threshold)
      .sort((a, b) => Number(b.isStrong) - Number(a.isStrong) || Number(a.isSkilled) - Number(b.isSkilled));
    return { tests, threshold, options, isPastLimit };
  }

  private surest(): Standout[] {
    return this.candidates.sort((a, b) => a.pValue - b.pValue).slice(0, MOST_KEPT);
  }
}
