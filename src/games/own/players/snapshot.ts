import { Chance } from '../chance.js';
import type { Creature } from '../group.js';
import type { Position } from '../position.js';
import { LayerCopies } from './layer-copies.js';
import { StateCopy } from './state-copy.js';

/** A position as a turn began. It is taken anew for each turn, into the same memory. */
export class Snapshot {
  /** By species, and then by slot. */
  private readonly creatures: Creature[][] = [];
  private readonly layers: LayerCopies;
  private readonly chance = new Chance();
  /** An error matters only once a player needs the copy. */
  private state: StateCopy | Error | undefined;
  private births = 0;
  private turn = 0;
  private winner = 0;

  /** `copy` is where it is restored. */
  constructor(private readonly copy: Position) {
    this.layers = new LayerCopies(copy.run);
  }

  take(from: Position): void {
    const { population, chance, turn } = from.run;
    for (const [species, { members }] of population.groups.entries()) {
      this.creatures[species] ??= [];
      population.copyAll(members, this.creatures[species]);
    }
    this.layers.save(from.run);
    this.chance.copy(chance);
    this.births = population.births;
    this.turn = turn;
    this.winner = from.winner;
    try {
      this.state = new StateCopy(from);
    } catch (error) {
      this.state = error as Error;
    }
  }

  restore(): void {
    const { state, copy } = this;
    const { run } = copy;
    if (!(state instanceof StateCopy)) throw new Error(state?.message);
    run.population.restore(this.creatures, this.births);
    this.layers.restore();
    run.chance.copy(this.chance);
    run.turn = this.turn;
    run.isEnded = false;
    copy.winner = this.winner;
    copy.world.state = state.restore(copy);
  }
}
