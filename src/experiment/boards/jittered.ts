import {
  type Board,
  COLUMN_STEP,
  creatureAt,
  facingOf,
  ROW_STEP,
  speciesOf,
  squareOf,
} from '../../games/board.js';
import { type BoardSource, below } from './source.js';

const NOWHERE = -1;

/** Moves a creature one square, `moves` times, before each run. */
export function jittered(source: BoardSource, moves: number, wraps: boolean): BoardSource {
  return {
    ...source,
    hasChance: true,
    fingerprint: () => [...source.fingerprint(), 'jitter', moves, wraps],
    open() {
      const deal = source.open();
      return (run, random) => {
        const movable = new MovableBoard(deal(run, random), wraps);
        for (let left = moves; left > 0 && movable.hasMove(); ) {
          if (movable.tryMove(below(movable.candidates, random))) left--;
        }
        return movable.board;
      };
    },
  };
}

/** A copy of a board, on which creatures can step. A candidate move is 4 × a creature's index + a direction. */
class MovableBoard {
  readonly board: Board;
  readonly candidates: number;
  private readonly isTaken: Uint8Array;
  /** A move can be taken back, unless it was off a terrain. So after any other, there is no need to look for one. */
  private isMoveKnown = false;

  constructor(
    start: Board,
    private readonly wraps: boolean,
  ) {
    this.board = { ...start, creatures: start.creatures.slice() };
    this.candidates = 4 * start.creatures.length;
    this.isTaken = start.terrain?.slice() ?? new Uint8Array(start.rows * start.columns);
    for (const creature of start.creatures) this.isTaken[squareOf(creature)] = 1;
  }

  hasMove(): boolean {
    for (let move = 0; !this.isMoveKnown && move < this.candidates; move++) {
      this.isMoveKnown = this.targetOf(move) !== NOWHERE;
    }
    return this.isMoveKnown;
  }

  /** Makes the move if it leads to an empty square without terrain, and says whether it did. */
  tryMove(move: number): boolean {
    const target = this.targetOf(move);
    if (target === NOWHERE) return false;
    const { creatures, terrain } = this.board;
    const creature = creatures[move >> 2];
    const ground = terrain?.[squareOf(creature)] ?? 0;
    this.isTaken[squareOf(creature)] = ground;
    this.isMoveKnown = ground === 0;
    this.isTaken[target] = 1;
    creatures[move >> 2] = creatureAt(target, speciesOf(creature), facingOf(creature));
    return true;
  }

  private targetOf(move: number): number {
    const { rows, columns, creatures } = this.board;
    const square = squareOf(creatures[move >> 2]);
    const row = Math.floor(square / columns) + ROW_STEP[move & 3];
    const column = (square % columns) + COLUMN_STEP[move & 3];
    if (!this.wraps && (row < 0 || row === rows || column < 0 || column === columns)) return NOWHERE;
    // On a wrapped board two squares wide, both ways lead to one neighbour, which must not count twice.
    if ((rows === 2 && (row < 0 || row === 2)) || (columns === 2 && (column < 0 || column === 2)))
      return NOWHERE;
    const target = ((row + rows) % rows) * columns + ((column + columns) % columns);
    return this.isTaken[target] ? NOWHERE : target;
  }
}
