import type { Frame } from '../games/game.js';
import { packFrames } from './film.js';

export interface FilmRoom {
  readonly bytes: number;
  /** Creatures, and squares of each layer, over its frames. */
  readonly values: number;
}

export const FILM_ROOM: FilmRoom = { bytes: 120_000, values: 1_000_000 };
const MOST_FRAMES = 501;

/** A game to make a film of. */
export interface Footage {
  readonly species: number;
  readonly lastTurn: number;
  readonly winningTurn?: number;
  /** Called with rising turns. */
  frameAt(turn: number): Frame;
}

/** A film's packed frames: the first, the winning and the last, and of the others as many as fit, evenly spaced. */
export function cutFilm({ species, lastTurn, winningTurn = 0, frameAt }: Footage, room = FILM_ROOM): string {
  const cut = new Cut([0, winningTurn, lastTurn]);
  for (let turn = 0; turn <= lastTurn; turn++) {
    if (!cut.wants(turn)) continue;
    cut.add(frameAt(turn));
    while (cut.isLongerThan(room) && cut.thin());
  }
  let packed = packFrames(cut.frames, species);
  while (packed.length > room.bytes && cut.thin()) packed = packFrames(cut.frames, species);
  return packed;
}

/** The frames that a film keeps: those of its key turns, and one every so many turns. */
class Cut {
  frames: Frame[] = [];
  private every = 1;
  private values = 0;

  constructor(private readonly keyTurns: readonly number[]) {}

  wants(turn: number): boolean {
    return turn % this.every === 0 || this.keyTurns.includes(turn);
  }

  add(frame: Frame): void {
    this.frames.push(frame);
    this.values += valuesOf(frame);
  }

  isLongerThan({ values }: FilmRoom): boolean {
    return this.frames.length > MOST_FRAMES || this.values > values;
  }

  /** Drops every second frame, and returns false if only key turns were left. */
  thin(): boolean {
    if (this.frames.every(({ turn }) => this.keyTurns.includes(turn))) return false;
    this.every *= 2;
    this.frames = this.frames.filter(({ turn }) => this.wants(turn));
    this.values = this.frames.reduce((sum, frame) => sum + valuesOf(frame), 0);
    return true;
  }
}

function valuesOf({ board, layers }: Frame): number {
  return board.creatures.length + (layers.length + (board.terrain ? 1 : 0)) * board.rows * board.columns;
}
