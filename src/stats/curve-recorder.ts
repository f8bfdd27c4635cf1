import type { Curves, SpeciesCurve } from './curves.js';
import type { Outcomes } from './outcomes.js';

/** One species' counts at one turn, over several runs. */
export interface Counts {
  sum: number;
  squares: number;
  alive: number;
  min: number;
  max: number;
}

// A cell holds one species at one turn. The first three fields are changes since the turn before,
// so that a count that lasts many turns takes two writes.
const SUM = 0;
const SQUARES = 1;
const ALIVE = 2;
const MIN = 3;
const MAX = 4;
const FIELDS = 5;

/**
 * Gathers the counts of a batch's running games, turn by turn.
 * Exact while runs × (the largest count)² stays under 2⁵³, which the batch size sees to.
 */
export class CurveRecorder {
  private cells = new Float64Array(0);
  private readonly turnStride: number;
  /** By length in turns: the first round of each loop that lasts to the end. */
  private readonly loops = new Map<number, CurveRecorder>();

  constructor(private readonly species: number) {
    this.turnStride = species * FIELDS;
  }

  /** One run had `count` creatures from turn `from` up to, but not including, turn `to`. */
  addSpan(species: number, count: number, from: number, to: number): void {
    const start = this.cellAt(species, from);
    const end = this.cellAt(species, to);
    const { cells, turnStride } = this;
    this.shift(start, count, count * count, Math.sign(count));
    this.shift(end, -count, -count * count, -Math.sign(count));
    for (let cell = start; cell < end; cell += turnStride) {
      if (count < cells[cell + MIN]) cells[cell + MIN] = count;
      if (count > cells[cell + MAX]) cells[cell + MAX] = count;
    }
  }

  /** Many runs' counts at one turn, from an engine that adds them up itself. */
  addTurn(species: number, turn: number, { sum, squares, alive, min, max }: Counts): void {
    const cell = this.cellAt(species, turn);
    this.shift(cell, sum, squares, alive);
    this.shift(this.cellAt(species, turn + 1), -sum, -squares, -alive);
    this.widen(cell, min, max);
  }

  /** One run had these counts, each species' turn after turn, over and over from turn `from` until the longest game ended. */
  addLoop(counts: Int32Array, from: number): void {
    const period = counts.length / this.species;
    const firstRounds = this.loops.get(period) ?? new CurveRecorder(this.species);
    this.loops.set(period, firstRounds);
    for (let index = 0, turn = from; index < counts.length; turn++) {
      for (let species = 0; species < this.species; species++) {
        firstRounds.addSpan(species, counts[index++], turn, turn + 1);
      }
    }
  }

  /** Joins the running games' counts to the last counts of those that had ended. */
  finish(outcomes: Outcomes, every: number): Curves {
    const longest = outcomes.turnsPlayed.reduce((most, turns) => Math.max(most, turns), 0);
    this.unrollLoops(longest);
    const endings = new CurveRecorder(this.species);
    const endedBefore = new Int32Array(longest + 2);
    endings.cellAt(0, longest + 1);
    for (let slot = 0; slot < outcomes.runs; slot++) {
      const turn = outcomes.turnsPlayed[slot] + 1;
      endedBefore[turn]++;
      for (let species = 0; species < this.species; species++) {
        const count = outcomes.finals[slot * this.species + species];
        const cell = endings.cellAt(species, turn);
        endings.shift(cell, count, count * count, Math.sign(count));
        endings.widen(cell, count, count);
      }
    }
    const isKept = (turn: number): boolean => turn % every === 0 || turn === longest;
    const running: number[] = [];
    for (let turn = 0, runs = outcomes.runs; turn <= longest; turn++) {
      runs -= endedBefore[turn];
      if (isKept(turn)) running.push(runs);
    }
    const species = Array.from({ length: this.species }, (_, index) =>
      this.curveOf(index, endings.cells, longest, isKept),
    );
    return { every, longest, running, species };
  }

  /** Loops of one length repeat together, so the cost does not grow with their number. */
  private unrollLoops(lastTurn: number): void {
    this.cellAt(0, lastTurn + 1);
    for (const [period, rounds] of this.loops) {
      const end = rounds.cellAt(0, lastTurn + 1);
      const round = period * this.turnStride;
      for (let cell = 0; cell < end; cell += FIELDS) {
        if (cell >= round) rounds.include(cell, rounds.cells, cell - round);
        this.include(cell, rounds.cells, cell);
      }
      this.loops.delete(period);
    }
  }

  private include(cell: number, others: Float64Array, other: number): void {
    this.shift(cell, others[other + SUM], others[other + SQUARES], others[other + ALIVE]);
    this.widen(cell, others[other + MIN], others[other + MAX]);
  }

  private curveOf(
    species: number,
    endings: Float64Array,
    longest: number,
    isKept: (turn: number) => boolean,
  ): SpeciesCurve {
    const curve: SpeciesCurve = { sum: [], squares: [], alive: [], min: [], max: [], runningSum: [] };
    const ended = { sum: 0, min: Infinity, max: 0 };
    let [runningSum, squares, alive] = [0, 0, 0];
    for (let turn = 0; turn <= longest; turn++) {
      const cell = this.cellAt(species, turn);
      runningSum += this.cells[cell + SUM];
      squares += this.cells[cell + SQUARES] + endings[cell + SQUARES];
      alive += this.cells[cell + ALIVE] + endings[cell + ALIVE];
      ended.sum += endings[cell + SUM];
      ended.min = Math.min(ended.min, endings[cell + MIN]);
      ended.max = Math.max(ended.max, endings[cell + MAX]);
      if (!isKept(turn)) continue;
      curve.sum.push(runningSum + ended.sum);
      curve.squares.push(squares);
      curve.alive.push(alive);
      curve.min.push(Math.min(ended.min, this.cells[cell + MIN]));
      curve.max.push(Math.max(ended.max, this.cells[cell + MAX]));
      curve.runningSum.push(runningSum);
    }
    return curve;
  }

  private shift(cell: number, sum: number, squares: number, alive: number): void {
    this.cells[cell + SUM] += sum;
    this.cells[cell + SQUARES] += squares;
    this.cells[cell + ALIVE] += alive;
  }

  private widen(cell: number, min: number, max: number): void {
    if (min < this.cells[cell + MIN]) this.cells[cell + MIN] = min;
    if (max > this.cells[cell + MAX]) this.cells[cell + MAX] = max;
  }

  private cellAt(species: number, turn: number): number {
    if (turn * this.turnStride >= this.cells.length) this.grow(turn);
    return turn * this.turnStride + species * FIELDS;
  }

  private grow(turn: number): void {
    const cells = new Float64Array(Math.ceil(1.5 * turn + 16) * this.turnStride);
    cells.set(this.cells);
    for (let cell = this.cells.length; cell < cells.length; cell += FIELDS) cells[cell + MIN] = Infinity;
    this.cells = cells;
  }
}
