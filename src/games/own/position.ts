import { NOBODY } from '../../stats/outcomes.js';
import { type Board, speciesOf, squareOf } from '../board.js';
import type { Until } from '../game.js';
import { isAtMostOneLeft, lastOneLeft } from '../last-one-left.js';
import { unknownName } from '../misuse.js';
import type { Definition } from './definition.js';
import type { Run } from './run.js';
import { CheckedWorld } from './world.js';

/** A run as it stands, and the game's functions that move it on. The real run and a player's playouts each have one. */
export class Position {
  declare readonly run: Run;
  declare readonly world: CheckedWorld;
  declare readonly counts: Int32Array;
  declare private readonly definition: Definition;
  /** The species that has won, or NOBODY. The first answer stands. */
  winner = NOBODY;
  /** For `Math.random`. */
  readonly draw = (): number => this.run.chance.fraction();

  constructor(
    definition: Definition,
    run: Run,
    counts: Int32Array = new Int32Array(run.population.groups.length),
  ) {
    this.definition = definition;
    this.run = run;
    this.world = new CheckedWorld(run);
    this.counts = counts;
  }

  place({ creatures }: Board): this {
    const { population } = this.run;
    this.run.unlock();
    for (const creature of creatures)
      population.add(population.groups[speciesOf(creature)], squareOf(creature));
    return this;
  }

  /** Plays `run.turn`, which is the setup if it is 0. `afterSetup` is called before a winner is asked for. */
  playTurn(afterSetup?: () => void): void {
    const { run, world, definition, counts } = this;
    run.unlock();
    if (run.turn > 0) definition.playTurn(world);
    else {
      const state = definition.setup?.(world);
      if (state !== undefined) world.state = state;
      afterSetup?.();
    }
    run.lock('by winner or a measure');
    const { groups } = run.population;
    for (let species = 0; species < groups.length; species++)
      counts[species] = groups[species].members.length;
    if (this.winner === NOBODY) this.winner = this.findWinner();
  }

  isOver(until: Until): boolean {
    return (
      this.run.isEnded ||
      (until === 'decided' && (this.winner !== NOBODY || (!this.definition.winner && this.hasDiedOut)))
    );
  }

  /** By the default rule nobody is left to win, or in a game of one species, to watch. */
  private get hasDiedOut(): boolean {
    const { counts } = this;
    if (counts.length === 0) return false;
    if (counts.length === 1) return counts[0] === 0 && this.run.population.births > 0;
    return isAtMostOneLeft(counts) && lastOneLeft(counts) === NOBODY;
  }

  /** Calls code that may only look. Whatever chance it draws is drawn again by the run. */
  look<Result>(who: string, action: (world: CheckedWorld) => Result): Result {
    const { run } = this;
    const { lockedBy, isOnlyLooking } = run;
    const saved = run.chance.clone();
    run.lock(who);
    run.isOnlyLooking = true;
    const result = action(this.world);
    run.chance.copy(saved);
    run.isOnlyLooking = isOnlyLooking;
    if (lockedBy === undefined) run.unlock();
    else run.lock(lockedBy);
    return result;
  }

  private findWinner(): number {
    const { winner } = this.definition;
    if (!winner) return this.counts.length > 1 ? lastOneLeft(this.counts) : NOBODY;
    const name = winner(this.world);
    if (name === undefined || name === null) return NOBODY;
    const { groups } = this.run.population;
    for (let species = 0; species < groups.length; species++)
      if (groups[species].species === name) return species;
    throw new Error(
      `the winner ${unknownName(
        name,
        'a species',
        groups.map(({ species }) => species),
      )}`,
    );
  }
}
