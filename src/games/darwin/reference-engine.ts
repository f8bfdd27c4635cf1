import {
  type Board,
  countCreatures,
  creatureAt,
  facingOf,
  rowAndColumnOf,
  type Size,
  speciesOf,
} from '../board.js';
import type { Setup, Simulation, Start } from '../game.js';
import { LastOneLeft } from '../last-one-left.js';
import { type SimulationEngine, simulationEngine } from '../simulation-engine.js';
import { FACINGS } from './course-format.js';
import { isAction, type Program } from './instructions.js';
import { programsOf } from './programs.js';
import { Darwin } from './reference/darwin.js';
import { Species } from './reference/species.js';

class ReferenceSimulation extends LastOneLeft implements Simulation {
  readonly counts: Int32Array;
  private readonly species: Species[];
  private readonly letters: string[];
  private world = new Darwin(1, 1);

  constructor(
    setup: Setup,
    private readonly size: Size,
  ) {
    super();
    this.species = programsOf(setup).map(speciesRunning);
    this.letters = setup.species.map(({ letter }) => letter);
    this.counts = new Int32Array(this.species.length);
  }

  start(start: Start): void {
    this.world = worldAt(start, this.letters, this.species);
    countCreatures(start.board, this.counts);
  }

  advance(): number {
    this.world.playTurn();
    countCreatures(this.snapshot(), this.counts);
    return 1;
  }

  snapshot(): Board {
    const creatures = this.world.drawEach((letter, { row, column }, facing) =>
      creatureAt(row * this.size.columns + column, this.letters.indexOf(letter), facing),
    );
    return { ...this.size, creatures: Int32Array.from(creatures) };
  }
}

export function worldAt(
  { board, coinSeed }: Start,
  letters: readonly string[],
  species: readonly Species[],
): Darwin {
  const world = new Darwin(board.rows, board.columns, coinSeed);
  for (const [index, letter] of letters.entries()) world.addSpecies(letter, species[index]);
  for (const creature of board.creatures) {
    const { row, column } = rowAndColumnOf(creature, board);
    world.addCreature(letters[speciesOf(creature)], row, column, FACINGS[facingOf(creature)]);
  }
  return world;
}

export function speciesRunning(program: Program): Species {
  const species = new Species();
  for (const { operation, target = 0 } of program) {
    if (isAction(operation)) species.addInstruction(operation);
    else species.addInstruction(operation, target);
  }
  return species;
}

export const referenceEngine: SimulationEngine = simulationEngine({
  name: 'reference',
  nanosecondsPerTurn: ({ size, creatures }) => 1000 + 8 * size.rows * size.columns + 250 * creatures,
  openSimulation: (setup, size) => new ReferenceSimulation(setup, size),
});
