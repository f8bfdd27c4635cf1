import { Chance } from '../chance.js';
import type { Creature } from '../group.js';
import type { Position } from '../position.js';
import { StateCopy } from './state-copy.js';

/** A position as a turn began. It is taken anew for each turn, into the same memory. */
export class Snapshot {
  /** By species, and then by slot. */
  private readonly creatures: Creature[][] = [];
  private readonly layers: number[][] = [];
  private readonly chance = new Chance();
  /** An error matters only once a player needs the copy. */
  private state: StateCopy | Error | undefined;
  private births = 0;
  private turn = 0;
  private winner = 0;

  take(from: Position): void {
    const { population, layers, chance, turn } = from.run;
    for (const [species, { members }] of population.groups.entries()) {
      this.creatures[species] ??= [];
      population.copyAll(members, this.creatures[species]);
    }
    for (const [layer, values] of Object.values(layers).entries()) {
      this.layers[layer] ??= [];
      copyNumbers(values, this.layers[layer]);
    }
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

  /** `layers` are those of the position, as a list. */
  restore(into: Position, layers: readonly number[][]): void {
    const { run } = into;
    const { state } = this;
    if (!(state instanceof StateCopy)) throw new Error(state?.message);
    run.population.restore(this.creatures, this.births);
    for (let layer = 0; layer < layers.length; layer++) copyNumbers(this.layers[layer], layers[layer]);
    run.chance.copy(this.chance);
    run.turn = this.turn;
    run.isEnded = false;
    into.winner = this.winner;
    into.world.state = state.restore(into);
  }
}

function copyNumbers(from: readonly number[], to: number[]): void {
  for (let index = 0; index < from.length; index++) to[index] = from[index];
}
