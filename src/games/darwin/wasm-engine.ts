import { loadKernel } from '../../wasm/load-kernel.js';
import { type Board, countCreatures, type Size } from '../board.js';
import type { Setup, Simulation, Start } from '../game.js';
import { LastOneLeft } from '../last-one-left.js';
import { type SimulationEngine, simulationEngine } from '../simulation-engine.js';
import { compile } from './compiler.js';
import { programsOf } from './programs.js';

/** What kernel/index.ts exports. The globals are addresses in its memory. */
interface Kernel {
  readonly memory: WebAssembly.Memory;
  readonly STEPS: WebAssembly.Global;
  readonly HEADS: WebAssembly.Global;
  readonly FIRST_STATES: WebAssembly.Global;
  readonly COUNTS: WebAssembly.Global;
  readonly BOARD: WebAssembly.Global;
  listMoves(species: number, startState: number, endState: number): void;
  startGame(rows: number, columns: number, creatures: number, coinSeed: number): void;
  advance(maxTurns: number): number;
  writeBoard(): number;
}

/** A thread has one kernel, so it can have only one such simulation in play at a time. */
let sharedKernel: Kernel | undefined;

class WasmSimulation extends LastOneLeft implements Simulation {
  readonly counts: Int32Array;
  private readonly kernel: Kernel;
  private readonly board: Int32Array;

  constructor(
    setup: Setup,
    private readonly size: Size,
  ) {
    super();
    sharedKernel ??= loadKernel<Kernel>('darwin');
    const kernel = sharedKernel;
    const wordsAt = ({ value }: WebAssembly.Global): Int32Array =>
      new Int32Array(kernel.memory.buffer, value);
    const programs = programsOf(setup);
    compile(programs, {
      steps: wordsAt(kernel.STEPS),
      heads: wordsAt(kernel.HEADS),
      firstStates: wordsAt(kernel.FIRST_STATES),
    });
    let states = 0;
    programs.forEach(({ length }, species) => {
      kernel.listMoves(species, states, states + length);
      states += length;
    });
    this.kernel = kernel;
    this.counts = wordsAt(kernel.COUNTS).subarray(0, setup.species.length);
    this.board = wordsAt(kernel.BOARD);
  }

  start({ board, coinSeed }: Start): void {
    this.board.set(board.creatures);
    countCreatures(board, this.counts);
    this.kernel.startGame(board.rows, board.columns, board.creatures.length, coinSeed);
  }

  advance(maxTurns: number): number {
    return this.kernel.advance(maxTurns);
  }

  snapshot(): Board {
    return { ...this.size, creatures: this.board.slice(0, this.kernel.writeBoard()) };
  }
}

export const wasmEngine: SimulationEngine = simulationEngine({
  name: 'wasm',
  nanosecondsPerTurn: ({ creatures }) => 20 + 8 * creatures,
  openSimulation: (setup, size) => new WasmSimulation(setup, size),
});
