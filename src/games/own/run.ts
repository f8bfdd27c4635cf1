import type { Random } from '../game.js';
import { Chance } from './chance.js';
import type { Grid } from './grid.js';
import { checkLayers, type Layers } from './layers.js';
import { Population, type Shared } from './population.js';

/** The state of one run. */
export class Run {
  declare readonly grid: Grid;
  declare readonly population: Population;
  declare readonly chance: Chance;
  declare readonly rules: object;
  declare readonly layers: Layers;
  turn = 0;
  /** Whether the game has called `end`. */
  isEnded = false;

  constructor(shared: Shared, rules: object, layers: Layers, seeds: Random) {
    this.grid = shared.grid;
    this.population = new Population(shared);
    this.chance = new Chance(seeds);
    this.rules = rules;
    this.layers = layers;
  }

  /** Throws for the misuse that would cost too much to catch as it happens. */
  check(): void {
    const { grid, layers, population } = this;
    checkLayers(layers, grid.squares);
    grid.beside.checkUnchanged();
    grid.around.checkUnchanged();
    for (const { members } of population.groups) for (const member of members) member._checkTraits();
  }
}
