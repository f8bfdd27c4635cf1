import { drawRows } from '../board.js';
import type { Frame, Setup } from '../game.js';
import { typedEngine } from './typed-engine.js';

/** The course's output, which has no frame for the start. */
export const ANTS_FRAMES = {
  viewer: typedEngine,
  firstFrame: 1,
  frameText({ turn, board }: Frame, { species }: Setup): string {
    const symbols = species.map(({ letter }) => letter);
    return `TURN ${turn}\n${drawRows(board, symbols, ' ').join('\n')}\n\n`;
  },
};
