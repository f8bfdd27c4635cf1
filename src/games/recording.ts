import { CurveRecorder } from '../stats/curve-recorder.js';
import { createOutcomes, NOBODY, type Outcomes } from '../stats/outcomes.js';

/** What engines write down as they play a batch. */
export class Recording {
  readonly outcomes: Outcomes;
  readonly curves: CurveRecorder;

  constructor(runs: number, species: number) {
    this.outcomes = createOutcomes(runs, species);
    this.curves = new CurveRecorder(species);
  }

  /** Notes that the run in `slot` had these counts from turn `from` up to, but not including, turn `to`. */
  observe(slot: number, counts: Int32Array, from: number, to: number): void {
    const { outcomes } = this;
    const first = slot * outcomes.species;
    let alive = 0;
    let lastAlive = NOBODY;
    for (let species = 0; species < counts.length; species++) {
      const count = counts[species];
      this.curves.addSpan(species, count, from, to);
      outcomes.finals[first + species] = count;
      if (count > outcomes.peaks[first + species]) outcomes.peaks[first + species] = count;
      if (count > 0) {
        alive++;
        lastAlive = species;
      }
    }
    outcomes.turnsPlayed[slot] = to - 1;
    if (alive === 1 && outcomes.winners[slot] === NOBODY) {
      outcomes.winners[slot] = lastAlive;
      outcomes.winningTurns[slot] = from;
    }
  }
}
