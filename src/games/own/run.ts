import type { Random } from '../game.js';
import { Chance } from './chance.js';
import type { Grid } from './grid.js';
import type { Layers } from './layers.js';
import { type Habitat, Population } from './population.js';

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

  constructor(habitat: Habitat, rules: object, layers: Layers, seeds: Random) {
    this.grid = habitat.grid;
    this.population = new Population(habitat);
    this.chance = new Chance(seeds);
    this.rules = rules;
    this.layers = layers;
  }
}
