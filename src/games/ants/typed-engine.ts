import { type Board, creatureAt, type Size, speciesOf, squareOf } from '../board.js';
import type { Inspection, Looping, Simulation, Start } from '../game.js';
import { LastOneLeft } from '../last-one-left.js';
import type { SimulationEngine } from '../simulation-engine.js';
import { antsEngine, hasCode } from './own-species.js';
import type { Kinds } from './reference/army-of-ants.js';
import { ANT, type AntsRules, BEETLE, rulePeriodOf, STATE } from './rules.js';
import { BuiltInAnts, BuiltInBeetles } from './typed/built-in.js';
import type { BeetlePhases, Phases } from './typed/grid.js';
import { Grid } from './typed/grid.js';
import { OwnAnts, OwnBeetles } from './typed/user-creatures.js';

class TypedSimulation extends LastOneLeft implements Simulation {
  readonly counts = new Int32Array(2);
  readonly looping: Looping;
  private readonly grid: Grid;
  private readonly ants: Phases;
  private readonly beetles: BeetlePhases;
  private squares?: Int32Array;
  private turn = 0;

  constructor(rules: AntsRules, size: Size, { ants, beetles }: Kinds) {
    super();
    this.grid = new Grid(size);
    this.ants = ants ? new OwnAnts(this.grid, rules, ants) : new BuiltInAnts(this.grid, rules);
    this.beetles = beetles ? new OwnBeetles(this.grid, rules, beetles) : new BuiltInBeetles(this.grid, rules);
    this.looping = {
      counts: this.counts,
      rulePeriod: rulePeriodOf(rules),
      isPlayedOut: false,
      state: () => this.state(),
    };
  }

  start({ board: { creatures } }: Start): void {
    this.grid.clear();
    this.turn = 0;
    for (let index = 0; index < creatures.length; index++) {
      const player = speciesOf(creatures[index]) === ANT ? this.ants : this.beetles;
      player.add(this.grid.cellOf(squareOf(creatures[index])), 0);
    }
    this.count();
  }

  advance(): number {
    const turn = ++this.turn;
    this.beetles.move(turn);
    this.ants.move(turn);
    this.beetles.starve(turn);
    this.ants.breed(turn);
    this.beetles.breed(turn);
    this.count();
    return 1;
  }

  snapshot(): Board {
    const { grid } = this;
    const creatures = new Int32Array(this.counts[ANT] + this.counts[BEETLE]);
    for (let square = 0, found = 0; found < creatures.length; square++) {
      const cell = grid.cellOf(square);
      if (!grid.isFree(cell)) creatures[found++] = creatureAt(square, grid.hasAnt(cell) ? ANT : BEETLE);
    }
    return { rows: grid.rows, columns: grid.columns, creatures };
  }

  inspect(): Inspection {
    const { grid, beetles, turn } = this;
    const traitsOf = (cell: number): Record<string, number> =>
      grid.hasAnt(cell) ? {} : { turns_since_meal: beetles.turnsSinceMeal(cell, turn) };
    return {
      creatures: Array.from(this.snapshot().creatures, (one) => ({
        traits: traitsOf(grid.cellOf(squareOf(one))),
      })),
    };
  }

  private state(): Int32Array {
    const { grid } = this;
    this.squares ??= new Int32Array(grid.cells.length);
    const { squares } = this;
    squares.fill(STATE.EMPTY);
    for (let index = grid.ants.lineUp() - 1; index >= 0; index--) squares[grid.queue[index]] = STATE.ANT;
    for (let index = grid.beetles.lineUp() - 1; index >= 0; index--) {
      const cell = grid.queue[index];
      squares[cell] = STATE.FED_BEETLE + this.beetles.turnsSinceMeal(cell, this.turn);
    }
    return squares;
  }

  private count(): void {
    this.counts[ANT] = this.grid.ants.count;
    this.counts[BEETLE] = this.grid.beetles.count;
  }
}

export const typedEngine: SimulationEngine = antsEngine({
  name: 'typed',
  nanosecondsPerTurn: ({ setup, size }) => 200 + (hasCode(setup) ? 60 : 12) * size.rows * size.columns,
  Simulation: TypedSimulation,
});
