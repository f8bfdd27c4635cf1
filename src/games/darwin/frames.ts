import { drawRows } from '../board.js';
import type { Frame, Setup, SpeciesEntry } from '../game.js';
import { frameTexts } from '../playthrough.js';
import type { DarwinCase } from './case-file.js';
import { writeFrame } from './course-format.js';
import { typedEngine } from './typed-engine.js';

/** The course's output. */
export const DARWIN_FRAMES = {
  viewer: typedEngine,
  firstFrame: 0,
  frameText({ turn, board }: Frame, { species }: Setup): string {
    const letters = species.map(({ letter }) => letter);
    const heading = turn === 0 ? `*** Darwin ${board.rows}x${board.columns} ***` : '';
    return `${heading}\n${writeFrame(turn, drawRows(board, letters, '.'))}`;
  },
};

export function* darwinFrames(
  cases: readonly DarwinCase[],
  species: readonly SpeciesEntry[],
  coinSeed: number,
): Generator<string> {
  for (const [index, { board, turns, printEvery }] of cases.entries()) {
    if (index > 0) yield '\n';
    yield* frameTexts(DARWIN_FRAMES, { setup: { species, rules: {} }, board, coinSeed, turns }, printEvery);
  }
}
