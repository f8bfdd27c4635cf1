import { COLUMN_STEP, type Direction, ROW_STEP, turned } from '../../board.js';
import type { GlibcRandom } from '../glibc-random.js';
import type { Action, Ahead } from '../instructions.js';
import type { Species } from './species.js';

export interface Square {
  readonly row: number;
  readonly column: number;
}

/** What a square holds: a creature, nothing, or the wall beyond the edge. */
export type Occupant = Creature | 'empty' | 'wall';

/** One turn of a creature, which began it on `square`. */
export interface TurnReport {
  readonly square: Square;
  readonly facing: Direction;
  readonly ahead: Ahead;
  /** Of the creature ahead, if there is one. */
  readonly letterAhead?: string;
  readonly lines: readonly number[];
  readonly action: Action;
}

/** Is told what becomes of one creature. */
export interface Observer {
  acted(turn: TurnReport): void;
  infected(letter: string, from: Square): void;
}

export class Creature {
  private line = 0;
  private observer?: Observer;

  constructor(
    private letter: string,
    private species: Species,
    private facing: Direction,
  ) {}

  squareAhead({ row, column }: Square): Square {
    return { row: row + ROW_STEP[this.facing], column: column + COLUMN_STEP[this.facing] };
  }

  reportTo(observer: Observer): void {
    this.observer = observer;
  }

  /** Plays its turn, and returns whether it hops forward. */
  act(square: Square, front: Occupant, coins: GlibcRandom): boolean {
    const ahead = this.recognise(front);
    const lines = this.observer && [];
    const { action, nextLine } = this.species.run(this.line, ahead, coins, lines);
    if (lines) {
      const letterAhead = front instanceof Creature ? front.letter : undefined;
      this.observer?.acted({ square, facing: this.facing, ahead, letterAhead, lines, action });
    }
    this.line = nextLine;
    if (action === 'left') this.facing = turned(this.facing, -1);
    if (action === 'right') this.facing = turned(this.facing, 1);
    if (action === 'infect' && ahead === 'enemy' && front instanceof Creature) this.infect(front, square);
    return action === 'hop' && ahead === 'empty';
  }

  /** Hands its letter and facing to whoever draws it. */
  draw<Drawing>(pen: (letter: string, facing: Direction) => Drawing): Drawing {
    return pen(this.letter, this.facing);
  }

  private recognise(front: Occupant): Ahead {
    if (!(front instanceof Creature)) return front;
    return front.letter === this.letter ? 'same' : 'enemy';
  }

  private infect(victim: Creature, from: Square): void {
    victim.letter = this.letter;
    victim.species = this.species;
    victim.line = 0;
    victim.observer?.infected(this.letter, from);
  }
}
