import { LIMITS } from '../../../input/limits.js';
import type { ChoiceRecorder, OptionInRun } from '../../../stats/choices.js';
import type { MadeChoice } from '../../game.js';
import type { Creature } from '../group.js';
import { textOf } from './options.js';

/** What the sides really chose: counts of the named choices for a run, and if it is watched, the choices of each turn. */
export class ChoiceLog {
  /** In the latest turn. */
  made: MadeChoice[] = [];
  /** By side, by the choice's name, and then by the option's text. */
  private counts: Map<string, Map<string, OptionInRun>>[] = [];

  constructor(
    /** A creature's label, or else its species. */
    private readonly nameOf: (creature: Creature) => string,
    private readonly columns: number,
    private readonly isWatched: boolean,
  ) {}

  readonly note = (
    side: number,
    options: readonly unknown[],
    name: string | undefined,
    pick: number,
  ): void => {
    this.counts[side] ??= new Map();
    if (this.isWatched) this.made.push({ side, name, option: this.describe(options[pick]) });
    else if (name !== undefined) this.count(this.counts[side], options, name, pick);
  };

  /** With where each creature in it stands. */
  describe(option: unknown): string {
    const { columns } = this;
    return textOf(
      option,
      (one) => `${this.nameOf(one)} at ${Math.floor(one.square / columns)},${one.square % columns}`,
    );
  }

  /** Hands the run's counts over, and starts again. */
  endRun(recorder: ChoiceRecorder, winner: number): void {
    this.counts.forEach((byName, side) => {
      recorder.addRun(side, byName, side === winner);
    });
    this.counts = [];
  }

  private count(
    byName: Map<string, Map<string, OptionInRun>>,
    options: readonly unknown[],
    name: string,
    pick: number,
  ): void {
    const byText = byName.get(name) ?? new Map<string, OptionInRun>();
    if (byName.set(name, byText).size > LIMITS.names) {
      throw new Error(
        `a side's choices can have at most ${LIMITS.names} names; name the kind of choice, and not each one`,
      );
    }
    // Options that read alike, as creatures of one kind do, are one offer.
    const offer = {};
    for (let index = 0; index < options.length; index++) {
      const text = textOf(options[index], this.nameOf);
      const counts = byText.get(text) ?? { offered: 0, taken: 0, lastOffer: undefined };
      byText.set(text, counts);
      if (counts.lastOffer !== offer) counts.offered++;
      counts.lastOffer = offer;
      if (index === pick) counts.taken++;
    }
  }
}
