import { type Board, countCreatures, creatureAt, rowAndColumnOf, type Size, speciesOf } from '../board.js';
import type { Looping, Simulation, Start } from '../game.js';
import { LastOneLeft } from '../last-one-left.js';
import type { SimulationEngine } from '../simulation-engine.js';
import { antsEngine } from './own-species.js';
import { ArmyOfAnts, type Kinds } from './reference/army-of-ants.js';
import { ANT, type AntsRules, BEETLE, rulePeriodOf } from './rules.js';

class ReferenceSimulation extends LastOneLeft implements Simulation {
  readonly counts = new Int32Array(2);
  readonly looping: Looping;
  private world = new ArmyOfAnts();

  constructor(
    private readonly rules: AntsRules,
    private readonly size: Size,
    private readonly kinds: Kinds,
  ) {
    super();
    this.looping = {
      counts: this.counts,
      rulePeriod: rulePeriodOf(rules),
      isPlayedOut: true,
      state: () => this.world.state(),
    };
  }

  start({ board }: Start): void {
    this.world = new ArmyOfAnts(board.rows, board.columns, this.rules, this.kinds);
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

export const referenceEngine: SimulationEngine = antsEngine({
  name: 'reference',
  nanosecondsPerTurn: ({ size: { rows, columns } }) => rows * columns * (500 + 10 * (rows + columns)),
  Simulation: ReferenceSimulation,
});
