import { InputError } from '../../input/input-error.js';
import { listed } from '../../input/words.js';
import { TOO_LARGE } from '../../stats/measures.js';
import { type Board, creatureAt, type Size } from '../board.js';
import type { Person } from '../game.js';
import {
  type Frame,
  type Inspection,
  type OwnGame,
  type OwnMeasure,
  type Script,
  type Setup,
  type Simulation,
  type Start,
  type Supervisor,
  supervisorOf,
  type Until,
} from '../game.js';
import { fixedRecords, shown } from '../misuse.js';
import type { Recording } from '../recording.js';
import { Chance } from './chance.js';
import { type Definition, definitionOf } from './definition.js';
import { Grid } from './grid.js';
import type { Creature } from './group.js';
import { inspectionOf } from './inspection.js';
import { startLayers, terrainOf } from './layers.js';
import { Marks } from './marks.js';
import { Occupancy } from './occupancy.js';
import { checksumOf } from './players/checksum.js';
import { ChoiceLog } from './players/choice-log.js';
import { LookAhead, Unrepeatable } from './players/look-ahead.js';
import type { Player } from './players/player.js';
import { type Seating, Seats } from './players/seats.js';
import type { Shared } from './population.js';
import { Position } from './position.js';
import { type Chooser, Run } from './run.js';
import { SquareIndex } from './square-index.js';

const fixedRules = fixedRecords('a rule');

/** A user's game in play. */
export class OwnSimulation implements Simulation {
  readonly counts: Int32Array;
  private readonly supervisor: Supervisor;
  private readonly definition: Definition;
  private readonly shared: Shared;
  private readonly marks: Marks;
  private readonly log: ChoiceLog;
  private lookAhead: LookAhead | undefined;
  /** For a run that is played again, and must not disturb the first. */
  private spare: Shared | undefined;
  // Of the run in hand.
  private begun!: Start & { readonly chance: Chance };
  private position!: Position;
  private seats!: Seats;
  /** Where players think: a checksum of every turn so far. */
  private course = 0;

  constructor(
    private readonly game: OwnGame,
    private readonly setup: Setup,
    size: Size,
    isWatched = false,
  ) {
    this.supervisor = supervisorOf(setup);
    this.definition = definitionOf(game.code, this.supervisor);
    const { Creature, rules, maps } = this.definition;
    const grid = new Grid(size, setup.wraps === true);
    const species = speciesInOrder(this.definition, setup);
    this.shared = withOwnOccupancy({
      grid,
      species,
      Creature,
      maps,
      rules: fixedRules({ ...rules, ...setup.rules }),
    });
    this.counts = new Int32Array(species.length);
    this.marks = new Marks(maps.length, grid.squares);
    this.log = new ChoiceLog(
      (creature) => this.labelOf(creature) ?? creature.species,
      size.columns,
      isWatched,
    );
  }

  get winner(): number {
    return this.position.winner;
  }

  get picks(): readonly number[] | undefined {
    return this.seats.picks;
  }

  isOver(until: Until): boolean {
    return this.position.isOver(until);
  }

  start(start: Start): void {
    const { board, random, streamOf, players, script } = start;
    if (!random) throw new Error("a user's game cannot start without the run's chance");
    this.begun = { board, coinSeed: 0, streamOf, players, script, chance: new Chance(random) };
    this.seats = this.seat(this.shared, { script, onChoice: this.log.note }, this.counts);
    this.position = this.seats.position;
    this.position.run.marks = this.marks;
    this.marks.clear();
    this.course = 0;
    this.playTurn();
  }

  advance(): number {
    this.position.run.turn++;
    this.playTurn();
    return 1;
  }

  finish(recording: Recording, slot: number): void {
    const { supervisor, position, seats } = this;
    const { run, world } = position;
    if (seats.isThinking && this.courseWhenReplayed({ picks: seats.picks ?? [] }) !== this.course)
      this.refuse();
    supervisor.random = position.draw;
    for (const measure of this.game.description.measures) {
      supervisor.enter(`the measure ${measure.name}`, run.turn);
      recording.measure(
        slot,
        measure.name,
        checkedValue(this.definition.measures[measure.name](world), measure.kind),
      );
    }
    supervisor.enter('the check', run.turn);
    run.check();
    run.population.close();
    this.log.endRun(recording.choices, position.winner);
    if (seats.picks) recording.notePicks(slot, seats.picks);
  }

