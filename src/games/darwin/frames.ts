import { drawRows } from '../board.js';
import type { SpeciesEntry } from '../game.js';
import { playTurns } from '../table-engine.js';
import type { DarwinCase } from './case-file.js';
import { writeFrame } from './course-format.js';
import { typedEngine } from './typed-engine.js';

/** The course program's output, one frame at a time. */
export function* darwinFrames(
  cases: readonly DarwinCase[],
  species: readonly SpeciesEntry[],
  coinSeed: number,
): Generator<string> {
  const letters = species.map(({ letter }) => letter);
  for (const [index, { board, turns, printEvery }] of cases.entries()) {
    const table = typedEngine.openTable({ species, rules: {} }, board);
    const frame = (turn: number): string => writeFrame(turn, drawRows(table.snapshot(), letters, '.'));
    table.start({ board, coinSeed });
    yield `${index > 0 ? '\n' : ''}*** Darwin ${board.rows}x${board.columns} ***\n${frame(0)}`;
    for (let turn = printEvery; turn <= turns; turn += printEvery) {
      playTurns(table, printEvery);
      yield `\n${frame(turn)}`;
    }
  }
}
