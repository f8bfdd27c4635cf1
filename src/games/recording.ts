import { ChoiceRecorder } from '../stats/choices.js';
import { CurveRecorder } from '../stats/curve-recorder.js';
import type { MarkRecorder, MarkVisitor } from '../stats/marks.js';
import type { Kind } from '../stats/measures.js';
import {
  createHistory,
  createOutcomes,
  leaderAmong,
  NEVER,
  NOBODY,
  type Outcomes,
} from '../stats/outcomes.js';
import type { SeriesRecorder } from '../stats/series.js';

const HASH_PRIME = 16_777_619;
/** The same eight bytes. */
const AS_DOUBLE = new Float64Array(1);
const AS_WORDS = new Int32Array(AS_DOUBLE.buffer);

/** What a batch needs beyond how its runs ended. */
export interface Wanted {
  readonly history?: boolean;
  /** Default true. Without it, `curves` must not be read. */
  readonly curves?: boolean;
  /** Lets `checksumOf` be called. */
  readonly checksums?: boolean;
  /** Makes each run's last frame too, so that a fault in code that only frames call shows before a job is played. */
  readonly isTrial?: boolean;
  readonly series?: SeriesRecorder;
  readonly marks?: MarkRecorder;
}

/** What engines write down as they play a batch. */
export class Recording {
  readonly outcomes: Outcomes;
  readonly curves: CurveRecorder;
  readonly choices: ChoiceRecorder;
  readonly isTrial: boolean;
  readonly series: SeriesRecorder | undefined;
  readonly marks: MarkRecorder | undefined;
  /** By slot, as a `Script` has them. */
  readonly picks: (readonly number[] | undefined)[] = [];
  /** Of a game's measures that were known in some run: a rate gave booleans and no numbers. */
  readonly kinds: Record<string, Kind> = {};
  private readonly wantsCurves: boolean;
  /** By slot: the last species to have had strictly the most creatures. */
  private readonly leaders: Int32Array;
  /** By slot: a hash of the counts at every turn, the series and the marks. */
  private readonly courses: Int32Array | undefined;

  constructor(
    runs: number,
    species: number,
    { history = false, curves = true, checksums = false, isTrial = false, series, marks }: Wanted = {},
  ) {
    // A spread would give each batch's outcomes a new hidden class, and V8 would compile their readers again.
    this.outcomes = Object.assign(createOutcomes(runs, species), {
      history: history ? createHistory(runs, species) : undefined,
    });
    this.curves = new CurveRecorder(species);
    this.choices = new ChoiceRecorder(species);
    this.isTrial = isTrial;
    this.series = series;
    this.marks = marks;
    this.wantsCurves = curves;
    this.courses = checksums ? new Int32Array(runs) : undefined;
    this.leaders = new Int32Array(history ? runs : 0).fill(NOBODY);
  }

  /** Notes that the run in `slot` had these counts from turn `from` up to, but not including, turn `to`. */
  count(slot: number, counts: Int32Array, from: number, to: number): void {
    const { outcomes, courses } = this;
    const first = slot * outcomes.species;
    for (let species = 0; species < counts.length; species++) {
      const count = counts[species];
      if (this.wantsCurves) this.curves.addSpan(species, count, from, to);
      if (courses) courses[slot] = Math.imul(courses[slot] ^ count, HASH_PRIME) + to;
      outcomes.finals[first + species] = count;
      if (count > outcomes.peaks[first + species]) outcomes.peaks[first + species] = count;
    }
    outcomes.turnsPlayed[slot] = to - 1;
    this.follow(slot, counts, from);
  }

  /** Notes a run's series, at one of the turns that `series` asks for or at its last. */
  noteSeries(slot: number, turn: number, values: Float64Array, isLast: boolean): void {
    this.series?.add(turn, values, isLast);
    for (let index = 0; index < values.length; index++) {
      AS_DOUBLE[0] = values[index];
      this.hash(slot, AS_WORDS[0], AS_WORDS[1]);
    }
  }

