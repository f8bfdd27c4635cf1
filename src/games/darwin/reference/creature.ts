import { COLUMN_STEP, type Direction, ROW_STEP, turned } from '../../board.js';
import type { GlibcRandom } from '../glibc-random.js';
import type { Ahead } from '../instructions.js';
import type { Species } from './species.js';

export interface Square {
  readonly row: number;
  readonly column: number;
}

/** What a square holds: a creature, nothing, or the wall beyond the edge. */
export type Occupant = Creature | 'empty' | 'wall';

export class Creature {
  private line = 0;

  constructor(
    private letter: string,
    private species: Species,
    private facing: Direction,
  ) {}

  squareAhead({ row, column }: Square): Square {
    return { row: row + ROW_STEP[this.facing], column: column + COLUMN_STEP[this.facing] };
  }

  /** Plays its turn, and returns whether it hops forward. */
  act(front: Occupant, coins: GlibcRandom): boolean {
    const ahead = this.recognise(front);
    const { action, nextLine } = this.species.run(this.line, ahead, coins);
    this.line = nextLine;
    if (action === 'left') this.facing = turned(this.facing, -1);
    if (action === 'right') this.facing = turned(this.facing, 1);
    if (action === 'infect' && ahead === 'enemy' && front instanceof Creature) this.infect(front);
    return action === 'hop' && ahead === 'empty';
  }

  /** Hands its looks to whoever draws it. */
  draw<Drawing>(pen: (letter: string, facing: Direction) => Drawing): Drawing {
    return pen(this.letter, this.facing);
  }

  private recognise(front: Occupant): Ahead {
    if (!(front instanceof Creature)) return front;
    return front.letter === this.letter ? 'same' : 'enemy';
  }

  private infect(victim: Creature): void {
    victim.letter = this.letter;
    victim.species = this.species;
    victim.line = 0;
  }
}