  seriesValues(): Float64Array {
    return this.seriesIn(this.position);
  }

  forEachMark(visit: (map: number, square: number, count: number) => void): void {
    this.marks.forEach(visit);
  }

  snapshot(): Board {
    const { grid, layers } = this.position.run;
    const { terrain } = this.definition;
    const creatures = Int32Array.from(this.inReadingOrder(), ({ packed }) => packed);
    const board = { rows: grid.rows, columns: grid.columns, creatures };
    return terrain.length === 0 ? board : { ...board, terrain: terrainOf(layers, terrain, grid.squares) };
  }

  details(): Omit<Frame, 'turn' | 'board'> {
    return {
      layers: this.game.description.layers.map((name) => this.valuesOnSquares(name)),
      labels:
        this.definition.label && this.inReadingOrder().map(({ creature }) => this.labelOf(creature) ?? ''),
      choices: this.log.made.length > 0 ? this.log.made : undefined,
    };
  }

  inspect(): Inspection {
    return inspectionOf(
      this.position,
      this.inReadingOrder().map(({ creature }) => creature),
    );
  }

  private valuesOnSquares(name: string): Float64Array {
    const { layers, grid, turn } = this.position.run;
    const shade = this.definition.shading[name];
    if (!shade) return Float64Array.from(layers[name]);
    this.supervisor.enter(`the shading ${name}`, turn);
    return this.position.look('by a shading', (world) =>
      new Float64Array(grid.squares).map((_, square) => {
        const value = shade(world, square);
        if (typeof value === 'boolean' || (typeof value === 'number' && !Number.isNaN(value)))
          return Number(value);
        throw new Error(`it gave ${shown(value)}; it must give a number or a boolean`);
      }),
    );
  }

  private inReadingOrder(): { creature: Creature; packed: number }[] {
    return this.position.run.population.groups
      .flatMap(({ members }, species) =>
        members.map((creature) => ({ creature, packed: creatureAt(creature.square, species) })),
      )
      .sort((a, b) => a.packed - b.packed || a.creature._birth - b.creature._birth);
  }

  /** The run in hand at its start, with its players. */
  private seat(
    shared: Shared,
    parts: Pick<Seating, 'script' | 'onChoice' | 'checksChanges'>,
    counts?: Int32Array,
  ): Seats {
    const { setup, supervisor, definition } = this;
    const { board, chance, streamOf, players } = this.begun;
    const { script, onChoice, checksChanges } = parts;
    const horizon = definition.lookAhead;
    const seats = new Seats({
      setup: players ? { ...setup, species: players } : setup,
      supervisor,
      streamOf,
      horizon,
      lookAhead: this.openLookAhead,
      person: this.person,
      script,
      onChoice,
      checksChanges,
    });
    seats.position = this.open(shared, chance.clone(), seats, counts).place(board);
    supervisor.random = seats.position.draw;
    return seats;
  }

  private open(shared: Shared, chance: Chance, chooser: Chooser, counts?: Int32Array): Position {
    const { layers, terrain } = this.definition;
    const run = new Run(shared, startLayers(layers, terrain, this.begun.board), chance, chooser);
    return new Position(this.definition, run, counts);
  }

  private readonly openLookAhead = (): LookAhead => {
    const open = (chooser: Chooser): Position =>
      this.open(withOwnOccupancy(this.shared), new Chance(), chooser);
    this.lookAhead ??= new LookAhead(this.definition, this.supervisor, open);
    return this.lookAhead;
  };

  private readonly person: Player = {
    choose: ({ name, options }) => {
      // Those made together with this one are not among the turn's picks yet, and must stay hidden.
      const choices = this.log.made.slice(0, this.lookAhead?.picks.length);
      const frame = { turn: this.position.run.turn, board: this.snapshot(), ...this.details(), choices };
      const person = this.setup.person as Person;
      return person.choose({
        name,
        options: options.map((option) => this.log.describe(option)),
        frame: person.inspects ? { ...frame, inspection: this.inspect() } : frame,
      });
    },
  };

