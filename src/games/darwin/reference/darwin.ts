import { InputError } from '../../../input/input-error.js';
import type { Direction } from '../../board.js';
import { FACINGS, type Facing, writeFrame } from '../course-format.js';
import { GlibcRandom } from '../glibc-random.js';
import { Creature, type Observer, type Occupant, type Square } from './creature.js';
import type { Species } from './species.js';

/** The world: a grid of creatures that act in reading order. Rows and columns count from 0. */
export class Darwin {
  private readonly grid: Occupant[][];
  private readonly species = new Map<string, Species>();
  private readonly coins: GlibcRandom;
  private turn = 0;

  /** `seed` is `srand`'s argument. */
  constructor(rows: number, columns: number, seed = 0) {
    this.grid = Array.from({ length: rows }, () => new Array<Occupant>(columns).fill('empty'));
    this.coins = new GlibcRandom(seed);
  }

  addSpecies(letter: string, species: Species): this {
    species.check();
    this.species.set(letter, species);
    return this;
  }

  /** Replaces any creature that is already there. */
  addCreature(letter: string, row: number, column: number, facing: Facing): this {
    const species = this.species.get(letter);
    if (!species) throw new InputError(`no species has been added as ${letter}`);
    if (this.at({ row, column }) === 'wall') {
      throw new InputError(`row ${row}, column ${column} is off the board`);
    }
    if (!FACINGS.includes(facing)) throw new InputError(`${facing} is not n, e, s or w`);
    this.grid[row][column] = new Creature(letter, species, FACINGS.indexOf(facing) as Direction);
    return this;
  }

  /** From now on, the creature that is there tells `observer` what it does and who infects it. */
  follow(row: number, column: number, observer: Observer): this {
    const held = this.at({ row, column });
    if (!(held instanceof Creature))
      throw new InputError(`there is no creature at row ${row}, column ${column}`);
    held.reportTo(observer);
    return this;
  }

  playTurn(): void {
    this.turn++;
    for (const [creature, square] of this.inReadingOrder()) {
      const front = creature.squareAhead(square);
      if (!creature.act(square, this.at(front), this.coins)) continue;
      this.grid[square.row][square.column] = 'empty';
      this.grid[front.row][front.column] = creature;
    }
  }

  /** This turn's frame, as the course prints it. */
  draw(): string {
    const symbol = (held: Occupant): string =>
      held instanceof Creature ? held.draw((letter) => letter) : '.';
    return writeFrame(
      this.turn,
      this.grid.map((row) => row.map(symbol).join('')),
    );
  }

  /** Hands each creature's letter, square and facing, in reading order, to whoever draws it. */
  drawEach<Drawing>(pen: (letter: string, square: Square, facing: Direction) => Drawing): Drawing[] {
    return this.inReadingOrder().map(([creature, square]) =>
      creature.draw((letter, facing) => pen(letter, square, facing)),
    );
  }

  /** The list is made before a turn, so that each creature acts once. */
  private inReadingOrder(): [Creature, Square][] {
    const found: [Creature, Square][] = [];
    this.grid.forEach((squares, row) => {
      squares.forEach((held, column) => {
        if (held instanceof Creature) found.push([held, { row, column }]);
      });
    });
    return found;
  }

  private at({ row, column }: Square): Occupant {
    return this.grid[row]?.[column] ?? 'wall';
  }
}