  /** Notes the marks of a run that is over, on a board of so many squares. */
  noteMarks(slot: number, squares: number, run: { forEachMark?(visit: MarkVisitor): void }): void {
    const add = this.marks?.startRun(slot, squares);
    if (!add) return;
    run.forEachMark?.((map, square, count) => {
      add(map, square, count);
      this.hash(slot, map * squares + square, count);
    });
  }

  private hash(slot: number, first: number, second: number): void {
    const { courses } = this;
    if (!courses) return;
    const mixed = Math.imul(Math.imul(courses[slot] ^ first, HASH_PRIME) ^ second, HASH_PRIME);
    // A product carries a change only upwards, and a whole number as a double has only high bits.
    courses[slot] = mixed ^ (mixed >>> 15);
  }

  /** Stands for all that has been recorded of a run. */
  checksumOf(slot: number): string {
    const { winners, winningTurns, measures } = this.outcomes;
    const measured = Object.values(measures).map((values) => values[slot]);
    return [this.courses?.[slot], winners[slot], winningTurns[slot], ...measured, this.picks[slot]].join();
  }

  decide(slot: number, winner: number, turn: number): void {
    this.outcomes.winners[slot] = winner;
    this.outcomes.winningTurns[slot] = turn;
  }

  /** Notes one of a user's measures of a run. `null` is unknown. */
  measure(slot: number, name: string, value: number | boolean | null): void {
    const { measures, runs } = this.outcomes;
    measures[name] ??= new Float64Array(runs);
    measures[name][slot] = value === null ? Number.NaN : Number(value);
    if (typeof value === 'number') this.kinds[name] = 'mean';
    if (typeof value === 'boolean') this.kinds[name] ??= 'rate';
  }

  /** Notes the choices of a run whose players think. */
  notePicks(slot: number, picks: readonly number[]): void {
    this.picks[slot] = picks;
  }

  /** Notes that an undecided run will repeat itself for ever. */
  noteLoop(slot: number): void {
    this.outcomes.loops[slot] = 1;
  }

  /**
   * Works out the rest of a run that loops. `round` has the counts of the loop's turns, laid out as for `follow`,
   * and must be the last that were recorded. No game of the batch may be longer than `lastTurn`.
   */
  repeat(slot: number, round: Int32Array, lastTurn: number): void {
    const { species, turnsPlayed, finals, history } = this.outcomes;
    const from = turnsPlayed[slot] + 1;
    if (from > lastTurn) return;
    const period = round.length / species;
    const wholeRounds = Math.floor((lastTurn - from) / period);
    const lastRound = round.subarray(0, (lastTurn + 1 - from - wholeRounds * period) * species);
    if (history && wholeRounds > 0) {
      const before = history.leadChanges[slot];
      this.follow(slot, round, from);
      history.leadChanges[slot] = before + wholeRounds * (history.leadChanges[slot] - before);
    }
    this.follow(slot, lastRound, from + wholeRounds * period);
    if (this.wantsCurves) this.curves.addLoop(round, from);
    finals.set(lastRound.subarray(-species), slot * species);
    turnsPlayed[slot] = lastTurn;
  }

  /** Adds to a run's history, if that is wanted. `counts` has each species' count, turn after turn from `from`. */
  follow(slot: number, counts: Int32Array, from: number): void {
    const { history, species } = this.outcomes;
    if (!history) return;
    for (let first = 0, turn = from; first < counts.length; first += species, turn++) {
      for (let offset = 0; offset < species; offset++) {
        const index = slot * species + offset;
        const count = counts[first + offset];
        if (turn === 0) history.starts[index] = count;
        if (turn === 0 || count < history.lows[index]) history.lows[index] = count;
        if (count === 0 && history.extinctTurns[index] === NEVER) history.extinctTurns[index] = turn;
      }
      const leader = leaderAmong(counts, first, species);
      if (leader === NOBODY || leader === this.leaders[slot]) continue;
      if (this.leaders[slot] !== NOBODY) history.leadChanges[slot]++;
      this.leaders[slot] = leader;
    }
  }
}
