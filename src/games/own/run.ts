import type { Chance } from './chance.js';
import type { Grid } from './grid.js';
import { checkLayers, type Layers } from './layers.js';
import type { Marks } from './marks.js';
import { Population, type Shared } from './population.js';

/** Answers `world.choose` with an index. A side is a species' index, and there are at least two options. */
export interface Chooser {
  choose(side: number, options: readonly unknown[], name: string | undefined): number;
  /** No side may see another's answer. */
  chooseTogether(
    sides: readonly number[],
    options: readonly (readonly unknown[])[],
    name: string | undefined,
  ): number[];
}

/** The state of one run, but for `world.state`. */
export class Run {
  declare readonly grid: Grid;
  declare readonly population: Population;
  declare readonly chance: Chance;
  declare readonly rules: object;
  declare readonly layers: Layers;
  /** What the game is given. In a playout they may be wrapped, to log its writes. */
  declare givenLayers: Layers;
  declare readonly maps: readonly string[];
  declare readonly chooser: Chooser;
  /** Without it, as in a playout, marks are dropped. */
  marks: Marks | undefined = undefined;
  turn = 0;
  /** Whether the game has called `end`. */
  isEnded = false;
  /** While creatures cannot be changed, nor choices asked for: whose code is running, as in "by a player". */
  lockedBy: string | undefined = undefined;
  /** Then it cannot mark a map or end the run either. */
  isOnlyLooking = false;

  constructor(shared: Shared, layers: Layers, chance: Chance, chooser: Chooser) {
    this.grid = shared.grid;
    this.population = new Population(shared);
    this.chance = chance;
    this.rules = shared.rules;
    this.layers = layers;
    this.givenLayers = layers;
    this.maps = shared.maps;
    this.chooser = chooser;
  }

  lock(who: string): void {
    const { groups } = this.population;
    this.lockedBy = who;
    for (let species = 0; species < groups.length; species++) groups[species].lock(who);
  }

  unlock(): void {
    const { groups } = this.population;
    this.lockedBy = undefined;
    for (let species = 0; species < groups.length; species++) groups[species].unlock();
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