  private playTurn(): void {
    if (this.log.made.length > 0) this.log.made = [];
    try {
      this.playTurnOf(this.seats);
    } catch (error) {
      if (error instanceof Unrepeatable) this.refuse();
      throw error;
    }
    if (this.seats.isThinking) this.course = this.withTurn(this.course, this.position);
  }

  private playTurnOf(seats: Seats): void {
    this.supervisor.enter(seats.position.run.turn);
    seats.beginTurn();
    seats.position.playTurn();
    seats.endTurn();
  }

  private withTurn(course: number, position: Position): number {
    // What a series logs belongs to the call that records it.
    this.supervisor.isQuiet = true;
    const series = this.seriesIn(position);
    this.supervisor.isQuiet = false;
    return checksumOf(position, [course, series]);
  }

  /** Plays the run again as far as it has come, with no search. Undefined if the game then asks for other choices. */
  private courseWhenReplayed(script: Script, checksChanges = false): number | undefined {
    const { supervisor } = this;
    this.spare ??= withOwnOccupancy(this.shared);
    const seats = this.seat(this.spare, { script, checksChanges });
    const { run } = seats.position;
    let course = 0;
    try {
      for (; run.turn <= this.position.run.turn; run.turn++) {
        supervisor.isQuiet = true;
        this.playTurnOf(seats);
        course = this.withTurn(course, seats.position);
      }
      return course;
    } catch (error) {
      if (checksChanges && !(error instanceof Unrepeatable)) throw error;
      return undefined;
    } finally {
      supervisor.isQuiet = false;
    }
  }

  /** For a run that did not repeat. A user's player that changes the world is the one cause that can be told for sure. */
  private refuse(): never {
    const { setup, seats, game } = this;
    if (setup.species.some(({ code }) => code))
      this.courseWhenReplayed({ picks: seats.picks ?? [], asksModules: true }, true);
    throw new InputError(
      'the game came out differently when it was played again with the same choices, so players cannot look ahead in it',
      {
        file: game.code.file,
        hint:
          "The likely cause is a variable outside the functions, which playouts change too: keep a run's data in what `setup` returns, " +
          'in its creatures or in its layers. Another is an object in the state that is compared with one outside it: compare their names, or Object.freeze it.',
      },
    );
  }

  private seriesIn(position: Position): Float64Array {
    const { series } = this.definition;
    const values = new Float64Array(series.length);
    if (series.length === 0) return values;
    position.look('by a series', (world) => {
      for (const [index, { stage, valueIn }] of series.entries()) {
        this.supervisor.enter(stage, position.run.turn);
        values[index] = Number(checkedValue(valueIn(world), 'mean') ?? Number.NaN);
      }
    });
    return values;
  }

  private labelOf(creature: Creature): string | undefined {
    const { label } = this.definition;
    if (!label) return undefined;
    const text = this.position.look('by label', (world) => label(creature, world));
    if (typeof text === 'string' || typeof text === 'number') return String(text) || undefined;
    throw new Error(`label gave ${shown(text)}; it must give a text`);
  }
}

/** Runs that exist at the same time each need their own. */
function withOwnOccupancy(shared: Omit<Shared, 'occupancies' | 'index'>): Shared {
  const { squares } = shared.grid;
  return {
    ...shared,
    occupancies: shared.species.map(() => new Occupancy<Creature>(squares)),
    index: new SquareIndex<Creature>(squares),
  };
}

/** The definition's own strings, which the game's literals match without their letters being compared. */
function speciesInOrder({ species }: Definition, setup: Setup): string[] {
  const names = setup.species.flatMap(({ name }) => species.filter((own) => own === name));
  if (names.length === species.length && names.length === setup.species.length) return names;
  throw new Error(`the game must be played with its own species: ${listed(species, 'and')}`);
}

function checkedValue(value: unknown, kind: OwnMeasure['kind']): number | boolean | null {
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value !== 'number' || !Number.isFinite(value)) {
    throw new Error(`it gave ${shown(value)}; it must give a finite number, a boolean, or null for unknown`);
  }
  if (Math.abs(value) >= TOO_LARGE) {
    throw new Error(`it gave ${value}, which is too large to sum; give null for unknown`);
  }
  if (kind === 'rate')
    throw new Error(`it gave ${value}, and true or false in other runs; it must keep to one kind`);
  return value === 0 ? 0 : value;
}
