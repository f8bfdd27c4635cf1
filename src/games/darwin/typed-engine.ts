import {
  type Board,
  countCreatures,
  creatureAt,
  facingOf,
  type Size,
  speciesOf,
  squareOf,
} from '../board.js';
import type { Inspection, Setup, Simulation, Start } from '../game.js';
import { LastOneLeft } from '../last-one-left.js';
import { type SimulationEngine, simulationEngine } from '../simulation-engine.js';
import { type CompiledPrograms, compile } from './compiler.js';
import { GlibcRandom } from './glibc-random.js';
import { programsOf } from './programs.js';
import { EFFECT_BITS, EMPTY, ENEMY, FIRST_SPECIES, HOP, INFECT, SAME, TOSS, WALL } from './step-codes.js';

/** A creature is its cell: what it is, where it faces and where its program stands are all kept by cell. */
class TypedSimulation extends LastOneLeft implements Simulation {
  readonly counts: Int32Array;
  private readonly programs: CompiledPrograms;
  private readonly coins = new GlibcRandom();
  private readonly stride: number;
  private readonly cellStep: Int32Array;
  /** Row by row, inside a ring of walls. */
  private readonly cells: Uint8Array;
  private readonly facings: Uint8Array;
  private readonly states: Uint16Array;
  /** The cells that hold creatures, in reading order whenever a turn begins. */
  private order = new Int32Array(0);
  /** Where the creatures that hop north and south in a turn wait to be merged back into `order`. */
  private northbound = new Int32Array(0);
  private southbound = new Int32Array(0);
  private creatures = 0;

  constructor(
    private readonly setup: Setup,
    private readonly size: Size,
  ) {
    super();
    this.programs = compile(programsOf(setup));
    this.counts = new Int32Array(setup.species.length);
    this.stride = size.columns + 1;
    this.cellStep = Int32Array.of(-this.stride, 1, this.stride, -1);
    this.cells = new Uint8Array((size.rows + 2) * this.stride).fill(WALL);
    this.facings = new Uint8Array(this.cells.length);
    this.states = new Uint16Array(this.cells.length);
    for (let row = 1; row <= size.rows; row++) {
      this.cells.fill(EMPTY, row * this.stride, row * this.stride + size.columns);
    }
  }

  start({ board, coinSeed }: Start): void {
    for (let index = 0; index < this.creatures; index++) this.cells[this.order[index]] = EMPTY;
    this.creatures = board.creatures.length;
    if (this.order.length < this.creatures) {
      this.order = new Int32Array(this.creatures);
      this.northbound = new Int32Array(this.creatures);
      this.southbound = new Int32Array(this.creatures);
    }
    board.creatures.forEach((creature, index) => {
      const square = squareOf(creature);
      const cell = square + Math.floor(square / board.columns) + this.stride;
      this.cells[cell] = FIRST_SPECIES + speciesOf(creature);
      this.facings[cell] = facingOf(creature);
      this.states[cell] = this.programs.firstStates[speciesOf(creature)];
      this.order[index] = cell;
    });
    this.order.subarray(0, this.creatures).sort();
    countCreatures(board, this.counts);
    this.coins.seed(coinSeed);
  }

  advance(maxTurns: number): number {
    let turns = 1;
    while (!this.playTurn() && turns < maxTurns) turns++;
    return turns;
  }

  snapshot(): Board {
    const creatures = this.order.slice(0, this.creatures).map((cell) => {
      const square = cell - Math.floor(cell / this.stride) - this.size.columns;
      return creatureAt(square, this.cells[cell] - FIRST_SPECIES, this.facings[cell]);
    });
    return { rows: this.size.rows, columns: this.size.columns, creatures };
  }

  /** `line` is the instruction that it runs next, as its program's jumps count. */
  inspect(): Inspection {
    const { order, cells, states } = this;
    const lengths = programsOf(this.setup).map(({ length }) => length);
    const starts = lengths.map((_, species) =>
      lengths.slice(0, species).reduce((sum, lines) => sum + lines, 0),
    );
    const lineAt = (cell: number): number => states[cell] - starts[cells[cell] - FIRST_SPECIES];
    return {
      creatures: Array.from(order.subarray(0, this.creatures), (cell) => ({
        traits: { line: lineAt(cell) },
      })),
    };
  }

  /** Returns whether any creature was infected. */
  private playTurn(): boolean {
    const { cells, facings, states, order, cellStep, northbound, southbound } = this;
    const { steps, heads } = this.programs;
    let inPlace = 0;
    let north = 0;
    let south = 0;
    let hasInfected = false;
    for (let index = 0; index < this.creatures; index++) {
      const cell = order[index];
      const own = cells[cell];
      const facing = facings[cell];
      const front = cell + cellStep[facing];
      const held = cells[front];
      const ahead = held < FIRST_SPECIES ? held : held === own ? SAME : ENEMY;
      let at = 4 * states[cell] + ahead;
      while (steps[at] & TOSS) {
        at = 4 * (this.coins.next() & 1 ? heads[at] : steps[at] >> EFFECT_BITS) + ahead;
      }
      const step = steps[at];
      const to = step & HOP ? front : cell;
      cells[cell] = EMPTY;
      cells[to] = own;
      facings[to] = (facing + step) & 3;
      states[to] = step >> EFFECT_BITS;
      if (to < cell - 1) northbound[north++] = to;
      else if (to > cell + 1) southbound[south++] = to;
      else order[inPlace++] = to;
      if (step & INFECT) {
        this.infect(front, own - FIRST_SPECIES);
        hasInfected = true;
      }
    }
    mergeInto(order, inPlace, northbound, north);
    mergeInto(order, inPlace + north, southbound, south);
    return hasInfected;
  }

  private infect(cell: number, species: number): void {
    this.counts[this.cells[cell] - FIRST_SPECIES]--;
    this.counts[species]++;
    this.cells[cell] = FIRST_SPECIES + species;
    this.states[cell] = this.programs.firstStates[species];
  }
}

/** Merges two sorted lists, from the back, into the first. Hops along a row never reorder creatures. */
function mergeInto(list: Int32Array, length: number, extra: Int32Array, extraLength: number): void {
  let from = length - 1;
  for (let index = extraLength - 1; index >= 0; index--) {
    const cell = extra[index];
    for (; from >= 0 && list[from] > cell; from--) list[from + index + 1] = list[from];
    list[from + index + 1] = cell;
  }
}

export const typedEngine: SimulationEngine = simulationEngine({
  name: 'typed',
  nanosecondsPerTurn: ({ creatures }) => 40 + 27 * creatures,
  openSimulation: (setup, size) => new TypedSimulation(setup, size),
});
