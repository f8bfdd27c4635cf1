import { listed } from '../../input/words.js';
import { TOO_LARGE } from '../../stats/measures.js';
import { NOBODY } from '../../stats/outcomes.js';
import { type Board, creatureAt, type Size, speciesOf, squareOf } from '../board.js';
import type { Until } from '../game.js';
import {
  type OwnGame,
  type OwnMeasure,
  type Setup,
  type Simulation,
  type Start,
  type Supervisor,
  supervisorOf,
} from '../game.js';
import { isAtMostOneLeft, lastOneLeft } from '../last-one-left.js';
import { fixedRecords, shown, unknownName } from '../misuse.js';
import type { Recording } from '../recording.js';
import { type Definition, definitionOf } from './definition.js';
import { Grid } from './grid.js';
import type { Creature } from './group.js';
import { startLayers, terrainOf } from './layers.js';
import { Occupancy } from './occupancy.js';
import type { Shared } from './population.js';
import { Run } from './run.js';
import { CheckedWorld } from './world.js';

const fixedRules = fixedRecords('a rule');

/** A user's game in play.  */
export class OwnSimulation implements Simulation {
  readonly counts: Int32Array;
  private readonly supervisor: Supervisor;
  /** The species that has won this run, or NOBODY. */
  winner = NOBODY;
  private readonly definition: Definition;
  private readonly shared: Shared;
  private readonly rules: object;
  private run!: Run;
  private world!: CheckedWorld;
  private readonly draw = (): number => this.run.chance.fraction();

  constructor(
    private readonly game: OwnGame,
    setup: Setup,
    size: Size,
  ) {
    this.supervisor = supervisorOf(setup);
    this.definition = definitionOf(game.code, this.supervisor);
    const grid = new Grid(size, setup.wraps === true);
    const species = speciesInOrder(this.definition, setup).map((name) => ({
      name,
      occupancy: new Occupancy<Creature>(grid.squares),
    }));
    this.shared = { grid, species, Creature: this.definition.Creature };
    this.rules = fixedRules({ ...this.definition.rules, ...setup.rules });
    this.counts = new Int32Array(species.length);
  }

  isOver(until: Until): boolean {
    const isDecided = this.winner !== NOBODY || (this.lastLeftWins && isAtMostOneLeft(this.counts));
    return this.run.isEnded || (until === 'decided' && isDecided);
  }

  snapshot(): Board {
    const { grid, population, layers } = this.run;
    const { terrain } = this.definition;
    const creatures = Int32Array.from(
      population.groups.flatMap(({ members }, species) =>
        members.map(({ square }) => creatureAt(square, species)),
      ),
    );
    const board = { rows: grid.rows, columns: grid.columns, creatures: creatures.sort() };
    return terrain.length === 0 ? board : { ...board, terrain: terrainOf(layers, terrain, grid.squares) };
  }

  layers(): Float64Array[] {
    return this.game.description.layers.map((name) => Float64Array.from(this.run.layers[name]));
  }

  start({ board, random }: Start): void {
    if (!random) throw new Error("a user's game cannot start without the run's chance");
    const { definition } = this;
    this.run = new Run(
      this.shared,
      this.rules,
      startLayers(definition.layers, definition.terrain, board),
      random,
    );
    this.world = new CheckedWorld(this.run);
    this.supervisor.random = this.draw;
    this.winner = NOBODY;
    this.startTurn();
    const { population } = this.run;
    for (const creature of board.creatures) {
      population.add(population.groups[speciesOf(creature)], squareOf(creature));
    }
    const state = definition.setup?.(this.world);
    if (state !== undefined) this.world.state = state;
    this.endTurn();
  }

  advance(): number {
    this.run.turn++;
    this.startTurn();
    this.definition.playTurn(this.world);
    this.endTurn();
    return 1;
  }

  finish(recording: Recording, slot: number): void {
    const { supervisor, run } = this;
    for (const measure of this.game.description.measures) {
      supervisor.enter(`the measure ${measure.name}, after turn ${run.turn}`);
      recording.measure(
        slot,
        measure.name,
        checkedValue(this.definition.measures[measure.name](this.world), measure),
      );
    }
    supervisor.enter(`the check after turn ${run.turn}`);
    run.check();
    for (const group of run.population.groups) group.close();
  }

  private get lastLeftWins(): boolean {
    return this.definition.winner === undefined && this.counts.length > 1;
  }

  private startTurn(): void {
    this.supervisor.enter(this.run.turn);
    for (const group of this.run.population.groups) group.unlock();
  }

  private endTurn(): void {
    const { groups } = this.run.population;
    for (let species = 0; species < groups.length; species++) {
      this.counts[species] = groups[species].members.length;
      groups[species].lock('cannot be added or changed by winner or a measure');
    }
    if (this.winner === NOBODY) this.winner = this.lastLeftWins ? lastOneLeft(this.counts) : this.askWinner();
  }

  private askWinner(): number {
    const name = this.definition.winner?.(this.world);
    if (name === undefined || name === null) return NOBODY;
    const species = this.shared.species.map((entry) => entry.name);
    const winner = species.indexOf(name as string);
    if (winner < 0) throw new Error(`the winner ${unknownName(name, 'a species', species)}`);
    return winner;
  }
}

/** The definition's own strings, which the game's literals match without their letters being compared. */
function speciesInOrder({ species }: Definition, setup: Setup): string[] {
  const names = setup.species.flatMap(({ name }) => species.filter((own) => own === name));
  if (names.length === species.length && names.length === setup.species.length) return names;
  throw new Error(`the game must be played with its own species: ${listed(species, 'and')}`);
}

function checkedValue(value: unknown, { kind }: OwnMeasure): number | boolean | null {
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value !== 'number' || !Number.isFinite(value)) {
    throw new Error(
      `it gave ${shown(value)}; a measure must give a finite number, a boolean, or null for unknown`,
    );
  }
  if (Math.abs(value) >= TOO_LARGE) {
    throw new Error(`it gave ${value}, which is too large to sum; give null for unknown`);
  }
  if (kind === 'rate')
    throw new Error(`it gave ${value}, and true or false in other runs; it must keep to one kind`);
  return value === 0 ? 0 : value;
}
