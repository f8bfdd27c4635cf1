import type { Counts } from '../../stats/curve-recorder.js';
import { loadKernel } from '../../wasm/load-kernel.js';
import { type Board, creatureAt, type Size } from '../board.js';
import type { Workload } from '../game.js';
import { ANT, BEETLE, completeRules, STATE } from './rules.js';

export const LANES = 128;
export const MAX_SIDE = 128;

/** What kernel/index.ts exports. The globals are addresses in its memory. */
interface Kernel {
  readonly memory: WebAssembly.Memory;
  readonly NEXT_BOARD: WebAssembly.Global;
  readonly STOPPED_LIST: WebAssembly.Global;
  readonly STATE: WebAssembly.Global;
  readonly GAMES: WebAssembly.Global;
  readonly CURVES: WebAssembly.Global;
  readonly COUNT_LIST: WebAssembly.Global;
  setUp(rows: number, columns: number, turns: number, untilDecided: boolean): void;
  setRules(antBreedEvery: number, beetleBreedEvery: number, starveAfter: number): void;
  startGame(lane: number, creatures: number): void;
  stopAfter(lane: number, turn: number): void;
  playTurn(): number;
  endGame(lane: number): void;
  listCounts(lane: number, turns: number): void;
  writeState(lane: number): void;
}

/** Offsets, in 32-bit words, within a lane's game and within a turn of the curves. Pairs are by species. */
const GAME = { words: 8, finals: 0, peaks: 2, turn: 4, decidingTurn: 5, winner: 6 };
const CURVE = { words: 12, sums: 0, alive: 2, squares: 4, most: 8, leastComplement: 10 };

/** The kernel's 128 boards, as TypeScript sees them. */
export class SimdLanes {
  private readonly kernel = loadKernel<Kernel>('ants');
  private readonly nextBoard = this.wordsAt(this.kernel.NEXT_BOARD);
  private readonly stopped = this.wordsAt(this.kernel.STOPPED_LIST);
  private readonly games = this.wordsAt(this.kernel.GAMES);
  private readonly curves = this.wordsAt(this.kernel.CURVES);
  private readonly countList = this.wordsAt(this.kernel.COUNT_LIST);
  private squares = this.wordsAt(this.kernel.STATE);

  /** Empties every lane. */
  setUp({ setup, size, turns, until }: Workload): void {
    const rules = completeRules(setup.rules);
    // What would first happen after the last turn never happens.
    const capped = (period: number): number => Math.min(period, turns + 1);
    this.kernel.setUp(size.rows, size.columns, turns, until === 'decided');
    this.squares = this.wordsAt(this.kernel.STATE).subarray(0, size.rows * size.columns);
    this.kernel.setRules(
      capped(rules.ant_breed_every),
      capped(rules.beetle_breed_every),
      capped(rules.beetle_starve_after),
    );
  }

  start(lane: number, { creatures }: Board, stopTurn: number): void {
    this.nextBoard.set(creatures);
    this.kernel.startGame(lane, creatures.length);
    this.kernel.stopAfter(lane, stopTurn);
  }

  /**
   * Plays a turn in every lane, and returns how many games stopped: at their stop turn, or decided if the workload
   * plays until then. Call `playOn` or `end` for each.
   */
  playTurn(): number {
    return this.kernel.playTurn();
  }

  stoppedLane(index: number): number {
    return this.stopped[index];
  }

  playOn(lane: number, stopTurn: number): void {
    this.kernel.stopAfter(lane, stopTurn);
  }

  /** Empties a lane. It is fastest to end all of a turn's games before starting any. */
  end(lane: number): void {
    this.kernel.endGame(lane);
  }

  turnsPlayed(lane: number): number {
    return this.games[lane * GAME.words + GAME.turn];
  }

  /** The first turn that left at most one species, or -1 if none did. */
  decidingTurn(lane: number): number {
    return this.games[lane * GAME.words + GAME.decidingTurn];
  }

  winner(lane: number): number {
    return this.games[lane * GAME.words + GAME.winner];
  }

  count(lane: number, species: number): number {
    return this.games[lane * GAME.words + GAME.finals + species];
  }

  peak(lane: number, species: number): number {
    return this.games[lane * GAME.words + GAME.peaks + species];
  }

  /** The ants and the beetles after each of the last `turns` turns. It is valid until the next call. */
  recentCounts(lane: number, turns: number): Int32Array {
    this.kernel.listCounts(lane, turns);
    return this.countList.subarray(0, 2 * turns);
  }

  /** Over all the games since `setUp` that played this turn. */
  countsAt(turn: number, species: number): Counts {
    const first = turn * CURVE.words;
    const squares = first + CURVE.squares + 2 * species;
    return {
      sum: this.curves[first + CURVE.sums + species],
      squares: (this.curves[squares] >>> 0) + this.curves[squares + 1] * 2 ** 32,
      alive: this.curves[first + CURVE.alive + species],
      min: ~this.curves[first + CURVE.leastComplement + species],
      max: this.curves[first + CURVE.most + species],
    };
  }

  /** What each square holds, as `STATE` numbers it. It is valid until the next call. */
  state(lane: number): Int32Array {
    this.kernel.writeState(lane);
    return this.squares;
  }

  snapshot(lane: number, { rows, columns }: Size): Board {
    const creatures = [...this.state(lane)].flatMap((held, square) =>
      held === STATE.EMPTY ? [] : creatureAt(square, held === STATE.ANT ? ANT : BEETLE),
    );
    return { rows, columns, creatures: Int32Array.from(creatures) };
  }

  private wordsAt(address: WebAssembly.Global): Int32Array {
    return new Int32Array(this.kernel.memory.buffer, address.value);
  }
}
