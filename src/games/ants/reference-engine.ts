import { type Board, countCreatures, creatureAt, rowAndColumnOf, type Size, speciesOf } from '../board.js';
import type { Setup, Simulation, Start } from '../game.js';
import { type SimulationEngine, simulationEngine } from '../simulation-engine.js';
import { ArmyOfAnts } from './reference/army-of-ants.js';
import { ANT, BEETLE } from './rules.js';

class ReferenceSimulation implements Simulation {
  readonly counts = new Int32Array(2);
  private world = new ArmyOfAnts();

  constructor(
    private readonly setup: Setup,
    private readonly size: Size,
  ) {}

  start({ board }: Start): void {
    this.world = new ArmyOfAnts(board.rows, board.columns, this.setup.rules);
    for (const creature of board.creatures) {
      const { row, column } = rowAndColumnOf(creature, board);
      if (speciesOf(creature) === ANT) this.world.addAnt(row, column);
      else this.world.addBeetle(row, column);
    }
    countCreatures(board, this.counts);
  }

  advance(): number {
    this.world.playTurn();
    countCreatures(this.snapshot(), this.counts);
    return 1;
  }

  snapshot(): Board {
    const squares = this.world.draw('a', 'B').replaceAll('\n', '');
    const creatures = Int32Array.from(squares.matchAll(/[aB]/g), (found) =>
      creatureAt(found.index, found[0] === 'a' ? ANT : BEETLE),
    );
    return { ...this.size, creatures };
  }
}

export const referenceEngine: SimulationEngine = simulationEngine({
  name: 'reference',
  nanosecondsPerTurn: ({ size: { rows, columns } }) => rows * columns * (500 + 10 * (rows + columns)),
  openSimulation: (setup, size) => new ReferenceSimulation(setup, size),
});
