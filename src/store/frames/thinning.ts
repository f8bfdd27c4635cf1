import type { Frame, Win } from '../../games/game.js';
import { packFrames } from './packing.js';

/** `values` are creatures, and squares of each layer, over all its frames. */
export const GAME_LIMITS = { bytes: 120_000, values: 1_000_000 };
const MOST_FRAMES = 501;

/** A game whose frames are to be stored. */
export interface FrameSource {
  readonly species: number;
  readonly lastTurn: number;
  readonly win?: Win;
  frameAt(turn: number): Frame;
}

/** Packs the first frame, the winning and the last, and of the others as many as fit, evenly spaced. */
export function packThinned({ species, lastTurn, win, frameAt }: FrameSource, limits = GAME_LIMITS): string {
  const keyTurns = [0, win?.turn, lastTurn];
  let frames: Frame[] = [];
  let [every, values] = [1, 0];
  const isKept = (turn: number): boolean => turn % every === 0 || keyTurns.includes(turn);

  /** Drops every second frame, and returns false if only key turns were left. */
  function thin(): boolean {
    if (frames.every(({ turn }) => keyTurns.includes(turn))) return false;
    every *= 2;
    frames = frames.filter(({ turn }) => isKept(turn));
    values = frames.reduce((sum, frame) => sum + valuesIn(frame), 0);
    return true;
  }

  for (let turn = 0; turn <= lastTurn; turn++) {
    if (!isKept(turn)) continue;
    frames.push(frameAt(turn));
    values += valuesIn(frames[frames.length - 1]);
    while ((frames.length > MOST_FRAMES || values > limits.values) && thin());
  }
  let packed = packFrames(frames, species);
  while (packed.length > limits.bytes && thin()) packed = packFrames(frames, species);
  return packed;
}

function valuesIn({ board, layers }: Frame): number {
  return board.creatures.length + (layers.length + (board.terrain ? 1 : 0)) * board.rows * board.columns;
}
